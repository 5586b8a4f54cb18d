import assert from "node:assert/strict";
import { deployment, namespaceNamed, podSpec } from "@/e2e/lab/objects";
import { defineScenario } from "@/e2e/lab/scenario";
import { kinds } from "@/lib/snapshot";
import { turnedDown } from "../../scheduling/scenario-pending";
import { STUCK_AFTER } from "../../scheduling/unscheduled";
import { rootOf, runKubelet } from "../scenario-kubelets";

const namespace = "ingest";
const node = "node2";
const LOG = `${rootOf(node)}/runaway.log`;

// A second kubelet has a small disk of its own, which a log really fills.
export default defineScenario({
  versions: ["1.34"],
  lab: "node",
  disturbs: true,
  namespaces: [namespace],
  lead: STUCK_AFTER,
  victim: { kind: "Node", name: node },
  takesDown: [
    { case: "pod-evicted", object: { kind: "Pod", namespace, name: "backfill" } },
    { case: "pod-unschedulable-constraints", object: { kind: "Deployment", namespace, name: "collector" } },
  ],

  async reproduce(lab) {
    await lab.onNode(`mkdir -p ${rootOf(node)}; mount -t tmpfs -o size=32m disk ${rootOf(node)}`);
    const config = { evictionHard: { "nodefs.available": "10%" }, evictionPressureTransitionPeriod: "5s" };
    await lab.apply(namespaceNamed(namespace));
    await runKubelet(lab, { node, port: 10260, version: "1.34", config });
    await lab.onNode(`head -c 30M /dev/zero >${LOG}`);
    await lab.waitFor("the node to be tainted", async () =>
      (await lab.get(kinds.Node, node)).spec?.taints?.some(({ key }) => key.endsWith("disk-pressure")),
    );
    const spec = podSpec({ pod: { nodeName: node } });
    await lab.apply(
      { apiVersion: "v1", kind: "Pod", metadata: { namespace, name: "backfill" }, spec },
      deployment(namespace, "collector", { pod: { nodeSelector: { "kubernetes.io/hostname": node } } }),
    );
    await turnedDown(lab, namespace, "collector");
  },

  async inspect(finding, _lab, trial) {
    assert.equal(finding.summary.id, "node-pressure.disk");
    assert.match(JSON.stringify(finding.evidence), /Attempting to reclaim ephemeral-storage/);
    assert.match(await trial.run(finding, "conditions"), /DiskPressure\tTrue/);
    assert.match(await trial.run(finding, "thresholds"), /nodefs.available":"10%/);
  },

  async mend(finding, lab, trial) {
    // This node's runtime has no image to start it from.
    await lab.kubectl("-n", namespace, "delete", "deployment", "collector", "--cascade=foreground");
    await trial.run(finding, "empty-log", { file: LOG });
    await trial.run(finding, "verify");
  },
});
