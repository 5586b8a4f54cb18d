// A program that stands in for the kubelets of a pool of nodes, and for one CSI driver's external-attacher.
// It only does what those do when they are healthy. The faults come from the real controllers, once it stops.
import { setTimeout } from "node:timers/promises";
import { adminClient, pathOf } from "@/e2e/lab/admin-client";
import type { Pod, VolumeAttachment } from "@/lib/snapshot";
import { kinds } from "@/lib/snapshot/kinds";

const [kubeconfig = "", pool = "", driver = ""] = process.argv.slice(2);
const api = adminClient(kubeconfig);

async function actAsKubelet(node: string, pods: Pod[], attachments: VolumeAttachment[]): Promise<void> {
  const now = new Date().toISOString();
  const lease = `/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/${node}`;
  await api.request("PATCH", lease, { spec: { renewTime: now.replace("Z", "000Z") } });

  for (const { metadata, spec, status } of pods.filter((pod) => pod.spec?.nodeName === node)) {
    const path = `/api/v1/namespaces/${pool}/pods/${metadata.name}`;
    const isAttached = (claim: string): boolean =>
      attachments.some(
        (each) =>
          each.status?.attached &&
          each.spec.nodeName === node &&
          each.spec.source.persistentVolumeName === `${pool}-${claim}`,
      );
    const claims = spec?.volumes?.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []) ?? [];
    if (metadata.deletionTimestamp) await api.request("DELETE", `${path}?gracePeriodSeconds=0`);
    else if (status?.phase === "Pending" && claims.every(isAttached)) {
      const running = { name: "app", ready: true, started: true, state: { running: { startedAt: now } } };
      const conditions = ["PodScheduled", "Initialized", "ContainersReady", "Ready"].map((type) => ({
        type,
        status: "True",
        lastTransitionTime: now,
      }));
      await api.request("PATCH", `${path}/status`, {
        status: { phase: "Running", conditions, containerStatuses: [running] },
      });
    }
  }
}

async function actAsAttacher({ metadata, status }: VolumeAttachment): Promise<void> {
  const path = `${pathOf(kinds.VolumeAttachment)}/${metadata.name}`;
  if (metadata.deletionTimestamp) await api.request("PATCH", path, { metadata: { finalizers: null } });
  else if (!status?.attached) {
    await api.request("PATCH", path, {
      metadata: { finalizers: [`external-attacher/${driver.replaceAll(".", "-")}`] },
    });
    await api.request("PATCH", `${path}/status`, { status: { attached: true } });
  }
}

async function act(): Promise<void> {
  const nodes = await api.list(kinds.Node, undefined, `pool=${pool},power=on`);
  const pods = await api.list(kinds.Pod, pool);
  const attachments = (await api.list(kinds.VolumeAttachment)).filter(({ spec }) => spec.attacher === driver);
  for (const { metadata } of nodes) await actAsKubelet(metadata.name, pods, attachments);

  // A real attacher is a container of the driver's controller pod.
  const isUp = pods.some(
    ({ metadata, status }) => metadata.labels?.app === "csi-controller" && status?.phase === "Running",
  );
  if (isUp) for (const attachment of attachments) await actAsAttacher(attachment);
}

async function main(): Promise<never> {
  for (;;) {
    await act().catch(console.error);
    await setTimeout(2000);
  }
}

void main();
