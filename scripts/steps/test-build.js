// The test of an install from git builds the pages, which takes minutes. The checkout is given that very build.
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSteps, dropStamp, NEXT_ENV } from "./build.js";
import { ROOT, run } from "./run.js";
import { sourceDigest, STAMP } from "./stamp.js";

const PAGES = join(ROOT, ".next");
/** No package has these, and the type checker may be reading them. */
const KEPT = ["cache", "dev", "types"];

/**
 * Builds all but the pages, of which it makes only the types.
 * @returns {Promise<() => void>} Marks the build as whole, once the pages are there.
 */
export async function buildAllButPages() {
  dropStamp();
  const digest = sourceDigest(ROOT);
  await buildSteps.generate.run();
  await buildSteps.command.run();
  await run("next", ["typegen"], { env: NEXT_ENV, quiet: true });
  for (const name of existsSync(PAGES) ? readdirSync(PAGES) : [])
    if (!KEPT.includes(name)) rmSync(join(PAGES, name), { recursive: true });
  return () => writeFileSync(join(ROOT, STAMP), digest);
}

/**
 * Does nothing to a checkout that has pages.
 * @param {string} installed The folder of a package that was built from this checkout's sources.
 * @returns {void}
 */
export function adoptPagesOf(installed) {
  if (!existsSync(join(PAGES, "BUILD_ID"))) cpSync(join(installed, ".next"), PAGES, { recursive: true });
}
