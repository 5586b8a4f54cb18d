import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namePackagesPlainly } from "./plain-names.js";
import { ROOT, run } from "./run.js";
import { isBuilt, sourceDigest, STAMP } from "./stamp.js";

/** @typedef {import("./ladder.js").Step} Step */

export const NEXT_ENV = { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" };

/** These load native code or files of their own, or are shared with the pages. */
const UNBUNDLED = [
  "@kubernetes/client-node",
  "@prisma/adapter-libsql",
  "@prisma/client",
  "graphile-worker",
  "next",
  "pg-native",
];
/** A CommonJS package asks for Node's own modules with `require`, which an ES module lacks. */
const REQUIRE =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';

/**
 * The dictionary for Traditional Chinese is 2 MB to parse, and its callers cannot await it. So it stays in its package
 * until it is first called.
 * @type {import("esbuild").Plugin}
 */
const lateDictionary = {
  name: "late-dictionary",
  setup(build) {
    const namespace = "late";
    build.onResolve({ filter: /^opencc-js\/cn2t$/ }, ({ path, kind }) =>
      kind === "require-call" ? { path, external: true } : { path, namespace },
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `export const Converter = (options) => require("${path}").Converter(options);`,
    }));
  },
};

/** @satisfies {Record<string, Step>} */
export const buildSteps = {
  generate: { title: "Generate the database client and the articles", run: generate },
  command: { title: "Bundle the command and the worker", run: bundle },
  pages: { title: "Build the pages (a minute or two)", run: buildPages },
};

/**
 * Every step, with a stamp left behind once the last is through.
 * @param {{ force: boolean }} options Without `force`, a build from these very sources is kept.
 * @returns {Step[]}
 */
export function wholeBuild({ force }) {
  let digest = "";
  return Object.values(buildSteps).map((step, index, all) => ({
    title: step.title,
    skip: () => !force && isBuilt(ROOT) && "up to date",
    async run() {
      if (index === 0) {
        dropStamp();
        digest = sourceDigest(ROOT);
      }
      await step.run();
      if (index === all.length - 1) writeFileSync(join(ROOT, STAMP), digest);
    },
  }));
}

/** @returns {void} */
export function dropStamp() {
  rmSync(join(ROOT, STAMP), { force: true });
}

/** @returns {Promise<void>} */
async function generate() {
  // Prisma would download a schema engine that `generate` never runs. Naming any executable stops that.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
  const client = async () => {
    await run("prisma", ["generate", "--schema=prisma/schema"], { env, quiet: true });
    await run("tsx", ["scripts/compile-words.ts"], { quiet: true });
  };
  await Promise.all([client(), run("tsx", ["scripts/compile-cases.ts"], { quiet: true })]);
}

/** @returns {Promise<void>} */
async function buildPages() {
  await run("next", ["build"], { env: NEXT_ENV, quiet: true });
  namePackagesPlainly(ROOT);
}

/** @returns {Promise<void>} */
async function bundle() {
  const { build } = await import("esbuild");
  const outdir = join(ROOT, "dist");
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      cli: "lib/cli/main.ts",
      worker: "lib/server/worker.ts",
      helper: "lib/server/helper.ts",
      prebuild: "lib/server/prebuild.ts",
      "dump-reader": "lib/server/dump-reader.ts",
    },
    outdir,
    bundle: true,
    splitting: true,
    // Node.js spends longer finding and linking a package's hundreds of files than running them.
    external: UNBUNDLED,
    plugins: [lateDictionary],
    banner: { js: REQUIRE },
    mainFields: ["module", "main"],
    platform: "node",
    format: "esm",
    target: "node20",
    write: false,
    logLevel: "silent",
  });
  // Only now, so that a build that fails leaves the last one working.
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir);
  for (const { path, contents } of outputFiles) writeFileSync(path, contents);
  await run("node", ["dist/prebuild.js"], { env: { CASEBOOK_PACKAGE_ROOT: ROOT }, quiet: true });
  rmSync(join(outdir, "prebuild.js"));
}
