import { EventEmitter } from "node:events";
import { oncePerProcess } from "@/lib/once-per-process";

/**
 * Tells the worker at once that a run is waiting, and the server that one has ended and is in the history.
 * Both also poll, so a missed signal only delays.
 */
export const runSignal = oncePerProcess("run signal", () =>
  new EventEmitter<{ queued: []; settled: [] }>().setMaxListeners(0),
);

export function hasOwnWorker(): boolean {
  return runSignal.listenerCount("queued") > 0;
}
