// Each way in which the proxy can break an answer, and the words in which Casebook must then name the cause.
import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { gzipSync } from "node:zlib";
import type { Answer } from "./upstream";

export interface Exchange {
  url: URL;
  response: ServerResponse;
  now: Date;
  /** Where to break a body, as a share of its length. */
  offset: number;
  /** How many requests have been struck, this one included. */
  serial: number;
  /** The API server's answer to this request, or to another. */
  real: (url?: URL) => Promise<Answer>;
}

export type Target = "discovery" | "list" | "log" | "metrics";

export interface Fault {
  inflict: (exchange: Exchange) => void | Promise<void>;
  cause: RegExp;
  /** By default, every sort of request. */
  only?: Target[];
  /** Only the deadline ends it. */
  holds?: true;
  /** Where it strikes a list once, another try mends it. */
  heals?: true;
}

const LATE = /reached its limit of|did not answer in time/;
const DROPPED = /broke off/;
const GARBLED = /not what a Kubernetes API server sends/;
const LOOPING = /same page/;
const JSON_TYPE = { "content-type": "application/json" };
const DRIP_MS = 20;

export async function forward({ response, real }: Exchange): Promise<void> {
  const { status, type, packed } = await real();
  response.writeHead(status, { "content-type": type, "content-encoding": "gzip" }).end(packed);
}

/** Never the whole, and never just whole lines of text, which no reader could tell from the whole. */
function headOf(bytes: Buffer, offset: number): Buffer {
  let end = Math.min(Math.floor(bytes.length * offset), bytes.length - 2);
  while (bytes[end - 1] === 10) end--;
  return bytes.subarray(0, Math.max(0, end));
}

/** Promises a byte more than the whole answer, sends its head, and then does as it is told. */
function partly(then: (response: ServerResponse) => void): Fault["inflict"] {
  return async ({ response, real, offset }) => {
    const { type, body } = await real();
    response.writeHead(200, { "content-type": type, "content-length": body.length + 1 }).flushHeaders();
    response.write(headOf(body, offset), () => then(response));
  };
}

function drip({ response }: Exchange): void {
  response.writeHead(200, JSON_TYPE);
  const timer = setInterval(() => response.write(" "), DRIP_MS);
  response.on("close", () => clearInterval(timer));
}

function cut(bytesOf: (answer: Answer, offset: number) => Buffer, headers?: OutgoingHttpHeaders): Fault {
  const inflict: Fault["inflict"] = async ({ response, real, offset }) => {
    const answer = await real();
    const bytes = bytesOf(answer, offset);
    response
      .writeHead(200, { "content-type": answer.type, "content-length": bytes.length, ...headers })
      .end(bytes);
  };
  // A log has no end to miss.
  return { inflict, cause: GARBLED, only: ["discovery", "list", "metrics"] };
}

/** With its own clock, which is years out. */
function html(code: number): Fault["inflict"] {
  const headers = { "content-type": "text/html", date: "Thu, 01 Jan 2099 00:00:00 GMT" };
  return ({ response }) =>
    void response.writeHead(code, headers).end(`<html>\n<h1>${code} nginx</h1>\n</html>\n`);
}

function status(code: number, retryAfter?: (now: Date) => string): Fault {
  const body = JSON.stringify({ kind: "Status", apiVersion: "v1", status: "Failure", code });
  const inflict: Fault["inflict"] = ({ response, now }) =>
    void response
      .writeHead(code, { ...JSON_TYPE, ...(retryAfter && { "retry-after": retryAfter(now) }) })
      .end(body);
  return { inflict, cause: new RegExp(`\\b${code}\\b`) };
}

function json(
  make: (exchange: Exchange) => object | Promise<object>,
  only?: Target[],
  cause = GARBLED,
): Fault {
  const inflict: Fault["inflict"] = async (exchange) => {
    const document = await make(exchange);
    exchange.response.writeHead(200, JSON_TYPE).end(JSON.stringify(document));
  };
  return { inflict, cause, only };
}

