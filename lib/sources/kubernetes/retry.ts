import type { Fault } from "./faults";

const MOST_RETRIES_WHEN_THROTTLED = 8;
const LONGEST_WAIT_MS = 60_000;
const PAUSE_MS = 250;

export interface Failure {
  fault: Fault;
  retryAfter?: string;
}

/** In milliseconds, or nothing where another try is pointless. `now` is by the server's clock, as its dates are. */
export function waitBeforeRetry(
  { fault, retryAfter = "" }: Failure,
  retries: number,
  now: number,
): number | undefined {
  const most = fault.is("throttled")
    ? MOST_RETRIES_WHEN_THROTTLED
    : fault.is("dropped", "serverError")
      ? 1
      : 0;
  const asked = askedWait(retryAfter, now);
  const wait = Number.isNaN(asked) ? PAUSE_MS * 2 ** Math.min(retries, 4) : Math.max(0, asked);
  return retries < most && wait <= LONGEST_WAIT_MS ? wait : undefined;
}

function askedWait(retryAfter: string, now: number): number {
  if (/^\d+(?:\.\d+)?$/.test(retryAfter)) return Number(retryAfter) * 1000;
  // `Date.parse` makes a day long past of "-1", which would mean no wait at all.
  return retryAfter.endsWith("GMT") ? Date.parse(retryAfter) - now : NaN;
}
