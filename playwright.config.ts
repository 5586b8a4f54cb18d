import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./e2e/browser/support/chromium";

/** A page lives for seconds, so optimising its scripts is a waste, and so is passing each frame between processes. */
const THRIFTY = [
  "--js-flags=--no-opt --single-threaded-gc",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2",
];

export default defineConfig({
  testDir: "e2e/browser",
  // Each file has a server, and some a cluster, of its own. While one waits for its cluster, another computes.
  workers: 2,
  forbidOnly: process.env.CI === "true",
  // A real cluster on a busy machine can stumble. A test that needed its second try is reported as flaky.
  retries: process.env.CI === "true" ? 1 : 0,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    // A spinner is drawn sixty times a second, by the processor.
    reducedMotion: "reduce",
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath(), args: ["--disable-quic", ...THRIFTY] },
  },
});
