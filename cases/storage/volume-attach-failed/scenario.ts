import assert from "node:assert/strict";
import { rolledOut } from "@/cases/network/scenario-parts";
import { deployment } from "@/e2e/lab/objects";
import { defineScenario } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { kinds } from "@/lib/snapshot";
import { bindDisk, onNode, startPool } from "../scenario-pool";
import { mounting } from "../scenario-volumes";

// The driver's controller was left scaled to zero, so the real controller's VolumeAttachment is never answered.
// A stand-in plays the kubelet, and the attacher once that controller is back.

const namespace = "lending";

export default defineScenario({
  versions: ["1.34"],
  lab: "attach",
  parts: "control",
  lead: 6 * MINUTE,
  victim: { kind: "Deployment", namespace, name: "loan-book" },

  async reproduce(lab) {
    await startPool(lab, namespace, 1, 0);
    await bindDisk(lab, namespace, "loan-book");
    await lab.apply(
      deployment(namespace, "loan-book", mounting("loan-book", { pod: onNode(`${namespace}-1`) })),
    );
    await lab.waitFor("the controller to ask for the volume", async () =>
      (await lab.list(kinds.VolumeAttachment)).some(({ spec }) =>
        spec.source.persistentVolumeName?.endsWith("loan-book"),
      ),
    );
  },

  async inspect(finding, _, trial) {
    assert.equal(finding.summary.id, "volume-attach-failed.noAttacher");
    assert.match(await trial.run(finding, "list-attachments"), /lending-1 +false/);
    assert.match(await trial.run(finding, "show-attachment"), /Attached: +false/);
    assert.match(
      await trial.run(finding, "find-attacher"),
      /lending +deployment\.apps\/csi-controller +0\/0/,
    );
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "start-controller", {
      namespace,
      kind: "deployment",
      workload: "csi-controller",
    });
    await rolledOut(lab, namespace, "loan-book");
    assert.match(await trial.run(finding, "list-attachments"), /lending-1 +true/);
  },
});
