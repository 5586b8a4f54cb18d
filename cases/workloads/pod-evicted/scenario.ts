import assert from "node:assert/strict";
import { deployment, namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario } from "@/e2e/lab/scenario";
import { formatPlain } from "@/lib/i18n/format";
import { kinds } from "@/lib/snapshot";

const namespace = "imaging";
const name = "thumbnailer";

// The kubelet measures volumes on a timer, so a pod lasts up to a minute.
export default defineScenario({
  versions: ["1.34"],
  slow: true,
  victim: { kind: "Deployment", namespace, name },

  async reproduce(lab) {
    await lab.apply(
      namespaceNamed(namespace),
      deployment(namespace, name, {
        container: {
          command: ["sh", "-c", "dd if=/dev/zero of=/cache/originals bs=1M count=3 && exec sleep 86400"],
          volumeMounts: [{ name: "cache", mountPath: "/cache" }],
        },
        pod: { volumes: [{ name: "cache", emptyDir: { sizeLimit: "2Mi" } }] },
      }),
    );
    const evicted = async (): Promise<number> =>
      (await lab.list(kinds.Pod, namespace)).filter(({ status }) => status?.reason === "Evicted").length;
    await lab.waitFor("a second eviction", async () => (await evicted()) >= 2, 420);
  },

  async inspect(finding, _lab, trial) {
    assert.match(formatPlain(finding.summary, "en"), /volume cache grew past its size limit of 2Mi/);
    assert.match(await trial.run(finding, "reason"), /Usage of EmptyDir volume "cache" exceeds/);
    assert.match(await trial.run(finding, "events"), /Evicted/);
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "raise-size-limit", { size: "64Mi" });
    await trial.run(finding, "verify");
    await lab.waitFor("the case to be clear with the evicted pods still listed", async () =>
      (await trial.check()).findings.every(({ object }) => object.namespace !== namespace),
    );
    assert.match(await trial.run(finding, "clear-away"), /deleted/);
  },
});
