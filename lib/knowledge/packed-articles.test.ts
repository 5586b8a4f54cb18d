import { join } from "node:path";
import { expect, test } from "vitest";
import { readArticleFolder } from "./article-folder";
import { packArticles, unpackArticles } from "./packed-articles";

test("packed articles come back whole, also through a copy or JSON", () => {
  const articles = ["workloads/job-failed", "storage/pvc-pending"].map((name) =>
    readArticleFolder(join(import.meta.dirname, "../../cases", name)),
  );
  const unpacked = unpackArticles(packArticles(articles));
  expect(structuredClone(unpacked)).toEqual(articles);
  expect(JSON.stringify(unpacked)).toBe(JSON.stringify(articles));
});
