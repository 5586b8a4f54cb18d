// The process that carries out runs, so that a large cluster never holds up a page.
import { wantsJsonLog } from "@/lib/deployment-settings";
import { logAsJson, logFault } from "@/lib/log";
import { repeat } from "@/lib/repeat";
import { doChores } from "@/lib/services/chores";
import { recoverRuns } from "@/lib/services/run-recovery";
import { runSignal } from "@/lib/services/run-signal";
import { takeRuns } from "@/lib/services/run-taking";
import { requireCurrentSecret, verifySecret } from "@/lib/services/secret-check";
import { eraseExpiredShares } from "@/lib/services/shares";
import { readSettings } from "@/lib/settings";
import { ownAddress } from "./own-address";
import { yieldToPages } from "./priority";
import { optimiseOnlyHotWasm } from "./wasm-budget";

const CHORES_MS = 2000;
const TIDY_MS = 30_000;
/** How long the runs in hand get to finish, once it is told to stop. */
const GRACE_MS = 3000;

if (wantsJsonLog()) logAsJson();
process.on("uncaughtException", (error) => {
  logFault("working", error);
  process.exit(1);
});
process.on("message", () => runSignal.emit("queued"));
runSignal.on("settled", () => process.connected && process.send?.("settled", () => undefined));
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group; the server decides when its worker ends.
process.on("SIGINT", () => undefined);
// graphile-worker does not wait for its record of a job's end. In an outage that fails, and must not end the other runs.
process.on("unhandledRejection", (error) => logFault("working in the background", error));
const toldToStop = new Promise((resolve) => process.on("SIGTERM", resolve));

optimiseOnlyHotWasm();
const settings = readSettings();
await verifySecret();
const handBack = new AbortController();
const stoppers = [
  await takeRuns(handBack.signal),
  repeat("recovering runs", settings.runLeaseMs / 4, recoverRuns),
  repeat("tidying", TIDY_MS, eraseExpiredShares),
  repeat("doing chores", CHORES_MS, async () => {
    await requireCurrentSecret();
    await doChores(ownAddress(settings));
  }),
];
yieldToPages();

await toldToStop;
setTimeout(() => handBack.abort(), GRACE_MS);
await Promise.allSettled(stoppers.map((stop) => stop()));
process.exit();
