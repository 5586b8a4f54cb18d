import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario, type Lab } from "@/e2e/lab/scenario";
import { conditionOf, kinds } from "@/lib/snapshot";
import { cronJob, jobSpec, twelveHoursFrom } from "../scenario-jobs";
import { until } from "../scenario-until";

const namespace = "finance";
const HEALTHY = "finance-reports";
const closing = { kind: "CronJob", namespace, name: "close-books" };

// An import exits with an error, and a nightly run is given less time than it needs.
export default defineScenario({
  versions: ["1.34"],
  victim: { kind: "Job", namespace, name: "import-rates" },
  alsoPlants: [{ case: "job-failed", object: closing }],

  async lookAlikes(lab) {
    const secondTime = jobSpec("test -e /state/tried || { touch /state/tried; exit 1; }", {
      container: { volumeMounts: [{ name: "state", mountPath: "/state" }] },
      pod: { volumes: [{ name: "state", hostPath: { path: `/run/${HEALTHY}`, type: "DirectoryOrCreate" } }] },
    });
    await lab.apply(
      namespaceNamed(HEALTHY),
      job(HEALTHY, "summary", jobSpec("true")),
      job(HEALTHY, "forecast", secondTime),
    );
    await untilIt(lab, HEALTHY, "summary", "Complete");
    await untilIt(lab, HEALTHY, "forecast", "Complete");
  },

  async reproduce(lab) {
    await lab.apply(
      namespaceNamed(namespace),
      importRates("echo 'no such table: rates_2019' >&2; exit 3"),
      cronJob(closing, twelveHoursFrom(Date.now()), { ...jobSpec("sleep 5"), activeDeadlineSeconds: 2 }),
    );
    await lab.kubectl("-n", namespace, "create", "job", "close-books-1", "--from=cronjob/close-books");
    await untilIt(lab, namespace, "import-rates", "Failed");
    await untilIt(lab, namespace, "close-books-1", "Failed");
  },

  async inspect(finding, _lab, trial) {
    assert.equal(finding.summary.id, "job-failed.backoff");
    assert.ok(finding.evidence.some((each) => each.type === "log" && each.text.includes("no such table")));
    assert.match(await trial.run(finding, "show-reason"), /Job has reached the specified backoff limit/);
    assert.match(await trial.run(finding, "list-attempts"), /\s3\s+Error/);
    assert.match(await trial.run(finding, "read-log"), /no such table/);
  },

  async mend(finding, lab, trial) {
    const late = (await trial.check()).findings.find(({ object }) => object.name === closing.name);
    assert.equal(late?.summary.id, "job-failed.deadline");
    await trial.run(late, "raise-deadline", { seconds: "600" });
    const rerun = (await trial.run(late, "run-now")).trim().replace("job.batch/", "");

    const manifest = `${lab.kubeconfig}.import-rates.json`;
    await writeFile(manifest, JSON.stringify(importRates("true")));
    await trial.run(finding, "run-again", { manifest });
    await trial.run(finding, "verify");
    await trial.run(late, "verify", { job: rerun });
  },
});

function importRates(script: string): object {
  return job(namespace, "import-rates", { ...jobSpec(script), backoffLimit: 0 });
}

function job(within: string, name: string, spec: object): object {
  return { apiVersion: "batch/v1", kind: "Job", metadata: { namespace: within, name }, spec };
}

function untilIt(lab: Lab, within: string, name: string, condition: string): Promise<void> {
  return until(
    lab,
    kinds.Job,
    { namespace: within, name },
    (each) => conditionOf(each, condition)?.status,
    "True",
  );
}
