import { configDefaults, defineConfig, type Plugin } from "vitest/config";
import { V8_FLAGS } from "./scripts/steps/v8-flags.js";

const inOneProcess = {
  // Loading the Chinese dictionaries and the articles afresh for each file would take longer than the tests.
  isolate: false,
  // A limit is for a hang. Beside the lab, a test may get a tenth of a core.
  testTimeout: 300_000,
  hookTimeout: 300_000,
};

/**
 * Packages load as they do in the product: the Markdown parser's debug build is far slower. A plain setting would be
 * merged with Vitest's own list, which has "development".
 */
const releaseBuilds: Plugin = {
  name: "release-builds",
  configResolved({ ssr, environments }) {
    for (const resolve of [ssr.resolve, environments.ssr?.resolve])
      if (resolve) resolve.conditions = ["node"];
  },
};

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  plugins: [releaseBuilds],
  test: {
    // Each project, and each step of `npm test`, would otherwise transform the same sources again.
    experimental: { fsModuleCache: true },
    execArgv: V8_FLAGS,
    projects: [
      {
        extends: true,
        test: {
          ...inOneProcess,
          name: "unit",
          include: ["{lib,cases,components,scripts}/**/*.test.{ts,tsx}"],
          exclude: [...configDefaults.exclude, "**/*.postgres.test.ts"],
        },
      },
      {
        extends: true,
        test: {
          ...inOneProcess,
          // The tests that use a database run again here, with those that need PostgreSQL itself.
          name: "postgres",
          include: ["{lib,components}/**/*.{db,postgres}.test.{ts,tsx}"],
          globalSetup: "lib/testing/postgres-setup.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "lab",
          include: ["e2e/**/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
          // Scenarios that share a cluster all wait on its one run. The clusters take turns by themselves.
          maxConcurrency: 500,
        },
      },
    ],
  },
});
