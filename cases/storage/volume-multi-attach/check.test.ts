import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import { ownedBy, warningOn } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import { attachment, claim, driver, flagged, node, user, volume, waitingUser } from "../fixtures";
import check from "./check";

const pod = waitingUser();
const holder = (metadata?: object): RawObject => user({ metadata, spec: { nodeName: "node2" } }, "old");
const disk = [claim(), volume(), node("node1"), attachment("node2")];
const inTree = [
  claim(),
  volume({ spec: { csi: undefined, azureDisk: { diskName: "d" } } }),
  node("node1"),
  node("node2"),
];
const MESSAGE =
  'Multi-Attach error for volume "pv-data" Volume is already exclusively attached to one node and can\'t be attached to another';
const onDb = (message: string) => flagged("Deployment/db", message);

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a handover that has just begun", objects: [...disk, node("node2"), holder(), waitingUser(1)] },
    {
      name: "an old pod within its grace period",
      objects: [...disk, node("node2"), holder({ deletionTimestamp: minutesAgo(-5) }), pod],
    },
    {
      name: "a detach that has just begun",
      objects: [
        claim(),
        volume(),
        node("node2"),
        attachment("node2", { metadata: { deletionTimestamp: minutesAgo(1) } }),
        pod,
      ],
    },
    {
      name: "a pod that runs after the error",
      objects: [
        claim(),
        volume(),
        attachment("node1"),
        user(),
        warningOn(pod, "FailedAttachVolume", MESSAGE),
      ],
      paste: MESSAGE,
    },
    {
      name: "a volume for many nodes",
      objects: [
        claim(),
        volume({ spec: { accessModes: ["ReadWriteMany"] } }),
        attachment("node2"),
        holder(),
        pod,
      ],
    },
    { name: "a driver that attaches nothing", objects: [claim(), volume(), driver(false), holder(), pod] },
    {
      name: "an NFS volume that says ReadWriteOnce",
      objects: [claim(), volume({ spec: { csi: undefined, nfs: { server: "nas" } } }), holder(), pod],
    },
    {
      name: "an attach that is being tried here",
      objects: [...disk, attachment("node1", { status: { attached: false } }), pod],
    },
  ],
  invalid: [
    {
      name: "the event, where volumes may not be listed",
      objects: [...disk, pod, warningOn(pod, "FailedAttachVolume", MESSAGE)],
      denied: ["persistentvolumes"],
      findings: onDb("heldSomewhere"),
    },
    {
      name: "a pod and its event, and nothing else",
      objects: [pod, warningOn(pod, "FailedAttachVolume", MESSAGE)],
      findings: onDb("heldSomewhere"),
    },
    {
      name: "a lost node, with the old pod terminating on it",
      objects: [...disk, node("node2", "Unknown"), holder({ deletionTimestamp: minutesAgo(15) }), pod],
      findings: onDb("onLostNode"),
      causes: ["volume-unattached Pod/db-6d5f7-x2k9p", "pod-down Pod/db-6d5f7-x2k9p"],
      because: ["lingers Pod/db-6d5f7-old", "node-down Node/node2"],
      verify: shows("out-of-service"),
    },
    {
      name: "an old pod stuck on a healthy node, which must not be put out of service",
      objects: [...disk, node("node2"), holder({ deletionTimestamp: minutesAgo(15) }), pod],
      findings: onDb("heldByTerminating"),
      because: ["lingers Pod/db-6d5f7-old"],
      verify: hides("out-of-service"),
    },
    {
      name: "a rolling update, with no events",
      objects: [
        ...disk,
        node("node2"),
        holder({ labels: { "pod-template-hash": "77aa" }, ...ownedBy("ReplicaSet", "db-77aa") }),
        pod,
      ],
      denied: ["events"],
      findings: onDb("rollingUpdate"),
      verify: shows("Recreate"),
    },
    {
      name: "two replicas",
      objects: [...disk, node("node2"), holder(), pod],
      findings: onDb("replicasShare"),
    },
    {
      name: "another workload",
      objects: [...disk, node("node2"), holder(ownedBy("StatefulSet", "backup")), pod],
      findings: onDb("heldByAnother"),
    },
    { name: "a node that is gone", objects: [...disk, pod], findings: onDb("onDeletedNode") },
    {
      name: "a detach that fails",
      objects: [
        claim(),
        volume(),
        node("node2"),
        attachment("node2", {
          metadata: { deletionTimestamp: minutesAgo(15) },
          status: { detachError: { message: "VM is updating" } },
        }),
        pod,
      ],
      findings: onDb("notDetached"),
      verify: shows("VM is updating"),
    },
    {
      name: "an in-tree disk, by its holder",
      objects: [...inTree, holder(), pod],
      findings: onDb("replicasShare"),
    },
    {
      name: "an in-tree disk, by the event",
      objects: [...inTree, pod, warningOn(pod, "FailedAttachVolume", MESSAGE)],
      findings: onDb("heldSomewhere"),
    },
  ],
  unknown: [
    {
      name: "attachments may not be listed",
      objects: [...disk, pod],
      denied: ["volumeattachments.storage.k8s.io"],
      because: "volumeattachments.storage.k8s.io",
    },
    { name: "a paste about a volume that is not here", paste: MESSAGE, because: "pasteUnplaced" },
  ],
});
