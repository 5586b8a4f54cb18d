import { expect } from "vitest";
import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import { type Parts, warningOn } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import { claim, flagged, storageClass, user, volume } from "../fixtures";
import check from "./check";

const pending = (spec?: object, metadata?: object): RawObject =>
  claim({ metadata, spec: { volumeName: undefined, ...spec }, status: { phase: "Pending" } });
const waiter = ({ metadata, spec }: Parts = {}): RawObject =>
  user({ metadata, spec: { nodeName: undefined, ...spec }, status: { phase: "Pending" } });
const free = (spec?: object): RawObject =>
  volume({ spec: { claimRef: undefined, ...spec }, status: { phase: "Available" } });
const delayed = storageClass("fast", { volumeBindingMode: "WaitForFirstConsumer" });
const local = storageClass("fast", {
  provisioner: "kubernetes.io/no-provisioner",
  volumeBindingMode: "WaitForFirstConsumer",
});
const selected = { annotations: { "volume.kubernetes.io/selected-node": "node1" } };
const failed = (more?: object): RawObject =>
  warningOn(pending(), "ProvisioningFailed", "failed to provision volume: no capacity", more);
const onClaim = (message: string) => flagged("PersistentVolumeClaim/data", message);

testCheck(import.meta.dirname, check, {
  valid: [
    {
      name: "a claim that was handed back to the scheduler long ago",
      objects: [pending(), delayed, waiter(), failed({ lastTimestamp: minutesAgo(40) })],
    },
    { name: "a bound claim, whose class has since gone", objects: [claim(), volume(), user()] },
    { name: "WaitForFirstConsumer with no consumer", objects: [pending(), delayed] },
    {
      name: "a consumer that the scheduler cannot place for reasons of its own",
      objects: [pending(), delayed, waiter()],
    },
    {
      name: "a local volume that fits, and waits for the scheduler",
      objects: [pending(), local, free(), waiter()],
    },
    {
      name: "an old claim whose first pod has only just come",
      objects: [pending({}, selected), delayed, waiter({ metadata: { creationTimestamp: minutesAgo(1) } })],
    },
    {
      name: "a claim that is being provisioned",
      objects: [pending({}, { creationTimestamp: minutesAgo(3) }), storageClass()],
    },
    {
      name: "a class that has just been created",
      objects: [
        pending(),
        storageClass("fast", { metadata: { creationTimestamp: minutesAgo(3) } }),
        warningOn(pending(), "ProvisioningFailed", 'storageclass.storage.k8s.io "fast" not found'),
      ],
    },
    { name: "a finished pod whose claim is gone", objects: [user({ status: { phase: "Succeeded" } })] },
    {
      name: "a pasted line about a claim that is now bound",
      objects: [claim()],
      paste: 'persistentvolumeclaim "data" not found',
    },
  ],
  invalid: [
    {
      name: "a failure among objects with no times",
      objects: [
        pending({}, { creationTimestamp: undefined }),
        storageClass("fast", { metadata: { creationTimestamp: undefined } }),
        failed(),
      ],
      findings: onClaim("provisioningFailed"),
    },
    {
      name: "a provisioner that keeps handing the claim back to the scheduler",
      objects: [pending(), delayed, waiter(), failed()],
      findings: onClaim("provisioningFailed"),
    },
    {
      name: "a failure, where classes may not be listed",
      objects: [pending(), failed()],
      denied: ["storageclasses.storage.k8s.io"],
      findings: onClaim("failsUnread"),
    },
    {
      name: "a misspelt class",
      objects: [pending({ storageClassName: "fastt" }), storageClass(), waiter()],
      findings: onClaim("noSuchClass"),
      causes: ["claim-unbound PersistentVolumeClaim/data", "pod-down Pod/db-6d5f7-x2k9p"],
      verify: shows("may be misspelt"),
    },
    {
      name: "a class that is named in the old annotation",
      objects: [
        pending({}, { annotations: { "volume.beta.kubernetes.io/storage-class": "gp2" } }),
        storageClass(),
      ],
      findings: onClaim("noSuchClass"),
      verify: ({ findings }) => {
        expect(findings[0]?.severity).toBe("warning");
      },
    },
    {
      name: "no default",
      objects: [pending({ storageClassName: undefined }), storageClass()],
      findings: onClaim("noDefault"),
    },
    {
      name: "a default that came later",
      objects: [
        pending({ storageClassName: undefined }),
        storageClass("fast", {
          metadata: { annotations: { "storageclass.beta.kubernetes.io/is-default-class": "true" } },
        }),
      ],
      findings: onClaim("beforeDefault"),
    },
    { name: "no provisioner", objects: [pending(), storageClass()], findings: onClaim("noProvisioner") },
    {
      name: "no provisioner, once a node is chosen",
      objects: [pending({}, selected), delayed, waiter()],
      findings: onClaim("noProvisioner"),
    },
    {
      name: "events may not be read",
      objects: [pending(), storageClass()],
      denied: ["events"],
      findings: onClaim("unprovisioned"),
    },
    {
      name: "a provisioner that fails",
      objects: [
        pending(),
        storageClass(),
        warningOn(pending(), "ProvisioningFailed", "failed to provision volume: quota exceeded"),
      ],
      findings: onClaim("provisioningFailed"),
    },
    {
      name: "a restore, which may only be slow",
      objects: [pending({ dataSource: { kind: "VolumeSnapshot" } }), storageClass()],
      findings: [{ status: "at-risk", object: "PersistentVolumeClaim/data", message: "stillCopying" }],
    },
    {
      name: "a hand-made volume that is too small, under a class that need not exist",
      objects: [pending(), free({ capacity: { storage: "10G" } })],
      findings: onClaim("noMatchingVolume"),
      verify: shows("and the claim asks for"),
    },
    {
      name: "a local volume without the access mode",
      objects: [pending({ accessModes: ["ReadWriteMany"] }), local, free(), waiter()],
      findings: onClaim("noMatchingVolume"),
      verify: shows("does not offer"),
    },
    {
      name: "the released volume of an earlier claim of this name",
      objects: [
        pending({ volumeName: "pv-data" }, { uid: "new" }),
        volume({ status: { phase: "Released" } }),
      ],
      findings: onClaim("namedVolumeUnfit"),
      verify: shows("reuse-volume"),
    },
    {
      name: "another claim's released volume, whose data is not offered",
      objects: [
        pending(),
        volume({ spec: { claimRef: { namespace: "hr", name: "data" } }, status: { phase: "Released" } }),
      ],
      findings: onClaim("noMatchingVolume"),
      verify: hides("reuse-volume"),
    },
    {
      name: "a volume that fits and is not bound",
      objects: [pending(), free()],
      findings: onClaim("binderIdle"),
    },
    { name: "a lost claim", objects: [claim({ status: { phase: "Lost" } })], findings: onClaim("lost") },
    {
      name: "a pod that bypasses the scheduler",
      objects: [pending(), delayed, waiter({ spec: { nodeName: "node1" } })],
      findings: onClaim("schedulerBypassed"),
    },
    {
      name: "no such claim",
      objects: [waiter()],
      findings: [{ status: "affected", object: "Deployment/db", message: "noSuchClaim" }],
      causes: ["claim-unbound PersistentVolumeClaim/data", "pod-down Pod/db-6d5f7-x2k9p"],
    },
  ],
  unknown: [
    {
      name: "claims may not be listed",
      objects: [waiter()],
      denied: ["persistentvolumeclaims"],
      because: "persistentvolumeclaims",
    },
    {
      name: "classes may not be listed",
      objects: [pending()],
      denied: ["storageclasses.storage.k8s.io"],
      because: "storageclasses.storage.k8s.io",
    },
    {
      name: "volumes may not be listed",
      objects: [pending(), local, waiter()],
      denied: ["persistentvolumes"],
      because: "persistentvolumes",
    },
    {
      name: "a paste about a claim that is not here",
      paste: 'persistentvolumeclaim "other" not found',
      because: "pasteUnplaced",
    },
  ],
});
