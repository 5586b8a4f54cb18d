import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "@/lib/access/caller";
import { findRun } from "@/lib/store/runs";
import { getRun } from "./runs";

export const QUICK_RUN_MS = 700;
const LOOK_AGAIN_MS = 15;

/**
 * Waits for a run in some namespaces to end, while it is young. Most do, and a page that shows the verdict at once
 * is quicker than one that shows progress, asks until the run is over, and is rendered again.
 */
export async function awaitIfQuick(caller: Caller, id: string, now = Date.now): Promise<void> {
  const { namespaces, finishedAt, createdAt } = await getRun(caller, id);
  if (finishedAt || !namespaces) return;
  // The clock that stamped the run may be ahead of this one.
  const end = Math.min(new Date(createdAt).getTime(), now()) + QUICK_RUN_MS;
  while (now() < end && !(await findRun(id))?.finishedAt) await sleep(LOOK_AGAIN_MS);
}
