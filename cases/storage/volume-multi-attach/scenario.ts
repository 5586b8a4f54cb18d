import assert from "node:assert/strict";
import { rolledOut } from "@/cases/network/scenario-parts";
import { deployment } from "@/e2e/lab/objects";
import { defineScenario } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import type { ObjectRef } from "@/lib/snapshot";
import { bindDisk, onNode, startPool } from "../scenario-pool";
import { assertQuoted, mounting, waitForEvent } from "../scenario-volumes";

// Stand-ins play the kubelets and the attacher. One node's stops, and the real controllers do the rest: they
// mark the node lost, evict its pod, replace it, and refuse the replacement its disk.

const namespace = "mail";
const LOST = `${namespace}-3`;
const workload = (name: string): ObjectRef => ({ kind: "Deployment", namespace, name });

export default defineScenario({
  versions: ["1.34"],
  lab: "attach",
  parts: "control",
  lead: 8 * MINUTE,
  victim: workload("mailboxes"),
  causedBy: [
    { case: "pod-stuck-terminating", object: workload("mailboxes") },
    { case: "node-not-ready", object: { kind: "Node", name: LOST } },
  ],
  alsoPlants: [{ case: "volume-multi-attach", object: workload("spam-filter") }],

  async reproduce(lab) {
    await startPool(lab, namespace, 3, 1);
    await Promise.all(["mailboxes", "spam-filter"].map((claim) => bindDisk(lab, namespace, claim)));
    const impatient = {
      nodeSelector: { pool: namespace, role: "mailboxes" },
      terminationGracePeriodSeconds: 30,
      tolerations: [
        {
          key: "node.kubernetes.io/unreachable",
          operator: "Exists",
          effect: "NoExecute",
          tolerationSeconds: 0,
        },
      ],
    };
    await lab.kubectl("label", "node", LOST, "role=mailboxes");
    await lab.apply(
      deployment(namespace, "mailboxes", mounting("mailboxes", { pod: impatient })),
      deployment(namespace, "spam-filter", mounting("spam-filter", { pod: onNode(`${namespace}-1`) })),
    );
    for (const name of ["mailboxes", "spam-filter"]) await rolledOut(lab, namespace, name);

    await lab.kubectl("label", "node", LOST, "power=off", "--overwrite");
    await lab.kubectl("label", "node", `${namespace}-2`, "role=mailboxes");
    await lab.apply(
      deployment(namespace, "spam-filter", mounting("spam-filter", { pod: onNode(`${namespace}-2`) })),
    );
    await waitForEvent(lab, namespace, `Multi-Attach error for volume "${namespace}-mailboxes"`);
  },

  async inspect(finding, lab, trial) {
    assert.equal(finding.summary.id, "volume-multi-attach.onLostNode");
    assert.match(await trial.run(finding, "list-attachments"), new RegExp(`${LOST} +true`));
    assert.match(await trial.run(finding, "find-holder"), new RegExp(`mailboxes-\\S+ +${LOST} `));
    await assertQuoted(trial, await waitForEvent(lab, namespace, "Multi-Attach error"));
  },

  async mend(finding, lab, trial) {
    await trial.run(await trial.findingOn("spam-filter", { message: "rollingUpdate" }), "recreate");
    await trial.run(finding, "out-of-service");
    for (const name of ["mailboxes", "spam-filter"]) await rolledOut(lab, namespace, name);
    await trial.run(finding, "back-in-service");
  },
});
