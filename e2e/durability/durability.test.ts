// A few seeded rounds of `npm run bench:endurance`, on the built server.
import { describe, expect, test } from "vitest";
import { fillWhileServing, startOnFullDisk } from "./full-disk";
import { killFirstStart, killWhileWriting } from "./kills";
import { whyNoSmallDisk } from "./small-disk";

const SEED = 1;

describe.runIf(process.platform === "linux")("a server that is killed", () => {
  test("keeps all that it acknowledged, and the rest whole or not at all", async () => {
    const { acknowledged, unanswered } = await killWhileWriting(2, SEED);
    expect(acknowledged.link + acknowledged.edit).toBeGreaterThan(1);
    expect(unanswered).toBeGreaterThan(0);
  });

  test("while it makes its secret starts again", async () => {
    expect((await killFirstStart(0, SEED)).join()).toContain("secret");
  });
});

describe("on a full disk", () => {
  const obstacle = process.env.CI ? undefined : whyNoSmallDisk();

  test("a server refuses writes with the cause, goes on reading, and recovers", async ({ skip }) => {
    skip(Boolean(obstacle), obstacle);
    expect((await fillWhileServing(1, SEED)).refused).toBeGreaterThanOrEqual(6);
  });

  test("a first start says why it fails, and works once there is room", async ({ skip }) => {
    skip(Boolean(obstacle), obstacle);
    expect(await startOnFullDisk(8 * 2 ** 20)).toBe(1);
  });
});
