import path from "node:path";
import type { Cluster, User } from "@kubernetes/client-node";
import { defineMessages } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { isRecord } from "@/lib/snapshot/objects";
import {
  type Connection,
  type DirectConnection,
  type Impersonation,
  isInCluster,
  serviceAccountFile,
} from "./connection";
import { parseCertificates, parseProxy, parseServer, parseToken } from "./connection-fields";
import { proxyFromEnvironment } from "./environment-proxy";
import { chooseContext, type ChosenContext } from "./kubeconfig-entries";
import { impersonationOf } from "./kubeconfig-schema";
import { loadLocalKubeconfig, readIfPresent, readNamedFile } from "./local-kubeconfig";

const say = defineMessages("endpoint", {
  notInCluster: {
    en: "Casebook is not running in a pod with a service account token. Mount one, or register the cluster another way.",
    "zh-Hans": "Casebook 没有运行在挂载了 ServiceAccount 令牌的 Pod 中。请挂载令牌，或换一种方式注册集群。",
  },
  badProxyUrl: {
    en: "The kubeconfig's `proxy-url` is not an HTTP or HTTPS proxy. Casebook cannot use SOCKS.",
    "zh-Hans": "kubeconfig 中的 `proxy-url` 不是 HTTP 或 HTTPS 代理。Casebook 不支持 SOCKS。",
  },
  badProxyVariable: {
    en: "`HTTPS_PROXY` or `HTTP_PROXY` names a proxy that is not HTTP or HTTPS. Unset it, or add the server to `NO_PROXY`.",
    "zh-Hans":
      "`HTTPS_PROXY` 或 `HTTP_PROXY` 指定的不是 HTTP 或 HTTPS 代理。请取消该变量，或把服务器加入 `NO_PROXY`。",
  },
});

/** A connection of any type, with its files read, in the client library's terms. */
export interface Endpoint {
  cluster: Omit<Cluster, "name" | "proxyUrl">;
  user: Omit<User, "name">;
  context?: string;
  namespace?: string;
  impersonate?: Impersonation;
  proxy?: string;
}

export async function endpointOf(connection: Connection): Promise<Endpoint> {
  switch (connection.type) {
    case "direct":
      return directEndpoint(connection);
    case "in-cluster":
      return directEndpoint({ ...(await podConnection()), proxy: connection.proxy });
    case "local": {
      const chosen = chooseContext(await loadLocalKubeconfig(connection.path), connection.context);
      return localEndpoint(chosen, connection.proxy);
    }
  }
}

function directEndpoint(connection: DirectConnection): Endpoint {
  const { server, tlsServerName, token, username, password, context, namespace, impersonate, proxy } =
    connection;
  const skipTLSVerify = connection.insecureSkipTlsVerify ?? false;
  const [caData, certData, keyData] = [connection.ca, connection.clientCertificate, connection.clientKey].map(
    base64,
  );
  return {
    cluster: { server, caData, tlsServerName, skipTLSVerify },
    user: { token, certData, keyData, username, password },
    context,
    namespace,
    impersonate,
    proxy,
  };
}

async function podConnection(): Promise<DirectConnection> {
  if (!isInCluster()) throw invalid(say.notInCluster());
  const { KUBERNETES_SERVICE_HOST: host = "", KUBERNETES_SERVICE_PORT: port = "" } = process.env;
  return {
    type: "direct",
    server: parseServer(`https://${host.includes(":") ? `[${host}]` : host}:${port}`),
    ca: await readNamedFile(serviceAccountFile("ca.crt")),
    token: parseToken(await readNamedFile(serviceAccountFile("token"))),
    namespace: (await readIfPresent(serviceAccountFile("namespace")))?.trim(),
  };
}

async function localEndpoint(chosen: ChosenContext, ownProxy: string | undefined): Promise<Endpoint> {
  const { cluster, user, folders } = chosen;
  const contentOf = async (folder: string, file: string | undefined): Promise<string | undefined> =>
    file && readNamedFile(path.resolve(folder, file));
  // k3d writes 0.0.0.0 for "this machine".
  const server = parseServer(cluster.server, { trusted: true }).replace(
    /(?<=^https:\/\/)0\.0\.0\.0(?=:)/,
    "127.0.0.1",
  );
  const ca =
    cluster["certificate-authority-data"] ??
    (await contentOf(folders.cluster, cluster["certificate-authority"]));
  const token = (await contentOf(folders.user, user.tokenFile ?? user["token-file"])) ?? user.token;

  return {
    cluster: {
      server,
      caData: base64(ca && parseCertificates(ca, "certificate-authority")),
      tlsServerName: cluster["tls-server-name"],
      skipTLSVerify: cluster["insecure-skip-tls-verify"] ?? false,
    },
    user: {
      token: token && parseToken(token),
      certData:
        user["client-certificate-data"] ?? base64(await contentOf(folders.user, user["client-certificate"])),
      keyData: user["client-key-data"] ?? base64(await contentOf(folders.user, user["client-key"])),
      username: user.username,
      password: user.password,
      exec: user.exec && pluginOf(user.exec, chosen),
      authProvider: user["auth-provider"],
    },
    context: chosen.name,
    namespace: chosen.namespace,
    impersonate: impersonationOf(user),
    proxy: ownProxy ?? localProxy(cluster["proxy-url"], server),
  };
}

function localProxy(configured: string | undefined, server: string): string | undefined {
  const proxy = configured ?? proxyFromEnvironment(new URL(server));
  try {
    return proxy && parseProxy(proxy);
  } catch {
    throw invalid(configured ? say.badProxyUrl() : say.badProxyVariable());
  }
}

/** Adds what kubectl does for a plugin and the client library leaves out. */
function pluginOf(exec: Record<string, unknown>, { cluster, folders }: ChosenContext): object {
  const { command, args, env, apiVersion, provideClusterInfo } = exec;
  const isRelative = typeof command === "string" && path.basename(command) !== command;
  const spec = { interactive: false, ...(provideClusterInfo === true && { cluster }) };
  const info = JSON.stringify({ kind: "ExecCredential", apiVersion, spec });
  return {
    command: isRelative ? path.resolve(folders.user, command) : command,
    args: args ?? [],
    env: [...(Array.isArray(env) ? env.filter(isRecord) : []), { name: "KUBERNETES_EXEC_INFO", value: info }],
  };
}

function base64(text: string | undefined): string | undefined {
  return text && Buffer.from(text).toString("base64");
}
