import { setTimeout as sleep } from "node:timers/promises";
import { createSecureContext } from "node:tls";
import type { Dispatcher } from "undici";
import { defineMessages, term } from "@/lib/i18n/message";
import { isProblem } from "@/lib/i18n/problem";
import { isRecord } from "@/lib/snapshot/objects";
import { readBody } from "../kubernetes/body";
import { parseProxy } from "../kubernetes/connection-fields";
import { unlessAborted } from "../kubernetes/deadline";
import { proxyFromEnvironment } from "../kubernetes/environment-proxy";
import { codeOf } from "../kubernetes/error-code";
import { Fault, faultOfError, faultOfStatus } from "../kubernetes/faults";
import { openPool } from "../kubernetes/pool";
import { waitBeforeRetry } from "../kubernetes/retry";

const say = defineMessages("azureChannel", {
  unreachable: {
    en: "{host} could not be reached ({code}). The machine that runs Casebook needs HTTPS access to it, directly or through a proxy.",
    "zh-Hans": "无法访问 {host}（{code}）。运行 Casebook 的机器需要能直接或通过代理以 HTTPS 访问它。",
  },
  redirect: {
    en: "{host} answered with a redirect ({code}), which Casebook never follows. Check any proxy or sign-in page on the way.",
    "zh-Hans": "{host} 返回了重定向（{code}），而 Casebook 不会跟随重定向。请检查链路上的代理或登录页。",
  },
  throttled: {
    en: "{host} kept asking Casebook to wait (429). Try again in a few minutes.",
    "zh-Hans": "{host} 持续限流（429）。请几分钟后重试。",
  },
  serverError: {
    en: "{host} answered with an error of its own ({code}). Try again later.",
    "zh-Hans": "{host} 返回了服务端错误（{code}）。请稍后重试。",
  },
  notAzure: {
    en: "The answer from {host} is not what Azure sends. Check any proxy or sign-in page on the way.",
    "zh-Hans": "{host} 的响应不像是来自 Azure。请检查链路上的代理或登录页。",
  },
  tooLarge: {
    en: "One answer from {host} was larger than the limit of 16 MB.",
    "zh-Hans": "{host} 的单个响应超过了 16 MB 的上限。",
  },
});

const MOST_BYTES = 16 * 1024 * 1024;
const STALL_MS = 65_000;

export interface Answer {
  status: number;
  body: Record<string, unknown>;
}

type Request = Pick<Dispatcher.RequestOptions, "method" | "path"> & {
  headers: Record<string, string>;
  body?: string;
};

type Attempt = { answer: Answer } | { fault: Fault; retryAfter?: string; plain: Fault };

/** Requests to one of Azure's hosts, and to no other. It lasts until the signal fires. */
export class Channel {
  readonly origin: string;
  readonly host: string;
  readonly #pool: Dispatcher;
  readonly #signal: AbortSignal;

  constructor(origin: string, proxy: string | undefined, signal: AbortSignal) {
    const url = new URL(origin);
    const through = proxy ?? proxyFromEnvironment(url);
    const cluster = { server: origin, skipTLSVerify: false };
    const endpoint = { cluster, user: {}, proxy: through && parseProxy(through) };
    this.origin = origin;
    this.host = url.host;
    this.#pool = openPool(endpoint, createSecureContext(), signal);
    this.#signal = signal;
  }

  /** Gives a success or a refusal (4xx) for the caller to read. All else is a `Fault`, once retrying has failed. */
  async send(request: Request): Promise<Answer> {
    for (let retries = 0; ; retries++) {
      this.#signal.throwIfAborted();
      const outcome = await unlessAborted(this.#signal, this.#attempt(request));
      if ("answer" in outcome) return outcome.answer;
      const wait = waitBeforeRetry(outcome, retries, Date.now());
      if (wait === undefined) throw outcome.plain;
      await sleep(wait, undefined, { signal: this.#signal }).catch(() => {
        throw outcome.plain;
      });
    }
  }

  notAzure(): Fault {
    return new Fault(say.notAzure({ host: this.host }));
  }

  /** The `fault` decides about retrying, and `plain` words it for Azure. */
  async #attempt(request: Request): Promise<Attempt> {
    const { host } = this;
    try {
      // undici follows no redirect unless it is told to.
      const { statusCode: status, ...response } = await this.#pool.request({
        ...request,
        origin: this.origin,
        headers: { ...request.headers, "accept-encoding": "gzip", "user-agent": "casebook" },
        headersTimeout: STALL_MS,
        bodyTimeout: STALL_MS,
      });
      const id = status === 429 ? "throttled" : status >= 500 ? "serverError" : "redirect";
      if (id !== "redirect" || (status >= 300 && status < 400)) {
        await response.body.dump();
        return {
          fault: faultOfStatus(status, host),
          retryAfter: response.headers["retry-after"]?.toString(),
          plain: new Fault(say[id]({ host, code: term(String(status)) })),
        };
      }
      const isGzip = response.headers["content-encoding"] === "gzip";
      const { text, truncated } = await readBody(response.body, isGzip, MOST_BYTES);
      if (truncated) throw new Fault(say.tooLarge({ host }));
      return { answer: { status, body: this.#parse(text()) } };
    } catch (error) {
      const fault = faultOfError(error, host);
      const isApt = isProblem(error) || fault.is("timedOut", "dropped", "proxyRefused");
      return {
        fault,
        plain: isApt ? fault : new Fault(say.unreachable({ host, code: term(codeOf(error)) })),
      };
    }
  }

  #parse(text: string): Record<string, unknown> {
    try {
      const parsed: unknown = JSON.parse(text.replace(/^\uFEFF/, ""));
      if (isRecord(parsed)) return parsed;
    } catch {
      // The parser's error quotes the text.
    }
    throw this.notAzure();
  }
}
