// Fills a lab's API server with the bundled recording: a real cluster on which most cases were planted.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shellQuote } from "@/lib/knowledge/placeholders";
import type { CustomRead } from "@/lib/snapshot/custom-resources";
import { type Kind, kinds, resourceName } from "@/lib/snapshot/kinds";
import type { KubeObject } from "@/lib/snapshot/objects";
import type { LogTail } from "@/lib/snapshot/snapshot";
import type { RunningLab } from "../lab/start-lab";

const RECORDING = join(import.meta.dirname, "../../recording");
/** etcd's limit. */
const MOST_WRITES_AT_ONCE = 128;
/** The API server keeps the first two itself, and the third are made through it. */
const NOT_RESTORED = ["apiservices", "leases", "customresourcedefinitions"];
const FOLDERS: Partial<Record<string, string>> = {
  nodes: "minions",
  services: "services/specs",
  endpoints: "services/endpoints",
  ingresses: "ingress",
};

export interface Recorded {
  takenAt: string;
  logs: LogTail[];
  customResources: CustomRead[];
}

type Stored = [Kind, KubeObject[]];

/** Writes straight into the lab's etcd, as restoring a backup does, since the API would reset uids, times and status. */
export async function restoreRecording(lab: RunningLab): Promise<Recorded> {
  const recorded = await read<Recorded>("recording");
  const files = await readdir(RECORDING);
  const listed = Object.values<Kind>(kinds).filter(
    ({ plural, group }) =>
      files.includes(`${plural}.json`) && !NOT_RESTORED.includes(plural) && !group.endsWith(".cattle.io"),
  );
  const stored = [
    ...(await Promise.all(
      listed.map(async (kind): Promise<Stored> => [
        kind,
        (await read<{ items: KubeObject[] }>(kind.plural)).items,
      ]),
    )),
    ...recorded.customResources.flatMap(customKindOf),
  ];

  const puts = stored.flatMap(([kind, objects]) => objects.flatMap((object) => putOf(kind, object)));
  for (let start = 0; start < puts.length; start += MOST_WRITES_AT_ONCE) {
    const file = join(lab.folder, "transaction.json");
    await writeFile(file, JSON.stringify({ success: puts.slice(start, start + MOST_WRITES_AT_ONCE) }));
    await lab.onNode(
      `curl -fsS -o /dev/null --data-binary @${shellQuote(file)} http://127.0.0.1:2379/v3/kv/txn`,
    );
  }
  const custom = stored.map(([kind]) => kind).filter(isCustom);
  await lab.apply(...custom.map(definitionOf));
  for (const { group, version, plural } of custom) {
    const path = `/apis/${group}/${version}/${plural}`;
    await lab.waitFor(path, () => lab.kubectl("get", "--raw", path));
  }
  return recorded;
}

async function read<T>(name: string): Promise<T> {
  return JSON.parse(await readFile(join(RECORDING, `${name}.json`), "utf8")) as T;
}

function isCustom({ group }: Kind): boolean {
  return group === kinds.Gateway.group || (group.includes(".") && !group.endsWith(".k8s.io"));
}

function customKindOf({ resource, objects }: CustomRead): Stored[] {
  const [first] = objects;
  if (!first) return [];
  const [group = "", version = ""] = first.apiVersion.split("/");
  const plural = resource.slice(0, resource.indexOf("."));
  return [
    [{ kind: first.kind, group, version, plural, namespaced: Boolean(first.metadata.namespace) }, objects],
  ];
}

function putOf(kind: Kind, object: KubeObject): object[] {
  const { namespace, name } = object.metadata;
  if (namespace === "default" && name === "kubernetes") return [];
  const { group, version, plural } = kind;
  const folder = isCustom(kind) ? `${group}/${plural}` : (FOLDERS[plural] ?? plural);
  const key = ["/registry", folder, namespace, name].filter(Boolean).join("/");
  const whole = {
    ...object,
    apiVersion: group ? `${group}/${version}` : version,
    metadata: { ...object.metadata, resourceVersion: undefined },
  };
  // A bundle was trimmed to its dates, and the API server must not dial the node that was recorded.
  const leftOut = kind === kinds.Node ? "addresses" : "caBundle";
  const value = JSON.stringify(whole, (field, inner: unknown) => (field === leftOut ? undefined : inner));
  return [{ requestPut: { key: btoa(key), value: Buffer.from(value).toString("base64") } }];
}

function definitionOf(kind: Kind): object {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: {
      name: resourceName(kind),
      annotations: { "api-approved.kubernetes.io": "unapproved, for a test" },
    },
    spec: {
      group: kind.group,
      scope: kind.namespaced ? "Namespaced" : "Cluster",
      names: { kind: kind.kind, plural: kind.plural },
      versions: [{ name: kind.version, served: true, storage: true, schema, subresources: { status: {} } }],
    },
  };
}
