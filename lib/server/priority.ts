import { readdirSync } from "node:fs";
import { constants, setPriority } from "node:os";

/** Lowers this process's share of a busy processor. On Linux each thread has its own, the garbage collector's too. */
export function yieldToPages(): void {
  try {
    const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [process.pid];
    for (const thread of threads) setPriority(thread, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It is lower already.
  }
}
