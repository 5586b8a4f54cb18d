import fc from "fast-check";
import { FAULT_NAMES, FAULTS, targetOf } from "./faults";
import type { Strike } from "./proxy";

/** Fault × request × byte offset × how long it lasts. The requests are those of a clean run. */
export function randomStrikes(requests: readonly string[], seed: number, count: number): Strike[] {
  // A run asks in no fixed order, and a seed must give the same strikes.
  const sorted = requests.toSorted();
  const places = sorted.map((path, index) => ({ path, after: index - sorted.indexOf(path) }));
  const strikes = fc.constantFrom(...FAULT_NAMES).chain((fault) => {
    const { only } = FAULTS[fault];
    const open = places.filter(({ path }) => only?.includes(targetOf(path)) ?? true);
    return fc
      .record({
        place: fc.constantFrom(...open),
        percent: fc.nat(100),
        lasts: fc.constantFrom<Strike["lasts"][]>(
          "once",
          "always",
          ...(only ? [] : (["spreading"] as const)),
        ),
      })
      .map(({ place, percent, lasts }): Strike => ({ fault, ...place, offset: percent / 100, lasts }));
  });
  return fc.sample(fc.noBias(strikes), { seed, numRuns: count });
}
