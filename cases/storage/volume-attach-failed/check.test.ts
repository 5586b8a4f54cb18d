import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import { warningOn } from "@/lib/testing/objects";
import { shows } from "@/lib/testing/wording";
import { attachment, claim, driver, flagged, node, user, volume, waitingUser } from "../fixtures";
import check from "./check";

const pod = waitingUser();
const disk = [claim(), volume(), driver(true), node("node1")];
const inTree = [
  claim(),
  volume({ spec: { csi: undefined, awsElasticBlockStore: { volumeID: "vol-1" } } }),
  node("node1"),
  pod,
];
const asked = (metadata?: object): RawObject =>
  attachment("node1", { metadata, status: { attached: false } });
const failing = (message: string): RawObject =>
  attachment("node1", { status: { attached: false, attachError: { message } } });
const REFUSAL = `MountVolume.WaitForAttach failed for volume "pv-data" : volume vol-1 has GET error for volume attachment csi-1: volumeattachments.storage.k8s.io "csi-1" is forbidden: User "system:node:node1" cannot get resource "volumeattachments" in API group "storage.k8s.io" at the cluster scope: no relationship found between node 'node1' and this object`;
const refusal = warningOn(pod, "FailedMount", REFUSAL);
const inUse = warningOn(
  pod,
  "FailedAttachVolume",
  'AttachVolume.Attach failed for volume "pv-data" : VolumeInUse',
);
const onDb = (message: string) => flagged("Deployment/db", message);

testCheck(import.meta.dirname, check, {
  valid: [
    {
      name: "an error from before the driver said that it attaches nothing",
      objects: [claim(), volume(), driver(false), node("node1"), pod, inUse],
    },
    { name: "an attached volume", objects: [...disk, attachment("node1"), user()], paste: REFUSAL },
    { name: "an attach under way", objects: [...disk, asked({ creationTimestamp: minutesAgo(3) }), pod] },
    {
      name: "a first try that timed out",
      objects: [...disk, failing("code = DeadlineExceeded"), waitingUser(1)],
    },
    {
      name: "an error that has healed",
      objects: [
        ...disk,
        attachment("node1"),
        pod,
        warningOn(pod, "FailedAttachVolume", 'AttachVolume.Attach failed for volume "pv-data" : busy'),
      ],
    },
    {
      name: "an authorizer that was a moment late",
      objects: [
        ...disk,
        attachment("node1", { metadata: { creationTimestamp: minutesAgo(1) } }),
        pod,
        refusal,
      ],
    },
    {
      name: "a driver that attaches nothing",
      objects: [claim(), volume(), driver(false), node("node1"), pod],
    },
    { name: "a volume that is on another node", objects: [...disk, attachment("node2"), pod] },
    { name: "a lost node", objects: [claim(), volume(), node("node1", "Unknown"), asked(), pod] },
    {
      name: "a kubelet that attaches by itself",
      objects: [claim(), volume(), { ...node("node1"), metadata: { name: "node1" } }, pod],
    },
  ],
  invalid: [
    {
      name: "an error, with a Node that has no annotations",
      objects: [
        claim(),
        volume(),
        { ...node("node1"), metadata: { name: "node1" } },
        failing("VolumeInUse"),
        pod,
      ],
      findings: onDb("inUse"),
    },
    {
      name: "an error, where nodes may not be listed",
      objects: [...disk, failing("VolumeInUse"), pod],
      denied: ["nodes"],
      findings: onDb("inUse"),
    },
    {
      name: "an event, where volumes may not be listed",
      objects: [...disk, pod, inUse],
      denied: ["persistentvolumes"],
      findings: onDb("inUse"),
      causes: ["volume-unattached Pod/db-6d5f7-x2k9p", "pod-down Pod/db-6d5f7-x2k9p"],
    },
    {
      name: "a disk that the pod names itself",
      objects: [
        node("node1"),
        waitingUser(20, {
          spec: { volumes: [{ name: "pv-data", awsElasticBlockStore: { volumeID: "vol-1" } }] },
        }),
        inUse,
      ],
      findings: onDb("inUse"),
    },
    {
      name: "Azure's words for another zone",
      objects: [...disk, failing("Disk d cannot be attached to the VM because it is not in zone '1'."), pod],
      findings: onDb("otherZone"),
    },
    {
      name: "no attacher, with no events",
      objects: [...disk, asked({ finalizers: [] }), pod],
      denied: ["events"],
      findings: onDb("noAttacher"),
      causes: ["volume-unattached Pod/db-6d5f7-x2k9p", "pod-down Pod/db-6d5f7-x2k9p"],
    },
    {
      name: "no CSIDriver either",
      objects: [claim(), volume(), node("node1"), asked({ finalizers: [] }), pod],
      findings: onDb("undeclaredDriver"),
    },
    {
      name: "an attacher that does not finish",
      objects: [...disk, asked(), pod],
      findings: onDb("noAnswer"),
    },
    ...Object.entries({
      notRegistered: "CSINode node1 does not contain driver disk.csi.example.com",
      tooManyDisks: "The maximum number of data disks allowed to be attached to a VM of this size is 4.",
      otherZone: "InvalidVolume.ZoneMismatch: The volume is not in the same availability zone as instance",
      inUse: "VolumeInUse: vol-1 is already attached to an instance",
      denied: "UnauthorizedOperation: You are not authorized to perform this operation.",
      notFound: "rpc error: code = NotFound desc = volume not found",
      refused: "rpc error: code = Internal desc = pool is offline",
    }).map(([variant, message]) => ({
      name: message,
      objects: [...disk, failing(message), pod],
      findings: onDb(variant),
      verify: shows(message),
    })),
    {
      name: "no relationship, as the record is gone",
      objects: [...disk, pod, refusal],
      findings: onDb("recordLost"),
    },
    {
      name: "no relationship, though the record is there",
      objects: [...disk, attachment("node1"), pod, refusal],
      findings: onDb("notAuthorized"),
    },
    { name: "no record, and no word", objects: [...disk, pod], findings: onDb("neverAsked") },
    {
      name: "an earlier detach",
      objects: [...disk, attachment("node1", { metadata: { deletionTimestamp: minutesAgo(30) } }), pod],
      findings: onDb("stillDetaching"),
    },
    {
      name: "an in-tree disk",
      objects: [
        ...inTree,
        warningOn(
          pod,
          "FailedAttachVolume",
          'AttachVolume.Attach failed for volume "pv-data" : InvalidVolume.NotFound',
        ),
      ],
      findings: onDb("notFound"),
    },
  ],
  unknown: [
    {
      name: "attachments may not be listed",
      objects: [...disk, pod],
      denied: ["volumeattachments.storage.k8s.io"],
      because: "volumeattachments.storage.k8s.io",
    },
    {
      name: "nodes may not be listed",
      objects: [...disk, asked(), pod],
      denied: ["nodes"],
      because: "nodes",
    },
    { name: "an in-tree disk, with no events", objects: inTree, denied: ["events"], because: "inTreeUnread" },
    { name: "a paste about a volume that is not here", paste: REFUSAL, because: "pasteUnplaced" },
  ],
});
