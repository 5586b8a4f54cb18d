import { z } from "zod";
import { defineMessages, term } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { parseProxy } from "../kubernetes/connection-fields";

export { machineAzureCredentials } from "./machine";

// None of these quotes the value: what was typed in the wrong field may be a credential.
const say = defineMessages("azureTarget", {
  badShape: {
    en: "The Azure settings have a missing, unknown or invalid field at {field}.",
    "zh-Hans": "Azure 配置的 {field} 处有缺失、未知或无效的字段。",
  },
  badResourceId: {
    en: "The resource id must look like `/subscriptions/<subscription>/resourceGroups/<resource-group>/providers/Microsoft.ContainerService/managedClusters/<cluster>`. The cluster's address in the Azure portal works too.",
    "zh-Hans":
      "资源 ID 应形如 `/subscriptions/<subscription>/resourceGroups/<resource-group>/providers/Microsoft.ContainerService/managedClusters/<cluster>`，也可以直接填写该集群在 Azure 门户中的网址。",
  },
  badSubscription: {
    en: "The subscription must be given by its id, a GUID, and not by its name. `az account show --query id` prints it.",
    "zh-Hans": "订阅必须填写 ID（GUID），不能填写名称。可以用 `az account show --query id` 查看。",
  },
  badGroup: {
    en: "A resource group's name has up to 90 letters, digits and `-_.()`, and does not end in a full stop.",
    "zh-Hans": "资源组名称最多 90 个字符，只能包含字母、数字和 `-_.()`，且不能以句点结尾。",
  },
  badName: {
    en: "An AKS cluster's name has up to 63 letters, digits, hyphens and underscores, and starts with a letter or a digit.",
    "zh-Hans": "AKS 集群名称最多 63 个字符，只能包含字母、数字、连字符和下划线，且必须以字母或数字开头。",
  },
  badTenant: {
    en: "The tenant must be a GUID or a domain such as `contoso.onmicrosoft.com`. `az ad sp create-for-rbac` prints it as `tenant`.",
    "zh-Hans":
      "租户必须是 GUID 或形如 `contoso.onmicrosoft.com` 的域名，即 `az ad sp create-for-rbac` 输出中的 `tenant`。",
  },
  badClient: {
    en: "The client id must be a GUID. `az ad sp create-for-rbac` prints it as `appId`.",
    "zh-Hans": "客户端 ID 必须是 GUID，即 `az ad sp create-for-rbac` 输出中的 `appId`。",
  },
  noSecret: {
    en: "The client secret is empty. `az ad sp create-for-rbac` prints it as `password`.",
    "zh-Hans": "客户端密码为空。它是 `az ad sp create-for-rbac` 输出中的 `password`。",
  },
});

const cloudSchema = z.enum(["public", "china", "us-government"]);
const field = z.string().max(4096);

/** Nothing here can name a file, a command, or a host that credentials are given to. */
const credentialSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("service-principal"),
    tenantId: field,
    clientId: field,
    clientSecret: field,
  }),
  z.strictObject({ type: z.literal("workload-identity") }),
  z.strictObject({ type: z.literal("cli") }),
]);

export const azureTargetSchema = z.object({
  resourceId: field,
  cloud: cloudSchema,
  credential: credentialSchema,
  /** Kept so that its log can still be found once the cluster is gone. */
  nodeResourceGroup: field.optional(),
  proxy: field.optional(),
});

export const azureInputSchema = z.strictObject({
  ...azureTargetSchema.shape,
  cloud: cloudSchema.default("public"),
});

/** An AKS cluster and how to read it, as plain JSON. It holds credentials: seal it, and never send it back. */
export type AzureTarget = z.infer<typeof azureTargetSchema>;
export type AzureCloud = AzureTarget["cloud"];
export type AzureCredential = AzureTarget["credential"];

export interface ClusterAddress {
  subscription: string;
  resourceGroup: string;
  name: string;
}

const GUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DOMAIN = /^[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+$/i;
const CLUSTER_ID =
  /(?:^|\/)subscriptions\/([^/]*)\/resourceGroups\/([^/]*)\/providers\/Microsoft\.ContainerService\/managedClusters\/([^/?#]*)/i;

const PORTALS: Partial<Record<string, AzureCloud>> = {
  "portal.azure.cn": "china",
  "portal.azure.us": "us-government",
};

export function parseAzureTarget(input: unknown): AzureTarget {
  const parsed = azureInputSchema.safeParse(input);
  if (!parsed.success) {
    throw invalid(
      say.badShape({ field: term(["azure", ...(parsed.error.issues[0]?.path ?? [])].join(".")) }),
    );
  }
  const { resourceId, cloud, credential, nodeResourceGroup = "", proxy } = parsed.data;
  const { subscription, resourceGroup, name } = addressOf(resourceId);
  return {
    resourceId: `/subscriptions/${subscription}/resourceGroups/${resourceGroup}/providers/Microsoft.ContainerService/managedClusters/${name}`,
    cloud: PORTALS[URL.parse(tidy(resourceId))?.hostname ?? ""] ?? cloud,
    credential: parseCredential(credential),
    ...(tidy(nodeResourceGroup) && { nodeResourceGroup: parseGroup(tidy(nodeResourceGroup)) }),
    ...(proxy?.trim() && { proxy: parseProxy(proxy) }),
  };
}

/** The parts of a cluster's id, which may be wrapped over lines, or sit in the address of a portal page. */
export function addressOf(resourceId: string): ClusterAddress {
  const match = CLUSTER_ID.exec(decoded(tidy(resourceId)).replace(/\s/g, ""));
  if (!match) throw invalid(say.badResourceId());
  const [, subscription = "", group = "", name = ""] = match;
  if (!GUID.test(subscription)) throw invalid(say.badSubscription());
  if (!/^[a-z\d][\w-]{0,62}$/i.test(name)) throw invalid(say.badName());
  return { subscription: subscription.toLowerCase(), resourceGroup: parseGroup(group), name };
}

export function isGroupName(name: string): boolean {
  return /^[\p{L}\p{N}_.()-]{1,90}$/u.test(name) && !name.endsWith(".");
}

function parseGroup(name: string): string {
  if (!isGroupName(name)) throw invalid(say.badGroup());
  return name;
}

function parseCredential(credential: AzureCredential): AzureCredential {
  if (credential.type !== "service-principal") return credential;
  const tenantId = tidy(credential.tenantId);
  const clientId = tidy(credential.clientId);
  const clientSecret = tidy(credential.clientSecret);
  if (!GUID.test(tenantId) && !DOMAIN.test(tenantId)) throw invalid(say.badTenant());
  if (!GUID.test(clientId)) throw invalid(say.badClient());
  if (!clientSecret) throw invalid(say.noSecret());
  return { type: credential.type, tenantId, clientId, clientSecret };
}

/** Without the quotes and the comma that come along when a value is copied out of JSON. */
function tidy(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1,?$/s, "$2");
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
