// The claims and volumes that the storage scenarios are made of.
import assert from "node:assert/strict";
import type { PodParts } from "@/e2e/lab/objects";
import type { Lab, Trial } from "@/e2e/lab/scenario";
import { kinds } from "@/lib/snapshot";
import type { Kind } from "@/lib/snapshot/kinds";
import type { KubeObject } from "@/lib/snapshot/objects";
import { until } from "../workloads/scenario-until";

export function claimNamed(namespace: string, name: string, spec?: object): object {
  return {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { namespace, name },
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } }, ...spec },
  };
}

export function volumeNamed(name: string, spec: object): object {
  return {
    apiVersion: "v1",
    kind: "PersistentVolume",
    metadata: { name },
    spec: { accessModes: ["ReadWriteOnce"], capacity: { storage: "1Gi" }, ...spec },
  };
}

/** A folder on the node, which lasts as long as the lab. */
export function folderOnNode(name: string): { hostPath: { path: string; type: string } } {
  return { hostPath: { path: `/var/lib/volumes/${name}`, type: "DirectoryOrCreate" } };
}

/** Its volume is named `<namespace>-<name>`. Each waits for the one before, which spares the controller's slow retries. */
export async function bindClaim(lab: Lab, namespace: string, name: string, source: object): Promise<void> {
  const volumeName = `${namespace}-${name}`;
  await lab.apply(volumeNamed(volumeName, source));
  await waitForPhase(lab, namespace, `pv/${volumeName}`, "Available");
  await lab.apply(claimNamed(namespace, name, { volumeName, storageClassName: "" }));
  await waitForPhase(lab, namespace, `pvc/${name}`, "Bound");
}

/** `object` is `pv/<name>` or `pvc/<name>`. */
export function waitForPhase(lab: Lab, namespace: string, object: string, phase: string): Promise<void> {
  const [type, name = ""] = object.split("/");
  const kind: Kind<KubeObject & { status?: { phase?: string } }> =
    type === "pv" ? kinds.PersistentVolume : kinds.PersistentVolumeClaim;
  return until(lab, kind, { namespace, name }, ({ status }) => status?.phase, phase);
}

/** Gives the event's line, as kubectl prints it. */
export async function waitForEvent(lab: Lab, namespace: string, words: string): Promise<string> {
  return lab.waitFor(`an event that says "${words}"`, async () => {
    const isThere = (await lab.list(kinds.Event, namespace)).some(({ message }) => message?.includes(words));
    return (
      isThere &&
      (await lab.kubectl("-n", namespace, "get", "events")).split("\n").find((line) => line.includes(words))
    );
  });
}

/** Mounts a volume at `/data`. A string is the name of a claim. */
export function mounting(source: string | object, { container, pod }: PodParts = {}): PodParts {
  const volume = typeof source === "string" ? { persistentVolumeClaim: { claimName: source } } : source;
  return {
    container: { volumeMounts: [{ name: "data", mountPath: "/data" }], ...container },
    pod: { volumes: [{ name: "data", ...volume }], ...pod },
  };
}

/** Asserts that a signature matches a real line, and that a finding quotes it. */
export async function assertQuoted(trial: Trial, paste: string): Promise<void> {
  const { findings } = await trial.check({ paste });
  assert.ok(
    findings.some(({ evidence }) => evidence.some(({ type }) => type === "pasted")),
    `A finding quotes: ${paste}`,
  );
}
