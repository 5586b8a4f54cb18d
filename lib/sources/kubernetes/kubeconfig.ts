// Pasted and uploaded kubeconfigs. They are untrusted, so they never meet the client library's loader,
// which reads files and runs commands.
import { defineMessages, type Message, term } from "@/lib/i18n/message";
import { invalid, isProblem } from "@/lib/i18n/problem";
import type { Connection, DirectConnection } from "./connection";
import { parseCertificates, parseKey, parseServer, parseToken } from "./connection-fields";
import {
  chooseContext,
  type ChosenContext,
  type ContextSummary,
  defaultContext,
  type Kubeconfig,
  mergeKubeconfigs,
  refuseEmpty,
  summariseContexts,
} from "./kubeconfig-entries";
import { impersonationOf, type UserEntry } from "./kubeconfig-schema";
import { refuseOversized } from "./kubeconfig-text";

const say = defineMessages("pasted-kubeconfig", {
  command: {
    en: "This context uses {field}, which runs a credential plugin, and Casebook runs nothing that a pasted kubeconfig names. Register it from the kubeconfig on Casebook's own machine, or use a token from the `casebook rbac` manifest.",
    "zh-Hans":
      "该上下文使用了 {field}，需要运行凭据插件，而 Casebook 不会运行粘贴的 kubeconfig 中指定的任何程序。请改用 Casebook 所在机器上的 kubeconfig 注册，或使用 `casebook rbac` 清单生成的令牌。",
  },
  file: {
    en: "This context uses {field}, which names a file, and Casebook opens no file that a pasted kubeconfig names. Paste the output of `kubectl config view --flatten --minify`, which holds the file's content.",
    "zh-Hans":
      "该上下文的 {field} 指向一个文件，而 Casebook 不会读取粘贴的 kubeconfig 中指定的文件。请粘贴 `kubectl config view --flatten --minify` 的输出，其中已内嵌文件内容。",
  },
  tokenFile: {
    en: "This context uses {field}, which names a file, and Casebook opens no file that a pasted kubeconfig names. Put the file's content in `token`, or register by server, CA and token.",
    "zh-Hans":
      "该上下文的 {field} 指向一个文件，而 Casebook 不会读取粘贴的 kubeconfig 中指定的文件。请把文件内容填入 `token`，或改用服务器地址、CA 和令牌注册。",
  },
  proxy: {
    en: "This context uses {field}, and a pasted kubeconfig may not choose a proxy. Remove that line; an admin can enter the address in the proxy field.",
    "zh-Hans":
      "该上下文使用了 {field}，而粘贴的 kubeconfig 不能指定代理。请删除这一行，再由管理员在“代理”一栏中填写地址。",
  },
  withheld: {
    en: "{field} holds {placeholder}, which `kubectl config view` prints in place of the real value. Paste the output of `kubectl config view --flatten --minify`.",
    "zh-Hans":
      "{field} 的值是 {placeholder}，这是 `kubectl config view` 用来隐藏真实内容的占位符。请粘贴 `kubectl config view --flatten --minify` 的输出。",
  },
  halfPair: {
    en: "This context has {present} without {absent}. It needs both.",
    "zh-Hans": "该上下文只有 {present}，缺少 {absent}，两者必须同时提供。",
  },
  conflict: {
    en: "This context has both {one} and {other}, which kubectl refuses too. Remove one.",
    "zh-Hans": "该上下文同时设置了 {one} 和 {other}，kubectl 也不接受这种写法。请删除其中之一。",
  },
});

const REFUSED_FIELDS = [
  ["exec", say.command],
  ["auth-provider", say.command],
  ["tokenFile", say.tokenFile],
  ["token-file", say.tokenFile],
  ["certificate-authority", say.file],
  ["client-certificate", say.file],
  ["client-key", say.file],
  ["proxy-url", say.proxy],
] as const;

const PAIRS = [
  ["client-certificate-data", "client-key-data"],
  ["client-key-data", "client-certificate-data"],
  ["password", "username"],
] as const;

const CONFLICTS = [
  ["token", "username"],
  ["certificate-authority-data", "insecure-skip-tls-verify"],
] as const;

export interface ContextList {
  current?: string;
  contexts: (ContextSummary & { refusal?: Message })[];
}

export function listContexts(text: string): ContextList {
  const config = parsePasted(text);
  const contexts = summariseContexts(config).map((summary) => {
    try {
      // Certificates wait until a context is chosen, since thousands of contexts may share them.
      const chosen = chooseContext(config, summary.name);
      refuseUnusable(chosen);
      parseServer(chosen.cluster.server);
      return summary;
    } catch (error) {
      if (!isProblem(error)) throw error;
      return { ...summary, refusal: error.detail };
    }
  });
  return { current: defaultContext(config), contexts };
}

/** Keeps the chosen context's entries, and nothing of the others. */
export function connectionFromKubeconfig(text: string, context?: string): Connection {
  return connectionOf(chooseContext(parsePasted(text), context));
}

function parsePasted(text: string): Kubeconfig {
  refuseOversized(text);
  const config = mergeKubeconfigs([{ text, folder: "" }]);
  refuseEmpty(config);
  return config;
}

function connectionOf(chosen: ChosenContext): DirectConnection {
  refuseUnusable(chosen);
  const { name, namespace, cluster, user } = chosen;
  const ca = cluster["certificate-authority-data"];
  return {
    type: "direct",
    server: parseServer(cluster.server),
    context: name,
    namespace,
    ca: ca && parseCertificates(ca, "certificate-authority-data"),
    tlsServerName: cluster["tls-server-name"],
    insecureSkipTlsVerify: cluster["insecure-skip-tls-verify"],
    token: user.token && parseToken(user.token),
    ...clientCertificateOf(user),
    username: user.username,
    password: user.password,
    impersonate: impersonationOf(user),
  };
}

function refuseUnusable({ cluster, user }: ChosenContext): void {
  const fields = { ...cluster, ...user };
  for (const [field, explain] of REFUSED_FIELDS) {
    if (fields[field]) throw invalid(explain({ field: term(field) }));
  }
  for (const [field, value] of Object.entries(fields)) {
    if (value === "REDACTED" || value === "DATA+OMITTED")
      throw invalid(say.withheld({ field: term(field), placeholder: term(value) }));
  }
  for (const [present, absent] of PAIRS) {
    if (fields[present] && !fields[absent])
      throw invalid(say.halfPair({ present: term(present), absent: term(absent) }));
  }
  const conflict = CONFLICTS.find(([one, other]) => fields[one] && fields[other]);
  if (conflict) throw invalid(say.conflict({ one: term(conflict[0]), other: term(conflict[1]) }));
}

function clientCertificateOf(user: UserEntry): Pick<DirectConnection, "clientCertificate" | "clientKey"> {
  const { "client-certificate-data": certificate, "client-key-data": key } = user;
  if (!certificate || !key) return {};
  const clientCertificate = parseCertificates(certificate, "client-certificate-data");
  return { clientCertificate, clientKey: parseKey(key, clientCertificate) };
}
