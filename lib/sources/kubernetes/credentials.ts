import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import type { RequestOptions } from "node:https";
import path from "node:path";
import { createSecureContext, type SecureContext } from "node:tls";
import type { KubeConfig } from "@kubernetes/client-node";
import { defineMessages, type Message } from "@/lib/i18n/message";
import type { Handshake } from "@/lib/snapshot/connection";
import { isRecord } from "@/lib/snapshot/objects";
import { validitiesInPem, validityOf } from "@/lib/snapshot/validity";
import type { Impersonation } from "./connection";
import { isPrivateChannel } from "./connection-fields";
import { unlessAborted, withDeadline } from "./deadline";
import type { Endpoint } from "./endpoint";
import { codeOf } from "./error-code";
import { Fault } from "./faults";
import { isNamespaceName } from "./namespace-names";

// A plugin's output is never passed on: it may hold the very credential that it was asked for.
const say = defineMessages("credentials", {
  pluginMissing: {
    en: "The credential plugin {plugin} was not found. Install it on the machine that runs Casebook, on its `PATH`.",
    "zh-Hans": "找不到凭据插件 {plugin}。请把它安装到运行 Casebook 的机器上，并加入 `PATH`。",
  },
  pluginFailed: {
    en: "The credential plugin {plugin} gave no credentials; its sign-in may have expired. Run `kubectl --context {context} version` on the machine that runs Casebook to see why.",
    "zh-Hans":
      "凭据插件 {plugin} 没有返回凭据，可能是登录已过期。请在运行 Casebook 的机器上执行 `kubectl --context {context} version` 查看原因。",
  },
  pluginStalled: {
    en: "The credential plugin {plugin} did not finish in time; it may be waiting for a sign-in. Run `kubectl --context {context} version` on the machine that runs Casebook first.",
    "zh-Hans":
      "凭据插件 {plugin} 没有及时返回，可能正在等待登录。请先在运行 Casebook 的机器上执行 `kubectl --context {context} version`。",
  },
  badClientCertificate: {
    en: "The client certificate or its key is damaged, or they do not belong together. Get a fresh kubeconfig.",
    "zh-Hans": "客户端证书或私钥已损坏，或两者不匹配。请重新获取 kubeconfig。",
  },
});

const PLUGIN_DEADLINE_MS = 60_000;

export interface Credentials {
  headers: Record<string, string | string[]>;
  secureContext: SecureContext;
  /** When the client certificate runs out, in milliseconds. */
  certificateExpiry?: number;
  certificates: Pick<Handshake, "authorities" | "client">;
  /** Where credentials that may not list across the cluster are likely to work. */
  ownNamespaces: string[];
}

/** Runs the plugin, if there is one. Call it once for a run. */
export async function credentialsOf(endpoint: Endpoint, signal: AbortSignal): Promise<Credentials> {
  // As in kubectl, no credential travels unencrypted.
  const user = isPrivateChannel(new URL(endpoint.cluster.server)) ? endpoint.user : {};
  const { cert, key, auth, headers } =
    pluginName(user) === undefined ? writtenIn(user) : await fromPlugin({ ...endpoint, user }, signal);
  const ca = decoded(endpoint.cluster.caData);
  const bearer = isRecord(headers) && typeof headers.Authorization === "string" ? headers.Authorization : "";
  const authorization = bearer || (auth ? `Basic ${Buffer.from(auth).toString("base64")}` : "");
  const own = [endpoint.namespace, namespaceInToken(bearer)].filter((name) => name !== undefined);
  const client = cert ? validityOf(String(cert)) : undefined;
  const isVerified = ca && !endpoint.cluster.skipTLSVerify;
  try {
    return {
      headers: { ...(authorization && { authorization }), ...impersonationHeaders(endpoint.impersonate) },
      // kubectl trusts whatever certificate it is given as the CA, be it a root or not.
      secureContext: createSecureContext({ ca, cert, key, allowPartialTrustChain: true }),
      certificateExpiry: client && Date.parse(client.notAfter),
      certificates: {
        authorities: isVerified ? validitiesInPem(String(ca)) : undefined,
        client: user.certData ? client : undefined,
      },
      ownNamespaces: own.length > 0 ? [...new Set(own.filter(isNamespaceName))] : ["default"],
    };
  } catch {
    throw new Fault(say.badClientCertificate());
  }
}

