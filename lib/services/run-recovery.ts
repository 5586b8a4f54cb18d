// What becomes of a run whose worker has gone.
import { setTimeout as sleep } from "node:timers/promises";
import { defineMessages } from "@/lib/i18n/message";
import { ignoreNoRoom } from "@/lib/i18n/problem";
import { readSettings } from "@/lib/settings";
import { enqueueWaitingRuns } from "@/lib/store/job-queue";
import { breakLease, currentLeases } from "@/lib/store/run-queue";
import { afterRun } from "./after-run";
import { HEARTBEAT_MS, isCarriedOutHere } from "./run-jobs";

const say = defineMessages("jobs", {
  interrupted: {
    en: "Casebook stopped while this run was under way, or could not write to its database. Check again.",
    "zh-Hans": "检查进行到一半时 Casebook 停止了，或者无法写入数据库。请重新检查。",
  },
  givenUp: {
    en: "Casebook stopped while this run was under way, {attempts} times in a row, and has given it up. Its workers may be running out of memory.",
    "zh-Hans": "本次检查连续 {attempts} 次因 Casebook 停止而中断，已放弃。工作进程可能内存不足。",
  },
});

/** The run itself may be what kills its workers. */
export const MOST_ATTEMPTS = 3;

/** On PostgreSQL a run whose lease has lapsed goes to another worker. On SQLite it fails. */
export async function recoverRuns(now: Date = new Date()): Promise<void> {
  const { postgres } = readSettings();
  for (const lease of await currentLeases()) {
    const { id, attempts, leaseEndsAt } = lease;
    if (!leaseEndsAt || leaseEndsAt > now || isCarriedOutHere(id)) continue;
    if (postgres && attempts < MOST_ATTEMPTS) await breakLease(lease);
    else if (await breakLease(lease, postgres ? say.givenUp({ attempts }) : say.interrupted()))
      await afterRun(id);
  }
  if (postgres) await enqueueWaitingRuns(postgres);
}

/** At a start on SQLite, without waiting out the leases. A run that another worker is seen to renew is left to it. */
export async function failInterruptedRuns(watch: () => Promise<unknown> = someHeartbeats): Promise<void> {
  const leases = readSettings().postgres ? [] : await currentLeases();
  if (leases.length > 0) await watch();
  for (const lease of leases) await breakLease(lease, say.interrupted()).catch(ignoreNoRoom);
}

function someHeartbeats(): Promise<void> {
  return sleep(6 * HEARTBEAT_MS);
}
