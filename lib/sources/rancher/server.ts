import { z } from "zod";
import { defineMessages } from "@/lib/i18n/message";
import { invalid, isProblem } from "@/lib/i18n/problem";
import { ApiClient } from "../kubernetes/api-client";
import { type Connection, connectionFromToken, withProxy } from "../kubernetes/connection";
import { parseServer } from "../kubernetes/connection-fields";
import { withDeadline } from "../kubernetes/deadline";
import { endpointOf } from "../kubernetes/endpoint";
import { explainFault, Fault, onlyFault } from "../kubernetes/faults";
import { readRancherVersion } from "../kubernetes/rancher-proxy";

const say = defineMessages("rancherServer", {
  badUrl: {
    en: "Give the HTTPS address at which you open Rancher, such as `https://rancher.example.com`, with no user name or password in it.",
    "zh-Hans":
      "请填写打开 Rancher 所用的 HTTPS 地址，例如 `https://rancher.example.com`，不要带用户名或密码。",
  },
  notRancher: {
    en: "{host} did not answer as a Rancher server does. Give the address at which you open Rancher, with no sign-in page in front of it.",
    "zh-Hans": "{host} 的响应不像是来自 Rancher。请填写打开 Rancher 所用的地址，且前面不能有其他登录页。",
  },
  unauthorized: {
    en: "{host} did not accept the token (401). It may have expired, or be scoped to one cluster. Create an API key with no scope, and give its whole Bearer Token, `token-…:…`.",
    "zh-Hans":
      "{host} 不接受该令牌（401）。令牌可能已过期，或作用范围仅限于某个集群。请创建不限作用范围的 API Key，并填写完整的 Bearer Token（`token-…:…`）。",
  },
  forbidden: {
    en: "{host} would not list its clusters (403). Check that this is Rancher's address, and that the token's user is a member of a cluster.",
    "zh-Hans": "{host} 拒绝列出集群（403）。请确认这是 Rancher 的地址，且令牌所属的用户是某个集群的成员。",
  },
  unknownCa: {
    en: "The certificate of {host} is signed by an unknown CA. Give Rancher's CA certificate, which is `cacerts` in its global settings.",
    "zh-Hans": "{host} 的证书由未知的 CA 签发。请提供 Rancher 的 CA 证书，即全局设置中的 `cacerts`。",
  },
  endless: {
    en: "The list of clusters from {host} did not come to an end. A proxy in front of it may be dropping the `marker` parameter.",
    "zh-Hans": "{host} 返回的集群列表始终没有结束。可能是前面的代理丢掉了 `marker` 参数。",
  },
});

const DEADLINE_MS = 30_000;
const PAGE_SIZE = 100;
const MOST_PAGES = 200;
/** Where Rancher's pages and APIs begin, in an address that was copied from a browser or a kubeconfig. */
const BEYOND_ROOT = /(?<=[^/])\/(?:dashboard|v3|v1|k8s|g|c|p|login)(?:\/.*)?$|[?#].*$/;

// The rest is dropped here: on old versions it holds tokens.
const clusterSchema = z.object({
  // It becomes part of a path.
  id: z.string().regex(/^[a-z0-9][a-z0-9.-]{0,252}$/),
  name: z.string().nullish(),
  internal: z.boolean().nullish(),
  conditions: z.array(z.object({ type: z.string(), status: z.string().nullish() })).nullish(),
  localClusterAuthEndpoint: z
    .object({ enabled: z.boolean().nullish(), fqdn: z.string().nullish(), caCerts: z.string().nullish() })
    .nullish(),
});
const pageSchema = z.object({
  type: z.literal("collection"),
  data: z.array(clusterSchema),
  pagination: z.object({ next: z.string().nullish() }).nullish(),
});

type Listed = z.infer<typeof clusterSchema>;

export interface RancherLogin {
  url: string;
  token: string;
  ca?: string;
  proxy?: string;
}

export interface ManagedCluster {
  id: string;
  name: string;
  /** Absent where Rancher does not say. */
  connected?: boolean;
  isLocal: boolean;
  /** Through Rancher's proxy path. */
  connection: Connection;
  /** Its authorized cluster endpoint. Test it first: it may accept only a token that is scoped to this cluster. */
  direct?: Connection;
}

/** The clusters that a token's user can see. Every failure is a `Problem`. */
export async function listRancherClusters(
  login: RancherLogin,
): Promise<{ version?: string; clusters: ManagedCluster[] }> {
  const root = rootOf(login.url);
  const { host } = new URL(root);
  const endpoint = await endpointOf(connectionTo(root, login));
  const reason = new Fault(explainFault.timedOut({ host }));
  return withDeadline({ milliseconds: DEADLINE_MS, reason }, async (signal) => {
    try {
      const client = await ApiClient.open(endpoint, signal);
      const clusters = (await readClusters(client)).map((listed) => describe(listed, root, login));
      return { version: await readRancherVersion(client), clusters };
    } catch (error) {
      throw inRanchersTerms(onlyFault(error), host);
    }
  });
}

function rootOf(url: string): string {
  try {
    return parseServer(url.trim().replace(BEYOND_ROOT, ""));
  } catch {
    throw invalid(say.badUrl());
  }
}

function connectionTo(server: string, { ca, token, proxy }: Omit<RancherLogin, "url">): Connection {
  return withProxy(connectionFromToken({ server, ca, token }), proxy);
}

/** A paging link is never fetched, since it may name any host. Its marker is sent to the address that was given. */
async function readClusters(client: ApiClient): Promise<Listed[]> {
  const clusters = new Map<string, Listed>();
  const markers = new Set<string>();
  let marker: string | undefined;
  for (;;) {
    const page = pageSchema.safeParse(
      await client.getJson("/v3/clusters", { query: { limit: PAGE_SIZE, marker } }),
    );
    if (!page.success) throw client.notKubernetes();
    for (const cluster of page.data.data) clusters.set(cluster.id, cluster);
    const next = page.data.pagination?.next;
    if (!next) return [...clusters.values()];
    marker = URL.parse(next)?.searchParams.get("marker") ?? undefined;
    if (!marker || markers.has(marker) || markers.size >= MOST_PAGES)
      throw new Fault(say.endless({ host: client.host }));
    markers.add(marker);
  }
}

function describe(listed: Listed, root: string, login: RancherLogin): ManagedCluster {
  const { id, name, internal, conditions } = listed;
  const isLocal = internal === true || id === "local";
  const status = isLocal ? "True" : conditions?.find(({ type }) => type === "Connected")?.status;
  return {
    id,
    name: name || id,
    connected: status === "True" || status === "False" ? status === "True" : undefined,
    isLocal,
    connection: connectionTo(`${root}/k8s/clusters/${id}`, login),
    direct: directOf(listed, login),
  };
}

function directOf(
  { localClusterAuthEndpoint: endpoint }: Listed,
  login: RancherLogin,
): Connection | undefined {
  if (!endpoint?.enabled || !endpoint.fqdn) return undefined;
  try {
    return connectionTo(`https://${endpoint.fqdn}`, { ...login, ca: endpoint.caCerts ?? undefined });
  } catch (error) {
    // One cluster's mistyped endpoint must not spoil the list.
    if (isProblem(error)) return undefined;
    throw error;
  }
}

function inRanchersTerms(fault: Fault, host: string): Fault {
  if (fault.is("notKubernetes", "unexpectedStatus", "redirect"))
    return new Fault(say.notRancher({ host }), fault.status);
  const id = (["unauthorized", "forbidden", "unknownCa"] as const).find((each) => fault.is(each));
  return id ? new Fault(say[id]({ host }), fault.status) : fault;
}
