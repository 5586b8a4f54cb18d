import { mkdtemp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseAllDocuments } from "yaml";
import { needsOfFullRun } from "@/lib/diagnosis/surroundings";
import { shellQuote } from "@/lib/knowledge/placeholders";
import { type Grant, GRANTS } from "@/lib/snapshot/grants";
import { kinds } from "@/lib/snapshot/kinds";
import { type Need, objectsNeeds } from "@/lib/snapshot/needs";
import type { KubeObject } from "@/lib/snapshot/objects";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { connectionFromKubeconfig } from "@/lib/sources/kubernetes/kubeconfig";
import { kubeconfigScript, rbacManifest, READER } from "@/lib/sources/kubernetes/rbac";
import { readCluster } from "@/lib/sources/kubernetes/read-cluster";
import { TOKEN_SECRET } from "@/lib/sources/kubernetes/reader-account";
import { pathOf } from "./admin-client";
import { writesAmong } from "./audit";
import { loadChecks } from "./case-folders";
import type { RunningLab } from "./start-lab";

export const READER_USER = `system:serviceaccount:${READER.namespace}:${READER.name}`;

export interface ReaderOptions {
  /** By default, those of every built-in case. */
  needs?: readonly Need[];
  /** By default, all of them, but for one whose namespace does not exist yet: its Role could not be created. */
  grants?: readonly Grant[];
  namespaces?: readonly string[];
}

export interface ReaderKubeconfig {
  file: string;
  text: string;
}

/**
 * Applies the product's RBAC manifest and runs its commands for a kubeconfig, as an admin would.
 * A lab has one reader: a second call replaces its rights, for the first kubeconfig too.
 */
export async function readerKubeconfig(
  lab: RunningLab,
  options: ReaderOptions = {},
): Promise<ReaderKubeconfig> {
  const { namespaces } = options;
  await grantReader(lab, options);
  const folder = await mkdtemp(join(lab.folder, "reader-"));
  if (lab.parts === "api") await fillToken(lab);
  await lab.shell(`cd ${shellQuote(folder)}\n${kubeconfigScript({ namespaces })}`);
  const file = join(folder, "casebook.kubeconfig");
  return { file, text: await readFile(file, "utf8") };
}

/** Replaces the reader's rights with those of the product's manifest. */
export async function grantReader(lab: RunningLab, options: ReaderOptions = {}): Promise<void> {
  const {
    needs = needsOfFullRun(await loadChecks()),
    grants = await grantsThatApply(lab, needs),
    namespaces,
  } = options;
  const documents = parseAllDocuments(rbacManifest(needs, { namespaces, grants }));
  const objects = documents.map((document) => document.toJS() as KubeObject);
  // In this order, a cluster that refuses writes leaves the reader with the rights that it had.
  await lab.apply(...objects);
  await unbindReader(lab, objects);
}

export function readAs({ text }: ReaderKubeconfig, needs: readonly Need[]): Promise<Snapshot> {
  return readCluster(connectionFromKubeconfig(text), needs, { name: "lab" });
}

/** Throws unless the audit log shows that the reader made requests, and that none of them was a write. */
export async function assertReaderOnlyRead(lab: RunningLab, { mayBeIdle = false } = {}): Promise<void> {
  const requests = await lab.requestsBy(READER_USER);
  if (!mayBeIdle && requests.length === 0)
    throw new Error(`The audit log has no request by ${READER_USER}, so it proves nothing.`);
  const writes = writesAmong(requests).map(({ verb, requestURI }) => `${verb} ${requestURI}`);
  if (writes.length > 0) throw new Error(`${READER_USER} did more than read:\n${writes.join("\n")}`);
}

/** Does the token controller's job, in a lab that has no controllers. */
async function fillToken(lab: RunningLab): Promise<void> {
  const path = `${pathOf(kinds.ServiceAccount, READER.namespace)}/${READER.name}/token`;
  const issued = await lab.request("POST", path, { spec: { expirationSeconds: 86_400 } });
  const { token } = (JSON.parse(issued) as { status: { token: string } }).status;
  await lab.request("PATCH", `${pathOf(kinds.Secret, READER.namespace)}/${TOKEN_SECRET}`, {
    stringData: { token },
  });
}

export async function namespacesOf(lab: RunningLab): Promise<string[]> {
  return (await lab.list(kinds.Namespace)).map(({ metadata }) => metadata.name);
}

async function grantsThatApply(lab: RunningLab, needs: readonly Need[]): Promise<Grant[]> {
  const existing = await namespacesOf(lab);
  const homeless = objectsNeeds(needs).filter(({ namespace }) => namespace && !existing.includes(namespace));
  return GRANTS.filter((grant) => !homeless.some((need) => need.grant === grant));
}

async function unbindReader(lab: RunningLab, butFor: readonly KubeObject[]): Promise<void> {
  for (const kind of [kinds.ClusterRoleBinding, kinds.RoleBinding]) {
    // A scenario may grant more, as an admin would for custom resources.
    for (const { metadata } of await lab.list<KubeObject>(
      kind,
      undefined,
      "app.kubernetes.io/name=casebook",
    )) {
      const { name, namespace } = metadata;
      const isKept = butFor.some(
        (each) =>
          each.kind === kind.kind && each.metadata.name === name && each.metadata.namespace === namespace,
      );
      if (!isKept) await lab.request("DELETE", `${pathOf(kind, namespace)}/${name}`);
    }
  }
}
