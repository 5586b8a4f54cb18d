import assert from "node:assert/strict";
import { defineScenario, type Lab, NODE } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { conditionOf, kinds } from "@/lib/snapshot";

const CONFIGURATION = "policy-engine";
const KIND = "ValidatingWebhookConfiguration";
const WEBHOOK = "validate.policy.example.com";

export default defineScenario({
  versions: ["1.34", "1.17"],
  lab: "csinode",
  // For the node to be past the time that a start may take.
  lead: 5 * MINUTE,
  victim: { kind: "Node", name: NODE },
  takesDown: [{ case: "node-not-ready", object: { kind: "Node", name: NODE } }],

  async reproduce(lab) {
    await lab.kubectl("delete", "csinode", NODE);
    await leaveWebhookBehind(lab);
    await lab.onNode("systemctl restart kubelet");
    await lab.waitFor("the kubelet to be refused", async () => (await readyMessage(lab)).includes(WEBHOOK));
  },

  async inspect(finding, lab, trial) {
    // Each time the kubelet starts again, the condition only says "not yet initialized" for a while.
    await lab.waitFor("the condition to give the cause", async () =>
      /failed to initialize CSINode/i.test(await trial.run(finding, "condition")),
    );
    assert.match(await trial.run(finding, "webhooks"), new RegExp(`${KIND} +${CONFIGURATION} +${WEBHOOK}`));

    const { findings } = await trial.check({ paste: await lab.onNode("journalctl -u kubelet") });
    assert.ok(findings[0]?.evidence.some(({ type }) => type === "pasted"));
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "remove-webhook", { kind: KIND, "webhook-configuration": CONFIGURATION });
    await trial.run(finding, "restart");
    assert.match(await trial.run(finding, "verify"), /condition met/);
  },
});

/** As an uninstalled policy engine leaves it: it fails closed, and its Service is gone. */
async function leaveWebhookBehind(lab: Lab): Promise<void> {
  await lab.apply({
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: KIND,
    metadata: { name: CONFIGURATION },
    webhooks: [
      {
        name: WEBHOOK,
        admissionReviewVersions: ["v1"],
        sideEffects: "None",
        failurePolicy: "Fail",
        clientConfig: { service: { namespace: "policy-system", name: CONFIGURATION } },
        rules: [{ apiGroups: ["storage.k8s.io"], apiVersions: ["*"], operations: ["*"], resources: ["*"] }],
      },
    ],
  });
}

async function readyMessage(lab: Lab): Promise<string> {
  return conditionOf(await lab.get(kinds.Node, NODE), "Ready")?.message ?? "";
}
