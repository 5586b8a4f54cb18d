import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { readServingSettings } from "@/lib/deployment-settings";
import type { Language } from "@/lib/i18n/languages";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { isLoggingJson, logStep } from "@/lib/log";
import { drainer } from "@/lib/server/drain";
import { helperProcess } from "@/lib/server/helper-process";
import { startHttpServer } from "@/lib/server/http-server";
import { ownAddress } from "@/lib/server/own-address";
import { superviseWorker } from "@/lib/server/supervise-worker";
import { hasAdmin, issueOneTimeLink } from "@/lib/services/accounts";
import { setHelper } from "@/lib/services/aside";
import { failInterruptedRuns } from "@/lib/services/run-recovery";
import { warmSearch } from "@/lib/services/server-search";
import { type StartOptions, startStorage, stayUp, takeSettings } from "./long-running";

const say = defineMessages("serve", {
  noKubeconfig: { en: "There is no kubeconfig at {file}.", "zh-Hans": "{file} 处没有 kubeconfig 文件。" },
});

export interface ServeOptions extends StartOptions {
  port?: string;
  host?: string;
  kubeconfig?: string;
  worker: boolean;
}

/** Starts up a line a step, and stops at the first failure. */
export async function serve(options: ServeOptions, language: Language): Promise<void> {
  const settings = takeSettings(options, {
    PORT: options.port,
    CASEBOOK_HOST: options.host,
    CASEBOOK_KUBECONFIG: options.kubeconfig && resolve(options.kubeconfig),
    CASEBOOK_WORKER: options.worker ? undefined : "false",
  });
  if (settings.kubeconfig && !existsSync(settings.kubeconfig)) {
    throw new Problem("invalid", say.noKubeconfig({ file: settings.kubeconfig }));
  }
  await startStorage();
  setHelper(helperProcess());

  const server = await startHttpServer(settings);
  const bound = (server.address() as AddressInfo).port;
  // The worker writes links to it.
  process.env.PORT = String(bound);
  logStep(`Listening on ${settings.host}, port ${bound}`);

  const stoppers = [drainer(server, readServingSettings().stopDelayMs)];
  if (settings.hasWorker) stoppers.push(await superviseWorker());
  else await failInterruptedRuns();
  stayUp(stoppers, language);
  if (settings.hasWorker) logStep("Worker started");
  else logStep("No worker: runs wait for `casebook worker`", "- ");

  const address = ownAddress({ ...settings, port: bound });
  logStep(`Casebook is at ${address}`, "\n");
  if (!(await hasAdmin())) await offerAdmin(address);
  warmSearch();
}

async function offerAdmin(address: string): Promise<void> {
  if (isLoggingJson()) {
    // Such a log is collected, and whoever could search it could make themselves the admin.
    logStep("There is no admin yet. `casebook reset-password` prints a link that creates one.");
    return;
  }
  const { path } = await issueOneTimeLink();
  console.log(`Create the admin with this one-time link:\n\n  ${address}${path}\n`);
}
