import { vi } from "vitest";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { builtInCases } from "@/lib/services/catalogue";
import { runChecksWithGaps } from "@/lib/services/check";
import type { Gap } from "@/lib/snapshot/gap";
import type { DirectConnection } from "@/lib/sources/kubernetes/connection";
import { connectionFromKubeconfig } from "@/lib/sources/kubernetes/kubeconfig";
import type { KindProgress } from "@/lib/sources/kubernetes/progress";
import { startLab } from "../lab/start-lab";
import { FaultProxy, type Strike } from "./proxy";
import { restoreRecording } from "./restore";
import { Upstream } from "./upstream";

/** Longer than a test may take, and unlike any other timer's, so that the run's own can be found and rung. */
const DEADLINE_MS = 654_321;
const LULL_MS = 100;

export interface Outcome {
  diagnosis: Diagnosis;
  failedReads: Gap[];
  progress: KindProgress[];
  requests: string[];
  struck: string[];
}

/** By default, every case in every namespace. */
export interface Scope {
  slug?: string;
  namespaces?: string[];
}

export interface Rig {
  proxy: FaultProxy;
  connection: DirectConnection;
  folder: string;
  run(strike?: Strike, scope?: Scope): Promise<Outcome>;
  stop(): Promise<void>;
}

/** A lab API server that holds the recording, behind the fault proxy. */
export async function startRig(): Promise<Rig> {
  const lab = await startLab({ version: "1.34", parts: "api" });
  try {
    const admin = connectionFromKubeconfig(await lab.kubectl("config", "view", "--flatten", "--minify"));
    const upstream = new Upstream(admin as DirectConnection, await restoreRecording(lab));
    const proxy = new FaultProxy(upstream);
    const connection = await proxy.listen();
    return {
      proxy,
      connection,
      folder: lab.folder,
      run: (strike, scope) => runThrough(proxy, connection, strike, scope),
      async stop() {
        proxy.close();
        await upstream.close();
        await lab.stop();
      },
    };
  } catch (error) {
    await lab.stop();
    throw error;
  }
}

/** The deadline comes once the run has only held requests to wait for, however slow the machine. */
async function runThrough(
  proxy: FaultProxy,
  connection: DirectConnection,
  strike?: Strike,
  { slug, namespaces }: Scope = {},
): Promise<Outcome> {
  const cases = builtInCases.filter(({ check }) => check.slug === (slug ?? check.slug));
  proxy.arm(strike);
  const timers = vi.spyOn(globalThis, "setTimeout");
  let progress: KindProgress[] = [];
  let before = "";
  const watch = setInterval(() => {
    const now = JSON.stringify([proxy.requests.length, progress]);
    const reading = progress.filter(({ state }) => state === "reading").length;
    const isStuck = proxy.held > 0 && (reading <= proxy.held || strike?.lasts === "spreading");
    if (isStuck && now === before) timers.mock.calls.find(([, delay]) => delay === DEADLINE_MS)?.[0]();
    before = now;
  }, LULL_MS);
  try {
    const verdict = await runChecksWithGaps({
      source: { type: "cluster", connection },
      cases,
      catalogue: cases,
      namespaces,
      deadlineMs: DEADLINE_MS,
      onProgress: (rows) => (progress = rows),
    });
    proxy.assertSound();
    return { ...verdict, progress, requests: proxy.requests, struck: proxy.struck };
  } finally {
    clearInterval(watch);
    timers.mockRestore();
  }
}
