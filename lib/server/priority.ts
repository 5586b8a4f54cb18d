import { readdirSync } from "node:fs";
import { setPriority } from "node:os";

/** A third of the usual share. Much less, and a busy machine would starve the work that someone waits for. */
const NICENESS = 5;

/** Lowers this process's share of a busy processor. On Linux each thread has its own, the garbage collector's too. */
export function yieldToPages(): void {
  try {
    const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [process.pid];
    for (const thread of threads) setPriority(thread, NICENESS);
  } catch {
    // It is lower already.
  }
}
