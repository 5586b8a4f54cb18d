import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Case, Check } from "@/lib/diagnosis/check";
import type { Article } from "@/lib/knowledge/article";
import type { RancherScenario } from "./rancher-scenario";
import type { Scenario } from "./scenario";

const CASES = join(import.meta.dirname, "../../cases");
const COMPILED = join(import.meta.dirname, "../../generated/articles.ts");

/** Azure's need no lab, and run from a test file of their own. */
export type AnyScenario =
  | Scenario
  | RancherScenario
  | ({ on: "azure" } & Pick<Scenario, "versions" | "victim">);

/** While cases are being written, `CASEBOOK_CASES` limits the tests to some slugs, with commas between. */
export const CHOSEN = process.env.CASEBOOK_CASES?.split(",");

/** Every `cases/<area>/<slug>`. */
export function caseFolders(): string[] {
  return foldersIn(CASES)
    .flatMap(foldersIn)
    .filter((folder) => !CHOSEN || CHOSEN.includes(basename(folder)))
    .sort();
}

export async function loadScenario(folder: string): Promise<AnyScenario | undefined> {
  const file = join(folder, "scenario.ts");
  if (!existsSync(file)) return undefined;
  return ((await import(pathToFileURL(file).href)) as { default: AnyScenario }).default;
}

/** By its folder, so that it needs no build, and no other case has to be whole. */
export async function loadCase(folder: string): Promise<Case> {
  return { article: await loadArticle(folder), check: await loadCheck(folder) };
}

export function loadChecks(): Promise<Pick<Case, "check">[]> {
  return Promise.all(caseFolders().map(async (folder) => ({ check: await loadCheck(folder) })));
}

export function loadCases(): Promise<Case[]> {
  return Promise.all(caseFolders().map(loadCase));
}

async function loadCheck(folder: string): Promise<Check> {
  return ((await import(pathToFileURL(join(folder, "check.ts")).href)) as { default: Check }).default;
}

/** Parsing them all takes ten seconds, so the build's copy serves unless the article was edited since. */
export async function loadArticle(folder: string): Promise<Article> {
  const timeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (["en.md", "zh-Hans.md"].every((name) => timeOf(join(folder, name)) < timeOf(COMPILED))) {
    const { articles } = (await import(pathToFileURL(COMPILED).href)) as { articles: Article[] };
    const compiled = articles.find(({ slug }) => slug === basename(folder));
    if (compiled) return compiled;
  }
  return (await import("@/lib/knowledge/article-folder")).readArticleFolder(folder);
}

function foldersIn(parent: string): string[] {
  return readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(parent, entry.name));
}
