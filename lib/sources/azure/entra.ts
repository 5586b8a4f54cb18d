import { readFile } from "node:fs/promises";
import type {
  INetworkModule,
  NetworkRequestOptions,
  NetworkResponse,
  NodeAuthOptions,
} from "@azure/msal-node";
import { defineMessages, term } from "@/lib/i18n/message";
import { codeOf } from "../kubernetes/error-code";
import { Fault } from "../kubernetes/faults";
import type { Answer, Channel } from "./channel";
import { workloadIdentity } from "./machine";
import type { AzureCredential } from "./target";

// Entra ID's own text quotes what it was sent, so only its number is passed on.
const say = defineMessages("entra", {
  noTenant: {
    en: "Entra ID knows no such tenant ({code}). Check the tenant id, and that the right cloud is chosen.",
    "zh-Hans": "Entra ID 中没有这个租户（{code}）。请检查租户 ID，并确认所选的云正确。",
  },
  noClient: {
    en: "The tenant has no application with this client id ({code}). Check both: the client id is the `appId`, not the object id.",
    "zh-Hans":
      "该租户中没有这个客户端 ID 对应的应用（{code}）。请检查这两项：客户端 ID 是 `appId`，不是对象 ID。",
  },
  wrongSecret: {
    en: "Entra ID did not accept the client secret ({code}). Give the secret's value, not its id.",
    "zh-Hans": "Entra ID 不接受这个客户端密码（{code}）。请填写密码的值，而不是密码的 ID。",
  },
  expiredSecret: {
    en: "The client secret has expired ({code}). Add a new one to the application, and replace the credentials.",
    "zh-Hans": "客户端密码已过期（{code}）。请为该应用新建一个密码，并更换凭据。",
  },
  notFederated: {
    en: "Entra ID did not accept this pod's service account token ({code}). Check the issuer, subject and audience of the identity's federated credential.",
    "zh-Hans":
      "Entra ID 不接受此 Pod 的 ServiceAccount 令牌（{code}）。请检查该标识的联合凭据中的颁发者、使用者和受众。",
  },
  refused: {
    en: "Entra ID refused the sign-in ({code}). The application's sign-in log says why.",
    "zh-Hans": "Entra ID 拒绝了登录（{code}）。原因可在该应用的登录日志中查看。",
  },
  noIdentity: {
    en: "Workload identity is not set up where Casebook runs: it needs `AZURE_TENANT_ID`, `AZURE_CLIENT_ID` and `AZURE_FEDERATED_TOKEN_FILE`.",
    "zh-Hans":
      "Casebook 的运行环境未配置工作负载标识：需要 `AZURE_TENANT_ID`、`AZURE_CLIENT_ID` 和 `AZURE_FEDERATED_TOKEN_FILE`。",
  },
  noTokenFile: {
    en: "The file that `AZURE_FEDERATED_TOKEN_FILE` names could not be read ({code}).",
    "zh-Hans": "无法读取 `AZURE_FEDERATED_TOKEN_FILE` 指向的文件（{code}）。",
  },
});

const BY_NUMBER: [number[], keyof typeof say][] = [
  [[90002, 900023, 90038, 900382], "noTenant"],
  [[700016, 7000229], "noClient"],
  [[7000215], "wrongSecret"],
  [[7000222], "expiredSecret"],
  [[70021, 700024, 700211, 700212, 700213], "notFederated"],
];

type Application = { tenantId: string } & Pick<
  NodeAuthOptions,
  "clientId" | "clientSecret" | "clientAssertion"
>;

/** Signs in afresh. MSAL is told every endpoint and has no sockets of its own, so it can look nothing up. */
export async function tokenFromEntra(
  credential: Exclude<AzureCredential, { type: "cli" }>,
  login: Channel,
  audience: string,
): Promise<string> {
  const { tenantId, ...auth }: Application =
    credential.type === "service-principal" ? credential : await federatedApplication();
  const authority = `https://${login.host}/${tenantId}`;
  const path = `/${encodeURIComponent(tenantId)}/oauth2/v2.0/token`;
  // MSAL puts an error of its own in place of its network client's.
  let failure: unknown;
  const networkClient: INetworkModule = {
    sendGetRequestAsync: () => Promise.reject(new Error("Signing in takes no look-up.")),
    async sendPostRequestAsync<T>(
      _url: string,
      options?: NetworkRequestOptions,
    ): Promise<NetworkResponse<T>> {
      try {
        const answer = await login.send({
          method: "POST",
          path,
          headers: options?.headers ?? {},
          body: options?.body,
        });
        if (answer.status !== 200) throw refusalOf(answer);
        return { status: answer.status, headers: {}, body: answer.body as T };
      } catch (error) {
        failure = error;
        throw error;
      }
    },
  };
  const authorityMetadata = JSON.stringify({
    issuer: `${authority}/v2.0`,
    authorization_endpoint: `${authority}/oauth2/v2.0/authorize`,
    token_endpoint: `${authority}/oauth2/v2.0/token`,
  });
  const { ConfidentialClientApplication } = await import(/* turbopackIgnore: true */ "@azure/msal-node");
  try {
    const result = await new ConfidentialClientApplication({
      auth: { ...auth, authority, authorityMetadata, knownAuthorities: [login.host] },
      system: { networkClient },
    }).acquireTokenByClientCredential({
      scopes: [`${audience}/.default`],
      // Finding the region would ask the instance metadata address.
      azureRegion: "DisableMsalForceRegion",
    });
    if (result?.accessToken) return result.accessToken;
  } catch (error) {
    failure ??= new Fault(say.refused({ code: term(codeOf(error)) }));
  }
  throw failure instanceof Error ? failure : login.notAzure();
}

/** The file is read at each sign-in, since the kubelet replaces it. */
async function federatedApplication(): Promise<Application> {
  const identity = workloadIdentity();
  if (!identity) throw new Fault(say.noIdentity());
  const { tenantId, clientId, tokenFile } = identity;
  const token = await readFile(tokenFile, "utf8").catch((error: unknown) => {
    throw new Fault(say.noTokenFile({ code: term(codeOf(error)) }));
  });
  return { tenantId, clientId, clientAssertion: token.trim() };
}

function refusalOf({ status, body }: Answer): Fault {
  const first: unknown = Array.isArray(body.error_codes) ? body.error_codes[0] : undefined;
  if (typeof first !== "number") return new Fault(say.refused({ code: term(String(status)) }));
  const id = BY_NUMBER.find(([numbers]) => numbers.includes(first))?.[1] ?? "refused";
  return new Fault(say[id]({ code: term(`AADSTS${first}`) }));
}