function writtenIn({ certData, keyData, token, username, password = "" }: Endpoint["user"]): RequestOptions {
  return {
    cert: decoded(certData),
    key: decoded(keyData),
    auth: username && `${username}:${password}`,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
  };
}

function decoded(base64: string | undefined): Buffer | undefined {
  return base64 ? Buffer.from(base64, "base64") : undefined;
}

/** The client library takes most of a second and 80 MB to load, so only a plugin has it loaded. */
async function fromPlugin(
  { cluster, user, context }: Endpoint,
  cancel: AbortSignal,
): Promise<RequestOptions> {
  const { KubeConfig } = await import(/* turbopackIgnore: true */ "@kubernetes/client-node");
  const config = new KubeConfig();
  // The library only builds an agent from the address, which is not used here, and it balks at plain HTTP.
  config.loadFromClusterAndUser(
    { ...cluster, name: "cluster", server: "https:" },
    { ...user, name: "user", password: user.password ?? "" },
  );

  const plugin = pluginName(user);
  const fault = (explain: (params: Message["params"]) => Message): Fault =>
    new Fault(explain({ plugin: plugin ?? "", context: context ?? "" }));
  const options: RequestOptions = {};
  const reason = fault(say.pluginStalled);
  try {
    await withDeadline({ milliseconds: PLUGIN_DEADLINE_MS, reason, cancel }, (signal) => {
      endPluginsOn(signal, config);
      return unlessAborted(signal, config.applyToHTTPSOptions(options));
    });
  } catch (error) {
    if (error === reason) throw reason;
    throw fault(codeOf(error) === "ENOENT" ? say.pluginMissing : say.pluginFailed);
  }
  const hasToken = isRecord(options.headers) && "Authorization" in options.headers;
  if (!hasToken && !options.cert) throw fault(say.pluginFailed);
  return options;
}

/** The library offers no way to end a plugin that hangs, so the function that it starts one with is replaced. */
function endPluginsOn(signal: AbortSignal, config: KubeConfig): void {
  const start = (command: string, args: string[], options: SpawnOptions): ChildProcess => {
    const child = spawn(command, args, { ...options, signal, stdio: ["ignore", "pipe", "pipe"] });
    return child.on("error", () => {
      child.stdout.destroy();
      child.stderr.destroy();
    });
  };
  for (const authenticator of Reflect.get(config, "authenticators") as object[]) {
    if ("execFn" in authenticator) authenticator.execFn = start;
  }
}

function pluginName({ exec, authProvider }: { exec?: unknown; authProvider?: unknown }): string | undefined {
  if (isRecord(exec)) return typeof exec.command === "string" ? path.basename(exec.command) : "exec";
  if (!isRecord(authProvider)) return undefined;
  return typeof authProvider.name === "string" ? authProvider.name : "auth-provider";
}

function impersonationHeaders({ user, uid, groups, extra = {} }: Impersonation = {}): Credentials["headers"] {
  const headers: [string, string[]][] = [
    ["user", user ? [user] : []],
    ["uid", uid ? [uid] : []],
    ["group", groups ?? []],
    ...Object.entries(extra).map(([name, values]): [string, string[]] => [
      `extra-${encodeURIComponent(name)}`,
      values,
    ]),
  ];
  // Header values go out a byte to a character, and the API server reads them as UTF-8.
  const asBytes = (value: string): string => Buffer.from(value).toString("latin1");
  return Object.fromEntries(
    headers
      .filter(([, values]) => values.length > 0)
      .map(([name, values]) => [`impersonate-${name}`, values.map(asBytes)]),
  );
}

function namespaceInToken(token: string): string | undefined {
  const claims = Buffer.from(token.split(".")[1] ?? "", "base64url").toString();
  return /"sub":"system:serviceaccount:([a-z0-9-]+):/.exec(claims)?.[1];
}
