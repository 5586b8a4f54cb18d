// Where a target's messages go. Both parts are credentials, so no message here quotes either.
import { randomBytes } from "node:crypto";
import { seal, unseal } from "@/lib/access/seal";
import { defineMessages } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { isForbiddenHost } from "@/lib/sources/kubernetes/address-policy";

export const TARGET_KINDS = ["webhook", "slack", "dingtalk", "wecom", "feishu"] as const;
export type TargetKind = (typeof TARGET_KINDS)[number];

export interface Destination {
  url: string;
  secret?: string;
}

export const explainDestination = defineMessages("destination", {
  badUrl: {
    en: "The address must be a whole `https://` or `http://` URL, as the receiver gives it.",
    "zh-Hans": "地址必须是接收方提供的完整 URL，以 `https://` 或 `http://` 开头。",
  },
  forbidden: {
    en: "Casebook does not connect to this address: it is, or resolves to, a link-local, unspecified or cloud metadata address.",
    "zh-Hans": "Casebook 不会连接这个地址：它是（或解析到）链路本地地址、未指定地址或云元数据地址。",
  },
  takesNoSecret: {
    en: "Slack and WeCom take no secret: their address holds the key.",
    "zh-Hans": "Slack 和企业微信不使用签名密钥：密钥已包含在地址中。",
  },
  weakSecret: {
    en: "A webhook's secret is 16 characters or more, or `whsec_` and the Base64 of 16 bytes or more.",
    "zh-Hans": "Webhook 的密钥至少要有 16 个字符；或者是 `whsec_` 加上至少 16 字节内容的 Base64 编码。",
  },
  unsealable: {
    en: "This target's address was sealed with another `CASEBOOK_SECRET`. Restore that secret, or enter the address again.",
    "zh-Hans": "该渠道的地址是用另一个 `CASEBOOK_SECRET` 加密的。请恢复原来的密钥，或重新填写地址。",
  },
});

const KEY_PREFIX = "whsec_";
const SHORTEST_KEY = 16;

/** A webhook that is given no secret gets a new one. */
export function parseDestination(kind: TargetKind, url: string, givenSecret?: string | null): Destination {
  const href = checkedUrl(url.trim());
  const secret = givenSecret?.trim() || undefined;
  if (kind === "webhook") {
    if (secret && !isFitToSign(secret)) throw invalid(explainDestination.weakSecret());
    return { url: href, secret: secret ?? KEY_PREFIX + randomBytes(32).toString("base64") };
  }
  if (secret && (kind === "slack" || kind === "wecom")) throw invalid(explainDestination.takesNoSecret());
  return { url: href, secret };
}

export function signingKeyOf(secret: string): Buffer {
  return secret.startsWith(KEY_PREFIX)
    ? Buffer.from(secret.slice(KEY_PREFIX.length), "base64")
    : Buffer.from(secret);
}

export function sealDestination(destination: Destination, targetId: string): string {
  return seal(JSON.stringify(destination), ownerOfDestination(targetId));
}

export function unsealDestination(target: { id: string; destination: string }): Destination | undefined {
  const text = unseal(target.destination, ownerOfDestination(target.id));
  return text === undefined ? undefined : (JSON.parse(text) as Destination);
}

function ownerOfDestination(targetId: string): string {
  return `notification-target ${targetId}`;
}

function checkedUrl(text: string): string {
  // The parser would drop a line break, and so join two addresses that were pasted together.
  if (!/^https?:\/\/\S+$/i.test(text) || !URL.canParse(text)) throw invalid(explainDestination.badUrl());
  const url = new URL(text);
  if (isForbiddenHost(url.hostname)) throw invalid(explainDestination.forbidden());
  return url.href;
}

function isFitToSign(secret: string): boolean {
  const isWellFormed = !secret.startsWith(KEY_PREFIX) || /^whsec_[A-Za-z\d+/]+=*$/.test(secret);
  return isWellFormed && signingKeyOf(secret).length >= SHORTEST_KEY;
}
