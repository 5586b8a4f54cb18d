import { expect, it } from "vitest";
import { faultOfStatus } from "./faults";
import { waitBeforeRetry } from "./retry";

const SERVER_TIME = Date.parse("2001-02-03T12:00:00Z");

it.each([
  ["2", 2000],
  ["1.5", 1500],
  ["Sat, 03 Feb 2001 12:00:30 GMT", 30_000],
  ["Sat, 03 Feb 2001 11:00:00 GMT", 0],
  ["-1", 250],
  ["soon", 250],
  ["61", undefined],
])("a Retry-After of %s means a wait of %s ms", (retryAfter, wait) => {
  expect(waitBeforeRetry({ fault: faultOfStatus(429, "host"), retryAfter }, 0, SERVER_TIME)).toBe(wait);
});
