// How `serve` and `worker` start and stop.
import { resolve } from "node:path";
import { wantsJsonLog } from "@/lib/deployment-settings";
import type { Language } from "@/lib/i18n/languages";
import { isProblem } from "@/lib/i18n/problem";
import { logAsJson, logEvent, logStep } from "@/lib/log";
import { repeat } from "@/lib/repeat";
import { optimiseOnlyHotWasm } from "@/lib/server/wasm-budget";
import { checkSettings } from "@/lib/services/check-settings";
import { isStopping, markStopping } from "@/lib/services/readiness";
import { requireCurrentSecret } from "@/lib/services/secret-check";
import { closeDatabase, databasePlace, prepareStorage } from "@/lib/services/storage";
import type { Environment } from "@/lib/setting-group";
import { readSettings, type Settings } from "@/lib/settings";
import { EXIT } from "./exit-code";
import { warn } from "./terminal";

const WATCH_SECRET_MS = 2000;

export interface StartOptions {
  dataDir?: string;
  casesDir?: string;
}

/** Flags go into the environment, which the pages and the worker share. */
export function takeSettings({ dataDir, casesDir }: StartOptions, more: Environment = {}): Settings {
  if (wantsJsonLog()) logAsJson();
  const flags = { CASEBOOK_DATA_DIR: dataDir, CASEBOOK_CASES_DIR: casesDir && resolve(casesDir), ...more };
  for (const [name, value] of Object.entries(flags)) if (value !== undefined) process.env[name] = value;
  checkSettings();
  return readSettings();
}

export async function startStorage(): Promise<void> {
  optimiseOnlyHotWasm();
  const { migrations, copy } = await prepareStorage();
  if (copy) logStep(`Database copied before its migration: ${copy}`);
  logStep(`Database ${migrations.length > 0 ? "migrated" : "up to date"}: ${databasePlace()}`);
}

/** Stops these parts and exits, on a signal or once the secret has been rotated under it. */
export function stayUp(stoppers: readonly (() => Promise<void>)[], language: Language): void {
  const stop = (code: number): void => {
    if (isStopping()) return;
    markStopping();
    logEvent("Stopping");
    void Promise.allSettled(stoppers.map((stopPart) => stopPart()))
      .then(closeDatabase)
      .finally(() => {
        logEvent("Stopped");
        process.exit(code);
      });
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop(EXIT.ok));

  repeat("checking the secret", WATCH_SECRET_MS, () =>
    requireCurrentSecret().catch((error: unknown) => {
      if (!isProblem(error) || error.kind !== "conflict") throw error;
      if (!isStopping()) warn(error.detail, language);
      stop(EXIT.noVerdict);
    }),
  );
}
