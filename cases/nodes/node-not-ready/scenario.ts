import assert from "node:assert/strict";
import { namespaceNamed, podSpec } from "@/e2e/lab/objects";
import { defineScenario, NODE } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { kinds } from "@/lib/snapshot";

const namespace = "inventory";
const POD = "stock-sync";

export default defineScenario({
  versions: ["1.34"],
  lab: "node",
  disturbs: true,
  namespaces: [namespace],
  // For the deleted pod to count as stuck. The node needs no wait.
  lead: 7 * MINUTE,
  victim: { kind: "Node", name: NODE },
  takesDown: [{ case: "pod-stuck-terminating", object: { kind: "Pod", namespace, name: POD } }],

  // K3s and RKE2 add this condition to their healthy servers.
  async lookAlikes(lab) {
    const conditions = [{ type: "EtcdIsVoter", status: "True", reason: "MemberNotLearner" }];
    const patch = JSON.stringify({ status: { conditions } });
    await lab.kubectl("patch", "node", NODE, "--subresource=status", "-p", patch);
  },

  async reproduce(lab) {
    const spec = podSpec({ pod: { nodeName: NODE, terminationGracePeriodSeconds: 1 } });
    await lab.waitFor("the pod to be admitted", async () => {
      await lab.apply(namespaceNamed(namespace), {
        apiVersion: "v1",
        kind: "Pod",
        metadata: { namespace, name: POD },
        spec,
      });
      return true;
    });
    await lab.kubectl("-n", namespace, "wait", "--for=condition=Ready", `pod/${POD}`, "--timeout=3m");
    await lab.onNode("systemctl stop kubelet");
    await lab.kubectl("-n", namespace, "delete", "pod", POD, "--wait=false");
    await lab.kubectl("wait", "--for=condition=Ready=Unknown", `node/${NODE}`, "--timeout=3m");
  },

  async inspect(finding, _lab, trial) {
    assert.equal(finding.summary.id, "node-not-ready.silent");
    assert.deepEqual(finding.related, [{ kind: "Pod", namespace, name: POD }]);
    assert.match(await trial.run(finding, "conditions"), /Ready\tUnknown\t.*Kubelet stopped posting/);
    assert.match(await trial.run(finding, "kubelet-state"), /^inactive/);
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "restart-kubelet");
    await trial.run(finding, "verify");
    await lab.waitFor(
      "the deleted pod to go",
      async () => (await lab.list(kinds.Pod, namespace)).length === 0,
    );

    // The other common way for a node to fail.
    await lab.onNode("systemctl stop containerd");
    const runtimeDown = await lab.waitFor("the kubelet to miss its runtime", async () =>
      (await trial.check()).findings.find(({ summary }) => summary.id === "node-not-ready.runtimeDown"),
    );
    await trial.run(runtimeDown, "restart-runtime");
    await trial.run(runtimeDown, "verify");
  },
});
