// Parses every article once, at build time, with the proof level that its scenario earns.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { caseFolders, loadScenario } from "@/e2e/lab/case-folders";
import type { Proof } from "@/lib/knowledge/article";
import { readArticleFolder } from "@/lib/knowledge/article-folder";
import { packArticles } from "@/lib/knowledge/packed-articles";

async function proofOf(folder: string): Promise<Proof | undefined> {
  const scenario = await loadScenario(folder);
  return (
    scenario && { level: "reproduce" in scenario ? "reproduced" : "modelled", versions: scenario.versions }
  );
}

const folders = caseFolders().filter((folder) => existsSync(join(folder, "zh-Hans.md")));
const articles = await Promise.all(
  folders.map(async (folder) => readArticleFolder(folder, await proofOf(folder))),
);

const target = join(import.meta.dirname, "../generated/articles.ts");
const draft = `${target}.${process.pid}`;
mkdirSync(join(target, ".."), { recursive: true });
writeFileSync(
  draft,
  `import { unpackArticles } from "@/lib/knowledge/packed-articles";

export const articles = unpackArticles(${JSON.stringify(packArticles(articles))});
`,
);
renameSync(draft, target);
