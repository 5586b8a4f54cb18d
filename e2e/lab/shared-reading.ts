import { setTimeout as sleep } from "node:timers/promises";
import type { Need } from "@/lib/snapshot/needs";

const PAUSE_MILLISECONDS = 1000;

type Reading<T> = (needs: readonly Need[]) => Promise<T>;

/**
 * Lets many callers share readings, each of what its callers need and no more.
 * A caller gets one that began after it asked, so none sees the past.
 */
export function sharedReading<T>(read: Reading<T>): Reading<T> {
  let rested: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  const wanted = new Set<Need>();
  return (needs) => {
    for (const need of needs) wanted.add(need);
    if (next) return next;
    const reading = rested.then(() => {
      const all = [...wanted];
      wanted.clear();
      next = undefined;
      return read(all);
    });
    rested = reading.catch(() => undefined).then(() => sleep(PAUSE_MILLISECONDS));
    return (next = reading);
  };
}
