import { setFlagsFromString } from "node:v8";

/**
 * A check is over in seconds, and Node 20 would spend a third of its processor time optimising code that runs once.
 * Later releases compile more cheaply, and lack the first flag. Call this once Node's own modules are loaded,
 * since their compiled form holds only under the flags that they were built with.
 */
export function tuneForShortRun(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  setFlagsFromString("--interrupt-budget=1500000");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  setFlagsFromString("--liftoff-only");
}
