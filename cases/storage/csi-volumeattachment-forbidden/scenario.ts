import assert from "node:assert/strict";
import { defineScenario, IMAGE, type Lab, NODE } from "@/e2e/lab/scenario";
import { kinds } from "@/lib/snapshot";
import { waitForPhase } from "../scenario-volumes";
import { CONTROLLER_ATTACHES } from "../storage-needs";

const NAMESPACE = "media";
const VOLUME = "media-library";
const DRIVER = "disk.csi.example.com";

const REFUSALS = {
  "1.17": `User \\"system:node:${NODE}\\" cannot create resource \\"volumeattachments\\" in API group \\"storage.k8s.io\\" at the cluster scope: can only get individual resources of this type`,
  "1.34": "attaching volumes from the kubelet is not supported",
};

export default defineScenario({
  versions: ["1.34", "1.17"],
  // It restarts the kubelet, and its fix drains the node.
  disturbs: true,
  lab: "csi",
  alsoBreaksMain: true,
  victim: { kind: "Deployment", namespace: NAMESPACE, name: "transcoder" },

  async reproduce(lab) {
    await lab.onNode(`echo 'enableControllerAttachDetach: false' >>/var/lib/kubelet/config.yaml
      systemctl restart kubelet`);
    await lab.waitFor("the kubelet to drop its annotation", async () => !(await controllerAttaches(lab)));
    // The controller goes on serving a node that once had the annotation, until it is restarted.
    await lab.onNode("systemctl restart kube-controller-manager");

    await lab.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: NAMESPACE } });
    await deployWithVolume(lab, "Deployment", "transcoder", VOLUME);
    await lab.waitFor("the kubelet to fail to attach", () => refusalInLog(lab));
  },

  async inspect(finding, lab, trial) {
    assert.equal(await attachments(lab), 0);
    assert.match(await trial.run(finding, "list-nodes"), new RegExp(`${NODE} +<none>`));
    assert.match(await trial.run(finding, "find-setting"), /kubelet .*--config=[^]*AttachDetach: false/);

    // Only a modern kubelet tells the pod.
    const event =
      lab.version === "1.34" ? await lab.waitFor("the pod's event", () => refusalInEvents(lab)) : undefined;
    for (const paste of [await refusalInLog(lab), event].filter((line) => line !== undefined)) {
      const { findings } = await trial.check({ paste });
      const types = findings.flatMap(({ evidence }) => evidence.map(({ type }) => type));
      assert.ok(types.includes("pasted"), `a signature matches, and the finding quotes: ${paste}`);
      assert.equal(types.includes("event"), event !== undefined);
    }
  },

  async mend(finding, lab, trial) {
    // A DaemonSet's pod outlasts the drain, so it alone needs the last step.
    await deployWithVolume(lab, "DaemonSet", "thumbnailer", "media-cache");
    const daemon = await lab.waitFor("the DaemonSet to be affected", async () =>
      (await trial.check()).findings.find(({ object }) => object.kind === "DaemonSet"),
    );

    await trial.run(finding, "drain");
    await trial.run(finding, "enable");
    await lab.waitFor("the kubelet to restore its annotation", () => controllerAttaches(lab));
    await trial.run(finding, "uncordon");
    await trial.run(daemon, "recreate");
    await lab.waitFor(
      "the controller to make both VolumeAttachments",
      async () => (await attachments(lab)) === 2,
    );
    assert.match(await trial.run(finding, "verify"), new RegExp(`${DRIVER} +${VOLUME} +${NODE}`));

    const { status } = await trial.check({ paste: await refusalInLog(lab) });
    assert.equal(status, "clear", "the old log line does not outweigh a mended node");
  },
});

/** No driver answers for the volume. The fault comes before any driver is asked. */
async function deployWithVolume(lab: Lab, kind: string, name: string, volume: string): Promise<void> {
  const storage = { accessModes: ["ReadWriteOnce"], storageClassName: "" };
  const metadata = { name, namespace: NAMESPACE };
  const labels = { app: name };

  // Each waits for the one before, which spares the controllers' slow retries.
  await lab.apply({
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name: volume },
    spec: {
      ...storage,
      capacity: { storage: "50Gi" },
      csi: { driver: DRIVER, volumeHandle: `vol-${volume}` },
    },
  });
  await waitForPhase(lab, NAMESPACE, `pv/${volume}`, "Available");
  await lab.apply({
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata,
    spec: { ...storage, volumeName: volume, resources: { requests: { storage: "50Gi" } } },
  });
  await waitForPhase(lab, NAMESPACE, `pvc/${name}`, "Bound");
  await lab.apply({
    apiVersion: "apps/v1",
    kind,
    metadata,
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          terminationGracePeriodSeconds: 1,
          containers: [{ name, image: IMAGE, volumeMounts: [{ name: "media", mountPath: "/media" }] }],
          volumes: [{ name: "media", persistentVolumeClaim: { claimName: name } }],
        },
      },
    },
  });
}

async function controllerAttaches(lab: Lab): Promise<boolean> {
  return CONTROLLER_ATTACHES in ((await lab.get(kinds.Node, NODE)).metadata.annotations ?? {});
}

async function attachments(lab: Lab): Promise<number> {
  return (await lab.list(kinds.VolumeAttachment)).length;
}

async function refusalInLog(lab: Lab): Promise<string | undefined> {
  const log = await lab.onNode("journalctl -u kubelet");
  return log.split("\n").find((line) => line.includes(REFUSALS[lab.version]));
}

async function refusalInEvents(lab: Lab): Promise<string | undefined> {
  const events = await lab.kubectl("get", "events", "-n", NAMESPACE);
  return events
    .split("\n")
    .find((line) => line.includes("FailedAttachVolume") && line.includes(REFUSALS["1.34"]));
}
