import assert from "node:assert/strict";
import { namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { kinds } from "@/lib/snapshot";
import { cronJob, jobSpec, twelveHoursFrom } from "../scenario-jobs";

const namespace = "exchange";
const HEALTHY = "exchange-archive";
const LEAD = 17 * MINUTE;
const EVERY_MINUTE = "* * * * *";
const sync = { kind: "CronJob", namespace, name: "sync-quotes" };
const sweep = { kind: "CronJob", namespace, name: "sweep-orders" };

// One run hangs and forbids the rest. Another CronJob's deadline is over before the controller can act.
export default defineScenario({
  versions: ["1.34"],
  slow: true,
  lead: LEAD,
  victim: sync,
  alsoPlants: [{ case: "cronjob-not-running", object: sweep }],

  async lookAlikes(lab) {
    const named = (name: string): typeof sync => ({ kind: "CronJob", namespace: HEALTHY, name });
    await lab.apply(
      namespaceNamed(HEALTHY),
      cronJob(named("replay"), EVERY_MINUTE, jobSpec("true"), { suspend: true }),
      cronJob(named("compact"), twelveHoursFrom(Date.now()), jobSpec("true")),
    );
  },

  async reproduce(lab) {
    await lab.apply(
      namespaceNamed(namespace),
      cronJob(sync, EVERY_MINUTE, jobSpec("sleep 86400"), { concurrencyPolicy: "Forbid" }),
      cronJob(sweep, EVERY_MINUTE, jobSpec("true"), { startingDeadlineSeconds: 0 }),
    );
    await lab.waitFor("a run to begin", async () =>
      (await lab.list(kinds.Pod, namespace)).some(({ status }) => status?.phase === "Running"),
    );
  },

  async inspect(finding, _lab, trial) {
    assert.equal(finding.summary.id, "cronjob-not-running.blocked");
    assert.match(await trial.run(finding, "show-schedule"), /Forbid/);
    assert.match(await trial.run(finding, "show-events"), /SuccessfulCreate/);
    assert.match(await trial.run(finding, "show-active"), /Running/);
  },

  async mend(finding, lab, trial) {
    const missed = (await trial.check()).findings.find(({ object }) => object.name === sweep.name);
    assert.equal(missed?.summary.id, "cronjob-not-running.deadlineTooShort");
    assert.equal(await trial.run(missed, "verify"), "");
    const blockedAt = await trial.run(finding, "verify");

    await trial.run(missed, "set-window", { seconds: "300" });
    await trial.run(finding, "limit-runs", { seconds: "20" });
    await trial.run(finding, "end-run");
    await lab.waitFor("the missed CronJob to run", () => trial.run(missed, "verify"));
    await lab.waitFor(
      "the blocked CronJob to run",
      async () => (await trial.run(finding, "verify")) !== blockedAt,
    );
    // By a clock that is ahead, any schedule of every minute is overdue.
    trial.advanceClock(-LEAD);
    assert.equal((await trial.check()).status, "clear");
    await lab.kubectl("-n", namespace, "delete", "cronjobs", "--all");
  },
});
