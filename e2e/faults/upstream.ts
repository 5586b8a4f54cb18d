import { gzipSync } from "node:zlib";
import { Pool } from "undici";
import type { DirectConnection } from "@/lib/sources/kubernetes/connection";
import type { Recorded } from "./restore";

/** A server may send fewer than were asked for. This few give the larger kinds several pages. */
export const PAGE_SIZE = 25;

const LOG = /^\/api\/v1\/namespaces\/([^/]+)\/pods\/([^/]+)\/log$/;

export interface Answer {
  status: number;
  type: string;
  body: Buffer;
  packed: Buffer;
}

export function answerOf(status: number, type: string, text: string | Buffer): Answer {
  const body = Buffer.from(text);
  return { status, type, body, packed: gzipSync(body, { level: 1 }) };
}

/** The lab's API server. Each answer is kept, so every run meets the same cluster and a seed the same bytes. */
export class Upstream {
  readonly #pool: Pool;
  readonly #recorded: Recorded;
  readonly #answers = new Map<string, Promise<Answer>>();

  constructor({ server, ca, clientCertificate: cert, clientKey: key }: DirectConnection, recorded: Recorded) {
    this.#pool = new Pool(server, { connect: { ca, cert, key } });
    this.#recorded = recorded;
  }

  /** The cluster's clock stands at the time of the recording. */
  get now(): Date {
    return new Date(this.#recorded.takenAt);
  }

  get(url: URL, accept: string): Promise<Answer> {
    const key = `${url.pathname}${url.search} ${accept}`;
    const answer = this.#answers.get(key) ?? this.#ask(url, accept);
    this.#answers.set(key, answer);
    return answer;
  }

  /** The connection test's access reviews. */
  async post(path: string, json: string): Promise<Answer> {
    const headers = { "content-type": "application/json" };
    const { statusCode, body } = await this.#pool.request({ method: "POST", path, headers, body: json });
    return answerOf(statusCode, "application/json", await body.text());
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  async #ask({ pathname, searchParams }: URL, accept: string): Promise<Answer> {
    const [, namespace, pod] = LOG.exec(pathname) ?? [];
    if (pod) return this.#logOf(namespace, pod, searchParams.get("container"));
    const query = new URLSearchParams(searchParams);
    if (Number(query.get("limit")) > PAGE_SIZE) query.set("limit", String(PAGE_SIZE));
    const path = `${pathname}?${query.toString()}`;
    const { statusCode, headers, body } = await this.#pool.request({
      method: "GET",
      path,
      headers: { accept },
    });
    return answerOf(statusCode, String(headers["content-type"]), Buffer.from(await body.arrayBuffer()));
  }

  /** A stand-in for the kubelet, which this lab lacks: the lines that were recorded. */
  #logOf(namespace: string | undefined, name: string, container: string | null): Answer {
    const lines = this.#recorded.logs
      .filter(({ pod }) => pod.namespace === namespace && pod.name === name)
      .flatMap((tail) => (tail.container === container ? tail.lines : []));
    return answerOf(200, "text/plain", lines.map(({ at = "", text }) => `${at} ${text}\n`).join(""));
  }
}
