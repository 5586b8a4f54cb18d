import { MINUTE } from "@/lib/diagnosis/time";
import { logFault } from "@/lib/log";
import { historyChores } from "./after-run";
import { pruneAuditLog } from "./audit-log";
import { noteMissedPushes } from "./missed-pushes";
import { pruneDeliveries, sendDueMessages } from "./notify";
import { startDueRuns } from "./scheduled-runs";

const SLOW_CHORES_EVERY_MS = 5 * MINUTE;

let slowChoresAt = 0;

/** What a worker does between runs. Any number of workers may do it at once. `origin` is where links lead. */
export async function doChores(origin: string): Promise<void> {
  await attempt("starting scheduled runs", startDueRuns());
  await attempt("keeping history", historyChores());
  await attempt("sending notifications", sendDueMessages(origin));
  if (Date.now() - slowChoresAt < SLOW_CHORES_EVERY_MS) return;
  slowChoresAt = Date.now();
  await attempt("looking for missed pushes", noteMissedPushes(performance.timeOrigin));
  await attempt("pruning the delivery log", pruneDeliveries());
  await attempt("pruning the audit log", pruneAuditLog());
}

/** One chore's fault must not keep the others from being done. */
function attempt(name: string, chore: Promise<void>): Promise<void> {
  return chore.catch((error: unknown) => logFault(name, error));
}
