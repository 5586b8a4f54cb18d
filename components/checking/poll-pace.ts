export const FIRST_POLL_MS = 60;
const SLOWEST_POLL_MS = 1000;

/** The longer that a run has taken, the less often a page asks after it. */
export function pauseAfter(pauseMs: number): number {
  return Math.min(pauseMs * 1.3, SLOWEST_POLL_MS);
}
