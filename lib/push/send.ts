import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type Dispatcher, ProxyAgent, request } from "undici";
import { z } from "zod";
import { MINUTE } from "@/lib/diagnosis/time";
import type { Language } from "@/lib/i18n/languages";
import { defineMessages, type Message, term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { proxyFromEnvironment } from "@/lib/sources/kubernetes/environment-proxy";
import { codeOf } from "@/lib/sources/kubernetes/error-code";

const say = defineMessages("pushSend", {
  unreachable: { en: "Could not reach {origin} ({code}).", "zh-Hans": "无法连接 {origin}（{code}）。" },
  untrusted: {
    en: "The certificate of {origin} is not trusted ({code}). For a private CA, name its file in `NODE_EXTRA_CA_CERTS`.",
    "zh-Hans":
      "{origin} 的证书不受信任（{code}）。如果使用私有 CA，请用 `NODE_EXTRA_CA_CERTS` 指定其证书文件。",
  },
  badProxy: {
    en: "`HTTPS_PROXY` or `HTTP_PROXY` is not the address of a proxy.",
    "zh-Hans": "`HTTPS_PROXY` 或 `HTTP_PROXY` 不是有效的代理地址。",
  },
  redirected: {
    en: "{origin} answered with a redirect, which the token must not follow. Give Casebook's own address, and let `/api/v1/snapshots` past any sign-in in front of it.",
    "zh-Hans":
      "{origin} 返回了重定向，而令牌不会随重定向发送。请提供 Casebook 自身的地址，并让 `/api/v1/snapshots` 绕过它前面的登录网关。",
  },
  refused: { en: "{origin} answered {status}: {detail}", "zh-Hans": "{origin} 返回 {status}：{detail}" },
  stranger: {
    en: "{origin} answered {status}, and not as Casebook does. Check the address, and any proxy in front of it.",
    "zh-Hans": "{origin} 返回 {status}，但这不是 Casebook 的响应。请检查地址及其前面的代理。",
  },
  retrying: {
    en: "{why} Trying again in {seconds, number} s.",
    "zh-Hans": "{why}将在 {seconds, number} 秒后重试。",
  },
  notPushed: { en: "The snapshot was not pushed. {why}", "zh-Hans": "快照未能推送。{why}" },
});

const WAITS_SECONDS = [2, 5, 15, 30, 60];
const LONGEST_WAIT_SECONDS = 120;
const ANSWER_WITHIN_MS = 10 * MINUTE;
const MOST_ANSWER_BYTES = 64 * 1024;

const receiptSchema = z.object({ id: z.string(), url: z.string(), repeated: z.boolean() });
export type Receipt = z.infer<typeof receiptSchema>;
const problemSchema = z.object({ detail: z.string() });

export interface Sending {
  destination: URL;
  token: string;
  language: Language;
  onRetry: (why: Message) => void;
  wait?: (ms: number) => Promise<void>;
}

interface Failure {
  why: Message;
  mayPass: boolean;
  retryAfterSeconds?: number;
}

/** Trying again is safe, since the server takes a snapshot once however often it arrives. */
export async function sendSnapshot(gzipped: Buffer, sending: Sending): Promise<Receipt> {
  const { destination, onRetry, wait = sleep } = sending;
  const dispatcher = dispatcherFor(destination);
  try {
    for (let attempt = 0; ; attempt++) {
      const outcome = await sendOnce(gzipped, sending, dispatcher);
      if (!("why" in outcome)) return outcome;
      const { why, mayPass, retryAfterSeconds = 0 } = outcome;
      const least = WAITS_SECONDS[attempt];
      if (!mayPass || !least) throw new Problem("unreachable", say.notPushed({ why }));
      // Clusters that were turned away together must not come back together.
      const spread = Math.max(least, retryAfterSeconds) * (1 + Math.random() / 2);
      const seconds = Math.min(Math.round(spread), LONGEST_WAIT_SECONDS);
      onRetry(say.retrying({ why, seconds }));
      await wait(seconds * 1000);
    }
  } finally {
    await dispatcher.destroy();
  }
}

function dispatcherFor(destination: URL): Dispatcher {
  const proxy = proxyFromEnvironment(destination);
  try {
    return proxy ? new ProxyAgent(proxy.includes("://") ? proxy : `http://${proxy}`) : new Agent();
  } catch {
    throw new Problem("invalid", say.badProxy());
  }
}

async function sendOnce(
  gzipped: Buffer,
  { destination: { origin }, token, language }: Sending,
  dispatcher: Dispatcher,
): Promise<Receipt | Failure> {
  try {
    const { statusCode, headers, body } = await request(`${origin}/api/v1/snapshots?lang=${language}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/gzip" },
      body: gzipped,
      headersTimeout: ANSWER_WITHIN_MS,
      dispatcher,
    });
    const answer = await jsonIn(body);
    const { data: receipt } = receiptSchema.safeParse(answer);
    if (receipt && statusCode < 300) return receipt;
    if (statusCode >= 300 && statusCode < 400) return { why: say.redirected({ origin }), mayPass: false };
    const status = term(String(statusCode));
    const detail = problemSchema.safeParse(answer).data?.detail.slice(0, 500);
    return {
      why: detail ? say.refused({ origin, status, detail }) : say.stranger({ origin, status }),
      mayPass: statusCode === 429 || statusCode >= 500,
      retryAfterSeconds: Number(headers["retry-after"]) || undefined,
    };
  } catch (error) {
    const code = codeOf(error);
    const isUntrusted = /CERT|SIGNATURE/.test(code);
    const why = (isUntrusted ? say.untrusted : say.unreachable)({ origin, code: term(code) });
    return { why, mayPass: !isUntrusted };
  }
}

async function jsonIn(body: AsyncIterable<Buffer>): Promise<unknown> {
  let whole = Buffer.alloc(0);
  for await (const chunk of body) {
    whole = Buffer.concat([whole, chunk]);
    if (whole.length > MOST_ANSWER_BYTES) return undefined;
  }
  try {
    return JSON.parse(whole.toString());
  } catch {
    return undefined;
  }
}
