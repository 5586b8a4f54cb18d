// Each limit, at its value and just past it, on a server that is killed if it takes too much memory or time.
import assert from "node:assert/strict";
import { type Cluster, withCluster } from "@/e2e/durability/cluster";
import { forgetPeakOf, megabytesOf } from "@/e2e/durability/processes";
import { Server } from "@/e2e/durability/server";
import { CLUSTER_LIMITS, RUN_TIME } from "./cluster-limits";
import type { Limit } from "./limit";
import { TEXT_LIMITS } from "./text-limits";
import { UPLOAD_LIMITS } from "./upload-limits";

const CAP = { heapMegabytes: 768, residentMegabytes: 1024, seconds: 330 };
const WATCH_MS = 250;

type Side = <T>(
  attempt: (server: Server, cluster: Cluster) => Promise<T>,
) => Promise<{ outcome: T; used: string }>;

export async function tryLimits(only: RegExp): Promise<void> {
  console.log(
    "| Limit | At it: a process's peak, and time | Past it | The answer names |\n|---|---|---|---|",
  );
  const limits = [...TEXT_LIMITS, ...UPLOAD_LIMITS, ...CLUSTER_LIMITS].filter(({ name }) => only.test(name));
  const inTurn = withServer(async (side) => {
    for (const limit of limits) {
      try {
        report(limit, await side(limit.at), await side(limit.past));
      } catch (error) {
        console.error(`FAILED: ${limit.name}. ${String(error).slice(0, 2000)}`);
        process.exitCode = 1;
      }
    }
  });
  // Its sides only wait, so they go beside the others, each on a server of its own.
  const waiting = only.test(RUN_TIME.name)
    ? Promise.all([withServer((side) => side(RUN_TIME.at)), withServer((side) => side(RUN_TIME.past))]).then(
        (sides) => report(RUN_TIME, ...sides),
      )
    : Promise.resolve();
  for (const outcome of await Promise.allSettled([inTurn, waiting]))
    if (outcome.status === "rejected") throw outcome.reason;
}

function report({ name, says }: Limit, at: { used: string }, past: { outcome: string; used: string }): void {
  assert.match(past.outcome, says);
  console.log(`| ${name} | ${at.used} | ${past.used} | ${says.exec(past.outcome)?.[0] ?? ""} |`);
}

function withServer<T>(use: (side: Side) => Promise<T>): Promise<T> {
  return withCluster((cluster) =>
    Server.lend(async (server) => {
      await server.start({ env: { NODE_OPTIONS: `--max-old-space-size=${CAP.heapMegabytes}` } });
      const pids = server.processes();
      const outcome = await use((attempt) => capped(server, () => attempt(server, cluster)));
      assert.deepEqual(server.processes(), pids, "The server or its worker did not last.");
      return outcome;
    }),
  );
}

async function capped<T>(server: Server, work: () => Promise<T>): Promise<{ outcome: T; used: string }> {
  const began = performance.now();
  const seconds = (): number => (performance.now() - began) / 1000;
  for (const pid of server.processes()) forgetPeakOf(pid);
  let peak = 0;
  const isWithin = (): boolean => {
    peak = Math.max(peak, ...server.processes().map((pid) => megabytesOf(pid, "VmHWM")));
    return peak <= CAP.residentMegabytes && seconds() <= CAP.seconds;
  };
  const watching = setInterval(() => isWithin() || void server.kill(), WATCH_MS);
  const used = (): string => `${peak} MB, ${seconds().toFixed(1)} s`;
  const outcome = await work().finally(() => {
    clearInterval(watching);
    assert.ok(isWithin(), `It passed the cap, with ${used()}.`);
  });
  return { outcome, used: used() };
}
