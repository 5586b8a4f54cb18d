import assert from "node:assert/strict";
import { deployment, namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario, type Lab } from "@/e2e/lab/scenario";
import { kinds } from "@/lib/snapshot";
import { until } from "../../workloads/scenario-until";
import { startStandInNodes } from "../scenario-stand-in-nodes";

const namespace = "delivery";
const HEALTHY = "delivery-maps";
const [OLD_NODE, NEW_NODE] = ["pool-a-1", "pool-b-1"];
const named = (name: string): { kind: string; namespace: string; name: string } => ({
  kind: "PodDisruptionBudget",
  namespace,
  name,
});

// A node is to be replaced, and three budgets refuse: by a single replica, by allowing none, and by overlapping.
export default defineScenario({
  versions: ["1.34"],
  lab: "drain",
  parts: "control",
  victim: named("tracker"),
  alsoPlants: ["labels", "routes"].map((name) => ({ case: "pdb-blocks-drain", object: named(name) })),

  async lookAlikes(lab) {
    await startStandInNodes(lab, [OLD_NODE, NEW_NODE]);
    await lab.kubectl("cordon", NEW_NODE);
    await lab.apply(
      namespaceNamed(HEALTHY),
      deployment(HEALTHY, "tiles"),
      budget(HEALTHY, "tiles", { maxUnavailable: 1 }),
    );
    await untilHealthy(lab, HEALTHY, "tiles");
  },

  async reproduce(lab) {
    const apps = ["tracker", "labels", "routes"];
    await lab.apply(
      namespaceNamed(namespace),
      ...apps.map((app) => deployment(namespace, app)),
      budget(namespace, "tracker", { minAvailable: 1 }),
      budget(namespace, "labels", { maxUnavailable: 0 }),
      budget(namespace, "routes", { maxUnavailable: 1 }),
    );
    for (const app of apps) await untilHealthy(lab, namespace, app);
    // Only now: when a pod changes, the controller updates just one of the budgets that select it.
    await lab.apply(
      budget(namespace, "routes-legacy", { maxUnavailable: 1, selector: { matchLabels: { app: "routes" } } }),
    );
    await untilHealthy(lab, namespace, "routes-legacy");
    await lab.kubectl("uncordon", NEW_NODE);
    await assert.rejects(
      lab.kubectl("drain", OLD_NODE, `--pod-selector=app in (${apps.join(",")})`, "--timeout=8s"),
      ({ message }: Error) =>
        message.includes("would violate the pod's disruption budget") &&
        message.includes("more than one PodDisruptionBudget"),
    );
  },

  async inspect(finding, _lab, trial) {
    assert.deepEqual(finding.summary.params?.nodes, [OLD_NODE]);
    assert.match(await trial.run(finding, "list-budgets"), /tracker\s+1\s+N\/A\s+0/);
  },

  async mend(finding, _lab, trial) {
    const { findings } = await trial.check();
    const [labels, routes] = ["labels", "routes"].map((name) =>
      findings.find(({ object }) => object.name === name),
    );
    assert.ok(labels && routes);
    await trial.run(finding, "add-replica", { count: "2" });
    await trial.run(labels, "allow-one");
    await trial.run(routes, "delete-budget", { budget: "routes-legacy" });
    assert.match(await trial.run(finding, "drain"), /drained/);
  },
});

function budget(within: string, name: string, spec: object): object {
  return {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { namespace: within, name },
    spec: { selector: { matchLabels: { app: name } }, ...spec },
  };
}

function untilHealthy(lab: Lab, within: string, name: string): Promise<void> {
  return until(
    lab,
    kinds.PodDisruptionBudget,
    { namespace: within, name },
    ({ status }) => status?.currentHealthy,
    1,
  );
}
