import type { Case } from "@/lib/diagnosis/check";
import { defineMessages } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { remembering } from "@/lib/remembering";
import { kinds } from "@/lib/snapshot/kinds";
import { type Need, need } from "@/lib/snapshot/needs";
import type { Access, CaseAccess, MissingAccess } from "./access";
import type { Action, ApiClient } from "./api-client";
import { connect, type Connected } from "./connect";
import type { Connection } from "./connection";
import { withDeadline } from "./deadline";
import { Fault, onlyFault } from "./faults";
import { identify, type Identity } from "./identify";
import { readPage } from "./list";
import { explainMissingNamespace, namespaceExists } from "./missing-namespaces";
import { parseScope } from "./namespace-names";
import { type Permission, permissionsOf, POD_LOGS } from "./permissions";
import { logPath } from "./read-logs";
import { getMetrics } from "./read-metrics";

const say = defineMessages("probe", {
  slow: {
    en: "The API server answered, but too slowly to finish testing the connection. Try again.",
    "zh-Hans": "API Server 有响应，但速度太慢，未能完成连接测试。请重试。",
  },
});

const DEADLINE_MS = 15_000;

/** A sample of what an admin, an editor or a deployer may do. */
const WRITES: Action[] = [
  { verb: "create", group: "", resource: "pods" },
  { verb: "delete", group: "", resource: "pods" },
  { verb: "create", group: "", resource: "pods", subresource: "exec" },
  { verb: "update", group: "", resource: "secrets" },
  { verb: "patch", group: "apps", resource: "deployments" },
  { verb: "create", group: "rbac.authorization.k8s.io", resource: "rolebindings" },
];

type Allows = (permission: Permission, namespace?: string) => Promise<boolean>;

/** Tests a connection, and finds which cases it can run. */
export async function probeCluster(
  connection: Connection,
  cases: readonly Pick<Case, "check">[],
  options: { namespaces?: readonly string[]; deadlineMs?: number } = {},
): Promise<Access> {
  const given = parseScope(options.namespaces);
  // A plugin needs the client. Loading it takes seconds on a busy machine, which is no fault of the cluster.
  if (connection.type === "local") await import(/* turbopackIgnore: true */ "@kubernetes/client-node");
  const deadline = { milliseconds: options.deadlineMs ?? DEADLINE_MS, reason: new Fault(say.slow()) };
  return withDeadline(deadline, async (signal) => {
    const connected = await connect(connection, signal).catch((error: unknown) => {
      throw onlyFault(error);
    });
    const { client, server, serverVersion } = connected;
    const answers = remembering<Promise<boolean>>(Infinity);
    const allows: Allows = (permission, namespace) =>
      answers([permission.resource, permission.kind?.kind, namespace].join(" "), () =>
        attempt(connected, permission, namespace),
      );
    await Promise.all(given?.map((namespace) => refuseMissing(client, namespace)) ?? []);
    const namespaces = given ?? (await ownScope(client, allows));
    const { role, ...identity } = await identify(connected);
    const access = await Promise.all(cases.map(({ check }) => accessOf(check, role, namespaces, allows)));
    return {
      server,
      serverVersion,
      namespaces,
      canWrite: await canWrite(client, namespaces),
      cases: access,
      ...identity,
    };
  });
}

async function refuseMissing(client: ApiClient, namespace: string): Promise<void> {
  if ((await namespaceExists(client, namespace)) === false) throw invalid(explainMissingNamespace(namespace));
}

async function ownScope(client: ApiClient, allows: Allows): Promise<string[] | undefined> {
  const listsPods = async (namespace?: string): Promise<boolean> =>
    (await Promise.all(permissionsOf(need(kinds.Pod)).map((each) => allows(each, namespace)))).every(Boolean);
  if (await listsPods()) return undefined;
  const allowed = await Promise.all(client.ownNamespaces.map(listsPods));
  const own = client.ownNamespaces.filter((_, index) => allowed[index]);
  return own.length > 0 ? own : undefined;
}

/** A cluster lacks nothing by hiding the lists of a side that it is not on. */
function narrowedTo(role: Identity["role"], need: Need): Need {
  if (need.type !== "rancher") return need;
  if (role === "none") return { ...need, local: {}, downstream: {} };
  return role === "downstream" ? { ...need, local: {} } : need;
}

async function accessOf(
  check: Case["check"],
  role: Identity["role"],
  scope: string[] | undefined,
  allows: Allows,
): Promise<CaseAccess> {
  const asked = Object.values(check.needs)
    .flatMap((each) => permissionsOf(narrowedTo(role, each)))
    .flatMap((permission) => {
      const places = permission.namespace
        ? [permission.namespace]
        : permission.namespaced
          ? scope
          : undefined;
      return (places ?? [undefined]).map((namespace) => ({ permission, namespace }));
    });
  const answers = await Promise.all(asked.map(({ permission, namespace }) => allows(permission, namespace)));
  const missing = new Map<string, MissingAccess>();
  for (const { permission, namespace } of asked.filter((_, index) => !answers[index])) {
    const { resource, grant, optional } = permission;
    const key = [resource, namespace, grant].join(" ");
    if (missing.get(key)?.optional !== false) missing.set(key, { resource, namespace, grant, optional });
  }
  const isBlocked = [...missing.values()].some(({ grant, optional }) => !grant && !optional);
  const can = isBlocked ? "no" : missing.size > 0 ? "partly" : "fully";
  return { case: check.slug, can, missing: [...missing.values()] };
}

/** Tries the read itself, since proxies and some authorizers answer an access review wrongly. */
async function attempt(
  { client, discovery }: Connected,
  permission: Permission,
  namespace?: string,
): Promise<boolean> {
  const { kind, verb, group, resource } = permission;
  if (!kind) return givesMetrics(client);
  const isLog = resource === POD_LOGS;
  try {
    if (isLog) {
      // No pod can have this name, so the answer is 403 or 404. Nor does the namespace exist, when all are meant.
      await client.get(logPath({ namespace: namespace ?? "casebook-any-namespace", name: "casebook_probe" }));
    } else if (permission.team) {
      const served = await discovery.find(kind);
      const place = served?.kind.namespaced ? namespace : undefined;
      if (served) await readPage(client, { ...served, namespace: place, metadataOnly: true }, { limit: 1 });
    } else {
      const root = await discovery.locate(kind);
      if (root) await readPage(client, { root, kind, namespace, metadataOnly: true }, { limit: 1 });
    }
    return true;
  } catch (error) {
    const { status } = onlyFault(error);
    if (status === 403) return false;
    if (status === 404 && isLog) return true;
    // A team's check must not keep a cluster from being registered.
    if (permission.team) return false;
    if (status === undefined || status === 401) throw error;
    // One API that is down should not keep the cluster from being registered.
    const action = { verb, group, resource: kind.plural, subresource: isLog ? "log" : undefined, namespace };
    return client.mayI(action).catch(() => {
      throw error;
    });
  }
}

/** Some managed clusters and proxies do not serve them at all, which must not keep a cluster from being registered. */
async function givesMetrics(client: ApiClient): Promise<boolean> {
  try {
    await getMetrics(client, 1);
    return true;
  } catch (error) {
    onlyFault(error);
    return false;
  }
}

async function canWrite(client: ApiClient, scope: readonly string[] | undefined): Promise<boolean> {
  // A right that spans the cluster holds in any one namespace too.
  const namespace = scope?.[0] ?? client.ownNamespaces[0];
  const answers = await Promise.allSettled(WRITES.map((action) => client.mayI({ ...action, namespace })));
  return answers.some((answer) => answer.status === "fulfilled" && answer.value);
}
