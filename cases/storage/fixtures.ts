import { minutesAgo, type RawObject } from "@/lib/testing/check-tester";
import { condition, NAMESPACE, objectOf, type Parts, podOf } from "@/lib/testing/objects";
import { CONTROLLER_ATTACHES } from "./storage-needs";

export const DRIVER = "disk.csi.example.com";

/** The claim `data`, bound to the volume `pv-data`. */
export function claim({ metadata, spec, status }: Parts = {}): RawObject {
  return objectOf("PersistentVolumeClaim", "data", {
    metadata: { finalizers: ["kubernetes.io/pvc-protection"], ...metadata },
    spec: {
      accessModes: ["ReadWriteOnce"],
      resources: { requests: { storage: "10Gi" } },
      storageClassName: "fast",
      volumeName: "pv-data",
      ...spec,
    },
    status: { phase: "Bound", capacity: { storage: "10Gi" }, ...status },
  });
}

export function volume({ metadata, spec, status }: Parts = {}): RawObject {
  return objectOf("PersistentVolume", "pv-data", {
    metadata: { finalizers: ["kubernetes.io/pv-protection"], ...metadata },
    spec: {
      accessModes: ["ReadWriteOnce"],
      capacity: { storage: "10Gi" },
      claimRef: { namespace: NAMESPACE, name: "data", uid: "uid-PersistentVolumeClaim-data" },
      csi: { driver: DRIVER, volumeHandle: "vol-1" },
      persistentVolumeReclaimPolicy: "Delete",
      storageClassName: "fast",
      ...spec,
    },
    status: { phase: "Bound", ...status },
  });
}

export function storageClass(name = "fast", more: Parts & Record<string, unknown> = {}): RawObject {
  return objectOf("StorageClass", name, { provisioner: DRIVER, volumeBindingMode: "Immediate", ...more });
}

export function driver(attachRequired: boolean): RawObject {
  return objectOf("CSIDriver", DRIVER, { spec: { attachRequired } });
}

export function node(name: string, ready = "True"): RawObject {
  return objectOf("Node", name, {
    metadata: { annotations: { [CONTROLLER_ATTACHES]: "true" } },
    status: { conditions: [condition("Ready", ready)] },
  });
}

export function attachment(nodeName: string, { metadata, status }: Parts = {}): RawObject {
  return objectOf("VolumeAttachment", `csi-${nodeName}`, {
    metadata: { finalizers: ["external-attacher/disk-csi-example-com"], ...metadata },
    spec: { attacher: DRIVER, nodeName, source: { persistentVolumeName: "pv-data" } },
    status: { attached: true, ...status },
  });
}

/** A ready pod of the Deployment `db`, which mounts the claim `data`. */
export function user({ spec, ...parts }: Parts = {}, suffix?: string): RawObject {
  const volumes = [{ name: "store", persistentVolumeClaim: { claimName: "data" } }];
  return podOf("db", { ...parts, spec: { volumes, ...spec } }, suffix);
}

/** The same pod, in `ContainerCreating` for some minutes. */
export function waitingUser(minutes = 20, { metadata, spec, status }: Parts = {}): RawObject {
  return user({
    metadata: { creationTimestamp: minutesAgo(minutes), ...metadata },
    spec,
    status: {
      phase: "Pending",
      conditions: [condition("PodScheduled", "True", minutes)],
      containerStatuses: [{ name: "app", state: { waiting: { reason: "ContainerCreating" } } }],
      ...status,
    },
  });
}

/** A row's one finding, which is `affected`. */
export function flagged(
  object: string,
  message: string,
): { status: "affected"; object: string; message: string }[] {
  return [{ status: "affected", object, message }];
}
