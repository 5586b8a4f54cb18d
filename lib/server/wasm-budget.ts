import { setFlagsFromString } from "node:v8";

/**
 * Prisma plans queries in WebAssembly, and V8 would spend more on optimising that than on all the rest of a start.
 * With a hundred times its usual budget it optimises only what is really hot. Call this before the first query.
 */
export function optimiseOnlyHotWasm(): void {
  setFlagsFromString("--wasm-tiering-budget=180000000");
}
