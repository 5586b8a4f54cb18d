import assert from "node:assert/strict";
import { deployment, namespaceNamed, podSpec } from "@/e2e/lab/objects";
import { defineScenario, type Lab } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { conditionOf, kinds } from "@/lib/snapshot";
import { until } from "../scenario-until";

const namespace = "dispatch";
const HEALTHY = "dispatch-preview";
const router = { kind: "Deployment", namespace, name: "router" };
const queue = { kind: "StatefulSet", namespace, name: "queue" };

// A release of the router asks for a key that its ConfigMap lacks. The queue got a bad template, which was reverted.
export default defineScenario({
  versions: ["1.34", "1.17"],
  lead: 16 * MINUTE,
  victim: router,
  causedBy: [{ case: "container-config-missing", object: router }],
  alsoPlants: [{ case: "rollout-stalled", object: queue }],

  async lookAlikes(lab) {
    const soaking = { minReadySeconds: 3000, progressDeadlineSeconds: 3600 };
    await lab.apply(
      namespaceNamed(HEALTHY),
      deployment(HEALTHY, "soaking", { spec: soaking }),
      deployment(HEALTHY, "paused", { spec: { paused: true } }),
      deployment(HEALTHY, "parked", { replicas: 0 }),
    );
    await until(
      lab,
      kinds.Deployment,
      { namespace: HEALTHY, name: "soaking" },
      ({ status }) => status?.readyReplicas,
      1,
    );
  },

  async reproduce(lab) {
    const labels = { app: queue.name };
    await lab.apply(
      namespaceNamed(namespace),
      {
        apiVersion: "v1",
        kind: "ConfigMap",
        metadata: { namespace, name: "routing" },
        data: { region: "north" },
      },
      deployment(namespace, router.name),
      {
        apiVersion: "apps/v1",
        kind: queue.kind,
        metadata: { namespace, name: queue.name },
        spec: {
          serviceName: queue.name,
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: podSpec() },
        },
      },
    );
    await Promise.all([releaseBadRouter(lab), trapQueue(lab)]);
  },

  async inspect(finding, _lab, trial) {
    assert.equal(finding.summary.id, "rollout-stalled.unready");
    assert.deepEqual(finding.summary.params?.state, { term: "CreateContainerConfigError" });
    assert.equal(finding.severity, "warning");
    await assert.rejects(trial.run(finding, "verify"), /exceeded its progress deadline/);
    assert.match(await trial.run(finding, "show-status"), /ProgressDeadlineExceeded/);
    assert.match(await trial.run(finding, "list-pods"), /CreateContainerConfigError/);
    assert.match(await trial.run(finding, "describe-pod"), /depot/);
    assert.match(await trial.run(finding, "show-history"), /^1 /m);
  },

  async mend(finding, lab, trial) {
    const trapped = (await trial.check()).findings.find(({ object }) => object.name === queue.name);
    assert.equal(trapped?.summary.id, "rollout-stalled.trapped");
    await trial.run(trapped, "replace-pod");
    await trial.run(finding, "undo", { revision: "1" });
    await lab.waitFor("the router to roll back", () => trial.run(finding, "verify"));
    await trial.run(trapped, "verify");
  },
});

async function releaseBadRouter(lab: Lab): Promise<void> {
  await until(lab, kinds.Deployment, router, ({ status }) => status?.availableReplicas, 1);
  const env = [{ name: "DEPOT", valueFrom: { configMapKeyRef: { name: "routing", key: "depot" } } }];
  await lab.apply(
    deployment(namespace, router.name, { container: { env }, spec: { progressDeadlineSeconds: 10 } }),
  );
  await until(
    lab,
    kinds.Deployment,
    router,
    (each) => conditionOf(each, "Progressing")?.reason,
    "ProgressDeadlineExceeded",
  );
}

async function trapQueue(lab: Lab): Promise<void> {
  const setGates = (readinessGates: object[] | null): Promise<string> => {
    const patch = JSON.stringify({ spec: { template: { spec: { readinessGates } } } });
    return lab.kubectl("-n", namespace, "patch", "statefulset", queue.name, "--type=merge", "-p", patch);
  };
  await until(lab, kinds.StatefulSet, queue, ({ status }) => status?.readyReplicas, 1);
  await setGates([{ conditionType: "dispatch.example.com/registered" }]);
  await until(
    lab,
    kinds.Pod,
    { namespace, name: "queue-0" },
    (pod) => conditionOf(pod, "Ready")?.reason,
    "ReadinessGatesNotReady",
  );
  await setGates(null);
}
