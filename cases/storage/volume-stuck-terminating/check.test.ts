import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import { hides, shows } from "@/lib/testing/wording";
import { attachment, claim, flagged, user, volume } from "../fixtures";
import check from "./check";

const deleted = (minutes = 30, ...finalizers: string[]): object => ({
  deletionTimestamp: minutesAgo(minutes),
  ...(finalizers.length > 0 && { finalizers }),
});
const going = claim({ metadata: deleted() });
const released = (...finalizers: string[]): RawObject =>
  volume({ metadata: deleted(30, ...finalizers), status: { phase: "Released" } });
const onClaim = (message: string) => flagged("PersistentVolumeClaim/data", message);
const onVolume = (message: string) => flagged("PersistentVolume/pv-data", message);

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a claim in use", objects: [claim(), volume(), user()] },
    {
      name: "a claim that was deleted a moment ago",
      objects: [claim({ metadata: deleted(1) }), volume(), user()],
    },
    {
      name: "a holder whose grace period is still running",
      objects: [going, volume(), user({ metadata: deleted(-20) })],
    },
    { name: "a released volume that nobody deleted", objects: [volume({ status: { phase: "Released" } })] },
  ],
  invalid: [
    {
      name: "a running holder, with the data at stake",
      objects: [going, volume(), user()],
      findings: onClaim("heldByLive"),
      causes: ["lingers PersistentVolumeClaim/data"],
      verify: shows("will be erased", '"retain"', "scale-down"),
    },
    {
      name: "a finished holder, and a new pod that it keeps out",
      objects: [
        going,
        volume({ spec: { persistentVolumeReclaimPolicy: "Retain" } }),
        user({ status: { phase: "Succeeded" } }),
        user({ spec: { nodeName: undefined }, status: { phase: "Pending" } }, "new"),
      ],
      findings: onClaim("heldByFinished"),
      causes: ["lingers PersistentVolumeClaim/data", "pod-down Pod/db-6d5f7-new"],
      verify: shows("The data is kept", "critical"),
    },
    {
      name: "a holder that is stuck itself",
      objects: [going, volume(), user({ metadata: deleted() })],
      findings: onClaim("heldByTerminating"),
      because: ["lingers Pod/db-6d5f7-x2k9p"],
    },
    {
      name: "another finalizer, which is not offered for removal while a pod holds the claim",
      objects: [
        claim({ metadata: deleted(30, "example.com/backup", "kubernetes.io/pvc-protection") }),
        volume(),
        user(),
      ],
      findings: onClaim("heldByLive"),
      verify: hides("release-claim"),
    },
    {
      name: "another finalizer alone",
      objects: [claim({ metadata: deleted(30, "example.com/backup") }), volume()],
      findings: onClaim("heldByFinalizer"),
      verify: shows("release-claim"),
    },
    {
      name: "a snapshot under way",
      objects: [
        claim({ metadata: deleted(30, "snapshot.storage.kubernetes.io/pvc-as-source-protection") }),
        volume(),
      ],
      findings: onClaim("heldBySnapshot"),
    },
    { name: "protection with no pod", objects: [going, volume()], findings: onClaim("controllerIdle") },
    {
      name: "a volume that is still bound",
      objects: [claim(), volume({ metadata: deleted() })],
      findings: onVolume("stillBound"),
      because: ["lingers PersistentVolumeClaim/data"],
    },
    {
      name: "a volume that will not detach",
      objects: [
        released("external-attacher/disk"),
        attachment("node1", { status: { detachError: { message: "device is busy" } } }),
      ],
      findings: onVolume("stillAttached"),
      verify: shows("device is busy"),
    },
    {
      name: "a disk that its provisioner does not delete",
      objects: [released("external-provisioner.volume.kubernetes.io/finalizer")],
      findings: onVolume("diskNotDeleted"),
    },
  ],
  unknown: [
    { name: "pods may not be listed", objects: [going, volume()], denied: ["pods"], because: "pods" },
    {
      name: "attachments may not be listed",
      objects: [released("external-attacher/disk")],
      denied: ["volumeattachments.storage.k8s.io"],
      because: "volumeattachments.storage.k8s.io",
    },
    {
      name: "a paste from elsewhere",
      paste: 'persistentvolumeclaim "other" is being deleted',
      because: "pasteUnplaced",
    },
  ],
});
