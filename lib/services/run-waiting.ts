import { findRun, type RunRecord } from "@/lib/store/runs";
import { runSignal } from "./run-signal";

const LOOK_AGAIN_MS = 75;

/** Waits for as long as a run, which was so when it was last read, stays so. */
export async function whileRunIs(run: RunRecord, isSo: (run: RunRecord) => boolean): Promise<RunRecord> {
  let latest: RunRecord | undefined = run;
  while (latest && isSo(latest)) {
    await signalOrPause();
    latest = await findRun(run.id);
  }
  return latest ?? run;
}

function signalOrPause(): Promise<void> {
  return new Promise((resolve) => {
    const goOn = (): void => {
      clearTimeout(timer);
      runSignal.off("settled", goOn);
      resolve();
    };
    const timer = setTimeout(goOn, LOOK_AGAIN_MS);
    runSignal.on("settled", goOn);
  });
}
