// Runs that read the same thing share one read. It begins only after each of them was asked for, so nobody is shown
// the cluster as it was before they pressed the button: one who comes too late for a read waits for the next.
import { setTimeout as sleep } from "node:timers/promises";
import { claimAlongside, claimRun, type Job } from "@/lib/store/run-queue";
import { runsReadingAlike, type UnendedRun } from "@/lib/store/waiting-runs";

/** A read begins once nobody has asked for this long. A read of some namespaces is cheap, and should feel instant. */
const LULL_MS = { cluster: 250, namespaces: 30 };
const LONGEST_GATHERING_MS = 2000;
/** A read that is under way may have stalled. */
export const LONGEST_WAIT_MS = 10_000;
const LOOK_AGAIN_MS = 100;

/** Runs with one key can share a read. A second attempt goes alone, in case it is what ended the first. */
export function readKey({ id, clusterId, namespaces, drawnFrom, attempts }: UnendedRun): string {
  return clusterId && attempts === 0 ? JSON.stringify([clusterId, namespaces, drawnFrom]) : id;
}

/** Waits until it is time for this run's read. It gives the runs that wait for it then, the oldest first. */
export async function gather(run: UnendedRun, isStopped: () => boolean): Promise<string[]> {
  if (readKey(run) === run.id) return [run.id];
  // The clock that stamped the run may be ahead of this one.
  const since = Math.min(run.createdAt.getTime(), Date.now());
  while (!isStopped()) {
    const alike = await runsReadingAlike(run);
    const delay = delayOfRead(alike, since, Date.now());
    if (delay <= 0) return alike.flatMap(({ id, state }) => (state === "queued" ? [id] : []));
    await sleep(Math.min(delay, LOOK_AGAIN_MS));
  }
  return [];
}

/** How much longer the next read should wait, given these runs and the time at which the waiting began. */
export function delayOfRead(alike: readonly UnendedRun[], since: number, now: number): number {
  const newest = alike.findLast(({ state }) => state === "queued");
  if (!newest) return 0;
  if (alike.some(({ state }) => state === "running")) return since + LONGEST_WAIT_MS - now;
  const lull = newest.namespaces ? LULL_MS.namespaces : LULL_MS.cluster;
  return Math.min(newest.createdAt.getTime() + lull, since + LONGEST_GATHERING_MS) - now;
}

/** Of the workers that gathered these runs, the one that gets the oldest takes them all. */
export async function claimTogether([oldest, ...others]: string[]): Promise<Job[]> {
  const first = oldest === undefined ? undefined : await claimRun(oldest);
  if (!first) return [];
  return others.length > 0 ? claimAlongside(first, others) : [first];
}