async function documentAt({ real, url }: Exchange, path?: string): Promise<object> {
  return JSON.parse((await real(path ? new URL(path, url) : url)).body.toString()) as object;
}

/** The first page, whichever was asked for, as from a proxy that drops `continue`. */
async function firstPage(exchange: Exchange, token: string): Promise<object> {
  const url = new URL(exchange.url);
  url.searchParams.delete("continue");
  return { ...(await documentAt(exchange, url.href)), metadata: { continue: token } };
}

const later =
  (seconds: number) =>
  (now: Date): string =>
    new Date(now.getTime() + seconds * 1000).toUTCString();

const faults = {
  "stall before the headers": { inflict: () => undefined, cause: LATE, holds: true },
  "stall mid-body": { inflict: partly(() => undefined), cause: LATE, holds: true },
  "slow drip": { inflict: drip, cause: LATE, holds: true },
  "reset mid-body": { inflict: partly((response) => response.destroy()), cause: DROPPED, heals: true },
  "truncated, with a false length": {
    inflict: partly((response) => response.socket?.end()),
    cause: DROPPED,
    heals: true,
  },
  "truncated, with a true length": cut(({ body }, offset) => headOf(body, offset)),
  "truncated inside gzip": cut(({ body }, offset) => gzipSync(headOf(body, offset)), {
    "content-encoding": "gzip",
  }),
  "truncated gzip": cut(({ packed }, offset) => headOf(packed, offset), { "content-encoding": "gzip" }),
  "HTML with 200": { inflict: html(200), cause: GARBLED },
  "HTML with 502": { inflict: html(502), cause: /\b502\b/, heals: true },
  "HTML with 503": { inflict: html(503), cause: /\b503\b/, heals: true },
  "401": status(401),
  "403": { ...status(403), cause: /\b403\b|may not read/ },
  "404": { ...status(404), only: ["list"] },
  "410": status(410),
  "429, for a moment": { ...status(429, () => "0"), heals: true },
  "429, until a date that has come": { ...status(429, later(0)), heals: true },
  "429, for longer than the run": {
    ...status(429, () => "59"),
    holds: true,
    cause: /\b429\b|reached its limit of/,
  },
  "429, for a day": status(429, () => "86400"),
  "429, until tomorrow": status(429, later(86_400)),
  "500": { ...status(500), heals: true },
  "an empty object": json(() => ({})),
  "a Status with 200": json(() => ({ kind: "Status", apiVersion: "v1", status: "Success" })),
  "null for the items": json(
    () => ({ kind: "PodList", apiVersion: "v1", metadata: {}, items: null }),
    ["list"],
  ),
  "another kind's list": json(
    () => ({ kind: "PodTemplateList", apiVersion: "v1", metadata: {}, items: [] }),
    ["list"],
  ),
  "another group's discovery": json(
    (exchange) => documentAt(exchange, "/apis/node.k8s.io/v1"),
    ["discovery"],
  ),
  "empty discovery": json(() => ({ resources: [], groups: [] }), ["discovery"]),
  "one token for ever": json((exchange) => firstPage(exchange, "again"), ["list"], LOOPING),
  "one page under fresh tokens": json(
    (exchange) => firstPage(exchange, `fresh-${exchange.serial}`),
    ["list"],
    /same page|empty pages/,
  ),
  "empty pages under fresh tokens": json(
    async (exchange) => ({ ...(await firstPage(exchange, `fresh-${exchange.serial}`)), items: [] }),
    ["list"],
    /empty pages|objects of one custom kind at most/,
  ),
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof faults;
export const FAULTS: Record<FaultName, Fault> = faults;
export const FAULT_NAMES = Object.keys(faults) as FaultName[];

export function targetOf(path: string): Target {
  if (path === "/metrics") return "metrics";
  if (path.endsWith("/log")) return "log";
  return /^\/(?:version|api\/v1|apis(?:\/[^/]+\/[^/]+)?)$/.test(path) ? "discovery" : "list";
}
