import { expect, test } from "vitest";
import { exactTime, relativeTime, shortDuration } from "./time";

test("relative times run both ways, and say nothing within the minute", () => {
  expect([-59_000, -180_000, 7 * 86_400_000 - 1000].map((at) => relativeTime(at, 0, "en"))).toEqual([
    undefined,
    "3 minutes ago",
    "in 7 days",
  ]);
  expect(relativeTime(-7_200_000, 0, "zh-Hant")).toBe("2 小時前");
  expect(relativeTime(-7_200_000, 0, "zh-Hans")).toBe("2 小时前");
});

test("exact times name their zone, and durations read as kubectl's do", () => {
  expect(exactTime(Date.parse("2026-03-14T17:30:05.9+08:00"))).toBe("2026-03-14 09:30:05 UTC");
  expect([0, 53, 146, 3600, 1_051_260].map((seconds) => shortDuration(seconds * 1000))).toEqual([
    "0s",
    "53s",
    "2m26s",
    "1h",
    "12d4h",
  ]);
});
