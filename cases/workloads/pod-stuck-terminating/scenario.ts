import assert from "node:assert/strict";
import { namespaceNamed, podSpec } from "@/e2e/lab/objects";
import { defineScenario, type Lab } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { kinds } from "@/lib/snapshot";
import { until } from "../scenario-until";

const namespace = "documents";
const HEALTHY = "documents-export";
const FINALIZER = "archive.example.com/upload-logs";

// The operator that would take its finalizer off the pod has been uninstalled.
export default defineScenario({
  versions: ["1.34", "1.17"],
  lead: 6 * MINUTE,
  victim: { kind: "Pod", namespace, name: "indexer" },

  // The image's first process ignores SIGTERM, so it uses all of its grace.
  lookAlikes: (lab) => startAndDelete(lab, { namespace: HEALTHY, name: "exporter" }, 7200),

  async reproduce(lab) {
    await startAndDelete(lab, { namespace, name: "indexer", finalizers: [FINALIZER] }, 1);
    await until(
      lab,
      kinds.Pod,
      { namespace, name: "indexer" },
      ({ metadata }) => metadata.deletionGracePeriodSeconds,
      0,
    );
  },

  async inspect(finding, _lab, trial) {
    assert.equal(finding.summary.id, "pod-stuck-terminating.finalizer");
    assert.deepEqual(finding.summary.params?.finalizers, [FINALIZER]);
    assert.match(await trial.run(finding, "show-hold"), /upload-logs/);
  },

  async mend(finding, lab, trial) {
    // As the article says, force does nothing against a finalizer.
    await lab.shell(`kubectl -n ${namespace} delete pod indexer --grace-period=0 --force --wait=false`);
    assert.match(await trial.run(finding, "verify"), /indexer/);

    await trial.run(finding, "remove-finalizer");
    await lab.waitFor("the pod to go", async () => (await trial.run(finding, "verify")) === "");
  },
});

async function startAndDelete(
  lab: Lab,
  metadata: { namespace: string; name: string; finalizers?: string[] },
  terminationGracePeriodSeconds: number,
): Promise<void> {
  const spec = podSpec({
    pod: { terminationGracePeriodSeconds },
    container: { command: ["sleep", "86400"] },
  });
  await lab.apply(namespaceNamed(metadata.namespace));
  await lab.waitFor("the namespace's ServiceAccount to admit the pod", async () => {
    await lab.apply({ apiVersion: "v1", kind: "Pod", metadata, spec });
    return true;
  });
  await until(lab, kinds.Pod, metadata, ({ status }) => status?.phase, "Running");
  await lab.kubectl("-n", metadata.namespace, "delete", "pod", metadata.name, "--wait=false");
}
