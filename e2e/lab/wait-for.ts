import { setTimeout as sleep } from "node:timers/promises";

const SHORTEST_PAUSE_MILLISECONDS = 200;
const LONGEST_PAUSE_MILLISECONDS = 4000;

/** Polls until the probe gives something truthy. A probe that throws is tried again. */
export async function waitFor<T>(
  what: string,
  probe: () => Promise<T | undefined | false>,
  seconds = 180,
): Promise<T> {
  const start = Date.now();
  for (;;) {
    const probedAt = Date.now();
    let failure = "";
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      failure = `\n${error instanceof Error ? error.message : String(error)}`;
    }
    const now = Date.now();
    if (now - start > seconds * 1000) throw new Error(`Waited ${seconds} s in vain for: ${what}${failure}`);
    // Polling must not starve the cluster that it waits for, so it slows with a costly probe and with a long wait.
    const pause = Math.max(SHORTEST_PAUSE_MILLISECONDS, (now - probedAt) * 4, (now - start) / 8);
    await sleep(Math.min(pause, LONGEST_PAUSE_MILLISECONDS));
  }
}
