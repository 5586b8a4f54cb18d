import { logFault } from "@/lib/log";
import { repeat } from "@/lib/repeat";
import { readSettings } from "@/lib/settings";
import { type StopTaking, takeJobs } from "@/lib/store/job-queue";
import type { Job } from "@/lib/store/run-queue";
import { queuedRuns, type UnendedRun } from "@/lib/store/waiting-runs";
import { claimTogether, gather, readKey } from "./run-gathering";
import { carryOut } from "./run-jobs";
import { runSignal } from "./run-signal";
import { requireCurrentSecret } from "./secret-check";

const MOST_READS_AT_ONCE = 4;
const POLL_MS = 2000;

/** Carries out this run, or else the oldest that nobody here is gathering for. False if there is no such run. */
type Take = (runId?: string, onFound?: () => void) => Promise<boolean>;

/** Carries out queued runs, a few reads at once. Those still in hand when `handBack` is raised go back into the queue. */
export async function takeRuns(handBack: AbortSignal): Promise<StopTaking> {
  const { postgres } = readSettings();
  let isStopped = false;
  const take = taker(handBack, () => isStopped);
  const stop = postgres
    ? await takeJobs(postgres, MOST_READS_AT_ONCE, async (runId) => {
        await take(runId);
        // The job of a run that came while others were being gathered has been passed over.
        while (await take());
      })
    : takeFromTable(take);
  return () => {
    isStopped = true;
    return stop();
  };
}

function taker(handBack: AbortSignal, isStopped: () => boolean): Take {
  /** One lane waits for each read, so that a crowd at one cluster leaves the others free. */
  const gathering = new Set<string>();
  const isFree = (run: UnendedRun): boolean => !gathering.has(readKey(run));

  return async (runId, onFound) => {
    const run = isStopped() ? undefined : (await queuedRuns(runId)).find(isFree);
    if (!run) return false;
    gathering.add(readKey(run));
    onFound?.();
    let jobs: Job[];
    try {
      const ids = await gather(run, isStopped);
      // Under a secret that has been rotated away, the runs could only fail.
      await requireCurrentSecret();
      jobs = await claimTogether(ids);
    } finally {
      gathering.delete(readKey(run));
    }
    onFound?.();
    const [first, ...others] = jobs;
    if (first) await carryOut(first, handBack, others);
    return true;
  };
}

function takeFromTable(take: Take): StopTaking {
  const lanes = new Set<Promise<void>>();

  const takeUntilNoneIsLeft = async (): Promise<void> => {
    while (await take(undefined, wake));
  };
  const wake = (): void => {
    if (lanes.size >= MOST_READS_AT_ONCE) return;
    const lane = takeUntilNoneIsLeft()
      .catch((error: unknown) => logFault("taking runs", error))
      .finally(() => lanes.delete(lane));
    lanes.add(lane);
  };

  runSignal.on("queued", wake);
  const stopPolling = repeat("looking for runs", POLL_MS, () => Promise.resolve().then(wake));
  return async () => {
    runSignal.off("queued", wake);
    await Promise.all([stopPolling(), ...lanes]);
  };
}
