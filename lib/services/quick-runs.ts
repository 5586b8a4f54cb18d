import type { Caller } from "@/lib/access/caller";
import { whileRunIs } from "./run-waiting";
import { getRun, type Run } from "./runs";

export const QUICK_RUN_MS = 700;

/**
 * Gives a run, but waits for one in some namespaces to end, while it is young. Most do, and a page that shows the
 * verdict at once is quicker than one that shows progress, asks until the run is over, and is rendered again.
 */
export async function awaitIfQuick(caller: Caller, id: string, now = Date.now): Promise<Run> {
  const run = await getRun(caller, id);
  // The clock that stamped the run may be ahead of this one.
  const end = Math.min(run.createdAt.getTime(), now()) + QUICK_RUN_MS;
  const isQuick = ({ finishedAt, namespaces }: Run): boolean =>
    !finishedAt && namespaces !== undefined && now() < end;
  if (!isQuick(run)) return run;
  await whileRunIs(run, isQuick);
  // It may have been deleted, or its cluster limited, meanwhile.
  return getRun(caller, id);
}
