import assert from "node:assert/strict";
import { rolledOut } from "@/cases/network/scenario-parts";
import { deployment, namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { kinds } from "@/lib/snapshot";

const namespace = "summer-campaign";
const IMPORTED = "sales-demo";
const DRAINING = "render-batch";

// One namespace holds an object whose controller is gone. Another still has the finalizer of a former manager.
export default defineScenario({
  versions: ["1.34"],
  lead: 11 * MINUTE,
  namespaces: [namespace, IMPORTED],
  victim: { kind: "Namespace", name: namespace },
  alsoPlants: [{ case: "namespace-stuck-terminating", object: { kind: "Namespace", name: IMPORTED } }],

  async lookAlikes(lab) {
    const container = { command: ["sh", "-c", "trap '' TERM; sleep 7200"] };
    const pod = { terminationGracePeriodSeconds: 7200 };
    await lab.apply(namespaceNamed(DRAINING), deployment(DRAINING, "renderer", { container, pod }));
    await rolledOut(lab, DRAINING, "renderer");
    await lab.kubectl("delete", "namespace", DRAINING, "--wait=false");
    await lab.waitFor("its pod to be terminating", async () =>
      (await lab.list(kinds.Pod, DRAINING)).some(({ metadata }) => metadata.deletionTimestamp),
    );
  },

  async reproduce(lab) {
    await lab.apply(
      namespaceNamed(namespace),
      {
        apiVersion: "v1",
        kind: "Service",
        metadata: { namespace, name: "landing", finalizers: ["service.k8s.aws/resources"] },
        spec: { type: "ExternalName", externalName: "landing.example.com" },
      },
      {
        apiVersion: "v1",
        kind: "Namespace",
        metadata: { name: IMPORTED, finalizers: ["controller.cattle.io/namespace-auth"] },
      },
    );
    await lab.kubectl("delete", "namespace", namespace, IMPORTED, "--wait=false");
    await lab.waitFor("the namespace controller to have done what it can", async () => {
      const [stuck, imported] = [
        await lab.get(kinds.Namespace, namespace),
        await lab.get(kinds.Namespace, IMPORTED),
      ];
      return stuck.status?.conditions && !imported.spec?.finalizers;
    });
  },

  async inspect(finding, _lab, trial) {
    await trial.findingOn(namespace, {
      says: /\(services\) waits for the controller behind service.k8s.aws\/resources/,
    });
    assert.match(await trial.run(finding, "confirm"), /NamespaceFinalizersRemaining: /);
    assert.match(
      await trial.run(finding, "list-remaining"),
      /Service\s+landing\s+\[service.k8s.aws\/resources\]/,
    );
  },

  async mend(finding, _lab, trial) {
    const imported = await trial.findingOn(IMPORTED, { says: /itself waits for/ });
    await trial.run(finding, "release-object", { name: "landing", index: "0" });
    await trial.run(imported, "release-namespace");
    await trial.run(finding, "verify");
    await trial.run(imported, "verify");
  },
});
