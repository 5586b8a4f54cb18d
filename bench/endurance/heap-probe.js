// Loaded into the server and its worker. On SIGUSR2 each collects its garbage, and prints what is left.
import { setTimeout as sleep } from "node:timers/promises";

/** @returns {Promise<void>} */
async function report() {
  // What native code holds is let go only after a collection.
  for (let round = 0; round < 2; round++) {
    globalThis.gc?.();
    await sleep(200);
  }
  console.log(`heap of ${process.pid}: ${process.memoryUsage().heapUsed} bytes`);
}

process.on("SIGUSR2", () => void report());
