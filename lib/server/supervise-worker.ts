import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { logFault } from "@/lib/log";
import { packageRoot } from "@/lib/package-root";
import { failInterruptedRuns } from "@/lib/services/run-recovery";
import { runSignal } from "@/lib/services/run-signal";

const RESTART_DELAY_MS = 1000;
/** Within the 30 seconds that Kubernetes gives a pod. */
const LONGEST_STOP_MS = 20_000;

/** Keeps one worker process alive, and gives the function that ends it once its runs are finished or handed back. */
export async function superviseWorker(): Promise<() => Promise<void>> {
  let worker: ChildProcess | undefined;
  let stopped = false;

  const start = async (): Promise<void> => {
    await failInterruptedRuns().catch((error: unknown) => logFault("failing interrupted runs", error));
    if (stopped) return;
    worker = fork(join(packageRoot(), "dist/worker.js"))
      .on("message", () => runSignal.emit("settled"))
      .on("error", (error) => logFault("talking to the worker", error))
      .on("exit", (code, signal) => {
        worker = undefined;
        if (stopped) return;
        logFault(
          "running the worker",
          `It ended with ${String(signal ?? code)}, and is being started again.`,
        );
        setTimeout(() => void start(), RESTART_DELAY_MS);
      });
  };

  runSignal.on("queued", () => worker?.connected && worker.send("queued"));
  await start();
  return async () => {
    stopped = true;
    if (!worker?.kill()) return;
    const deadline = setTimeout(() => worker?.kill("SIGKILL"), LONGEST_STOP_MS);
    await once(worker, "exit");
    clearTimeout(deadline);
  };
}
