import { type Kind, kinds } from "@/lib/snapshot/kinds";
import { type AdminClient, pathOf } from "./admin-client";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; annotations?: Record<string, string> };
}

/**
 * Creates objects in turn, as `kubectl apply` would, without the cost of starting it. It stops at the first
 * that exists, is refused or is of a rare kind, and gives the rest, for kubectl to apply or to fail on.
 */
export async function createWhileNew(client: AdminClient, objects: readonly object[]): Promise<object[]> {
  for (const [index, object] of objects.entries()) {
    if (!(await create(client, object as Manifest))) return objects.slice(index);
  }
  return [];
}

async function create(client: AdminClient, object: Manifest): Promise<boolean> {
  const [version = "", group = ""] = object.apiVersion.split("/").reverse();
  const kind = Object.values<Kind>(kinds).find((each) => each.kind === object.kind && each.group === group);
  if (!kind) return false;
  const { metadata } = object;
  const annotations = { ...metadata.annotations, [LAST_APPLIED]: `${JSON.stringify(object)}\n` };
  const path = `${pathOf({ ...kind, version }, metadata.namespace ?? "default")}?fieldManager=kubectl-client-side-apply`;
  return client.request("POST", path, { ...object, metadata: { ...metadata, annotations } }).then(
    () => true,
    () => false,
  );
}
