// Nodes with no kubelet, and disks with no driver, for the real attach/detach controller to work on.
import { join } from "node:path";
import { deployment, namespaceNamed } from "@/e2e/lab/objects";
import { RELEASES } from "@/e2e/lab/releases";
import type { Lab } from "@/e2e/lab/scenario";
import { shellQuote } from "@/lib/knowledge/placeholders";
import { kinds } from "@/lib/snapshot";
import { bindClaim } from "./scenario-volumes";
import { CONTROLLER_ATTACHES } from "./storage-needs";

/** kubectl insists on these in a Node's `nodeInfo`. */
const UNREPORTED = [
  "architecture",
  "bootID",
  "containerRuntimeVersion",
  "kernelVersion",
  "kubeProxyVersion",
  "machineID",
  "operatingSystem",
  "osImage",
  "systemUUID",
];

function driverOf(pool: string): string {
  return `${pool}.csi.example.com`;
}

/** A namespace and nodes named after the pool: `<pool>-1` and so on. The first runs the driver's controller. */
export async function startPool(lab: Lab, pool: string, size: number, controllers: number): Promise<void> {
  const names = Array.from({ length: size }, (_, index) => `${pool}-${index + 1}`);
  await lab.waitFor("the namespace for heartbeats", () => lab.get(kinds.Namespace, "kube-node-lease"));
  await lab.apply(
    namespaceNamed(pool),
    {
      apiVersion: "storage.k8s.io/v1",
      kind: "CSIDriver",
      metadata: { name: driverOf(pool) },
      spec: { attachRequired: true },
    },
    ...names.flatMap((name) => nodeObjects(name, pool, RELEASES[lab.version])),
    deployment(pool, "csi-controller", { replicas: controllers, pod: onNode(`${pool}-1`) }),
  );
  const program = [process.execPath, "--import=tsx", join(import.meta.dirname, "scenario-stand-ins.ts")];
  const command = [...program, lab.kubeconfig, pool, driverOf(pool)].map(shellQuote).join(" ");
  await lab.startUnit(`${pool}-stand-ins`, `cd ${shellQuote(import.meta.dirname)} && exec ${command}`);
}

export function bindDisk(lab: Lab, pool: string, claim: string): Promise<void> {
  return bindClaim(lab, pool, claim, { csi: { driver: driverOf(pool), volumeHandle: `vol-${claim}` } });
}

export function onNode(name: string): { nodeSelector: Record<string, string> } {
  return { nodeSelector: { "kubernetes.io/hostname": name } };
}

function nodeObjects(name: string, pool: string, version: string): object[] {
  const now = new Date().toISOString();
  const room = { cpu: "4", memory: "16Gi", pods: "110" };
  return [
    {
      apiVersion: "v1",
      kind: "Node",
      metadata: {
        name,
        labels: { pool, power: "on", "kubernetes.io/hostname": name },
        annotations: { [CONTROLLER_ATTACHES]: "true" },
      },
      status: {
        capacity: room,
        allocatable: room,
        nodeInfo: {
          ...Object.fromEntries(UNREPORTED.map((field) => [field, ""])),
          kubeletVersion: `v${version}`,
        },
        conditions: [
          {
            type: "Ready",
            status: "True",
            reason: "KubeletReady",
            lastHeartbeatTime: now,
            lastTransitionTime: now,
          },
        ],
      },
    },
    {
      apiVersion: "storage.k8s.io/v1",
      kind: "CSINode",
      metadata: { name },
      spec: { drivers: [{ name: driverOf(pool), nodeID: name }] },
    },
    {
      apiVersion: "coordination.k8s.io/v1",
      kind: "Lease",
      metadata: { namespace: "kube-node-lease", name },
      // The controller sees no renewal of a lease that began without a time.
      spec: { holderIdentity: name, leaseDurationSeconds: 40, renewTime: now.replace("Z", "000Z") },
    },
  ];
}
