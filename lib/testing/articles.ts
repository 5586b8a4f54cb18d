import { resolve } from "node:path";
import type { Article } from "@/lib/knowledge/article";
import { readArticleFolder } from "@/lib/knowledge/article-folder";
import { oncePerProcess } from "@/lib/once-per-process";

/** The article as it is in its folder. Parsing is slow, so the test files share it. */
export function articleIn(folder: string): Article {
  return oncePerProcess(`article ${resolve(folder)}`, () => readArticleFolder(folder));
}
