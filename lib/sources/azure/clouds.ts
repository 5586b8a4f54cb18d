import { defineMessages } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { isPrivateChannel } from "../kubernetes/connection-fields";
import type { AzureCloud } from "./target";

const say = defineMessages("azureCloud", {
  badOverride: {
    en: "`CASEBOOK_AZURE_ARM_URL` and `CASEBOOK_AZURE_LOGIN_URL` must be set together, each to an https address with no path.",
    "zh-Hans":
      "`CASEBOOK_AZURE_ARM_URL` 和 `CASEBOOK_AZURE_LOGIN_URL` 必须同时设置，且都是不带路径的 https 地址。",
  },
});

/** The origins of Azure Resource Manager and of Entra ID. */
export interface AzureHosts {
  arm: string;
  login: string;
}

const HOSTS: Record<AzureCloud, AzureHosts> = {
  public: { arm: "https://management.azure.com", login: "https://login.microsoftonline.com" },
  china: { arm: "https://management.chinacloudapi.cn", login: "https://login.chinacloudapi.cn" },
  "us-government": { arm: "https://management.usgovcloudapi.net", login: "https://login.microsoftonline.us" },
};

/** Only the operator's environment can put other hosts in their place, and it does so for every cloud. */
export function hostsOf(
  cloud: AzureCloud,
  environment: Record<string, string | undefined> = process.env,
): AzureHosts {
  const arm = environment.CASEBOOK_AZURE_ARM_URL?.trim();
  const login = environment.CASEBOOK_AZURE_LOGIN_URL?.trim();
  return arm || login ? { arm: parseOrigin(arm), login: parseOrigin(login) } : HOSTS[cloud];
}

function parseOrigin(text = ""): string {
  const url = URL.parse(text);
  if (!url || url.href !== `${url.origin}/` || !isPrivateChannel(url)) throw invalid(say.badOverride());
  return url.origin;
}
