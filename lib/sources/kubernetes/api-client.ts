import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { Dispatcher } from "undici";
import { term } from "@/lib/i18n/message";
import type { Handshake } from "@/lib/snapshot/connection";
import { isRecord } from "@/lib/snapshot/objects";
import { type Validity, validityOf } from "@/lib/snapshot/validity";
import { type Body, readBody } from "./body";
import { type Credentials, credentialsOf } from "./credentials";
import { unlessAborted } from "./deadline";
import type { Endpoint } from "./endpoint";
import { explainFault, Fault, faultOfError, faultOfStatus } from "./faults";
import { MOST_CONNECTIONS, openPool } from "./pool";
import { faultOfProxy, queueOf, type RancherProxy, rancherProxyOf } from "./rancher-proxy";
import { type Failure, waitBeforeRetry } from "./retry";

const MOST_BYTES = 256 * 1024 * 1024;
const MOST_REFUSAL_BYTES = 4096;
/** Just past the API server's own limit for a request, so that its answer comes first if it is alive. */
const STALL_MS = 65_000;

const ACCESS_REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";

export interface GetOptions {
  query?: Record<string, string | number | undefined>;
  accept?: string;
  /** Unpacked. */
  mostBytes?: number;
  /** The longest silence, before the answer or within it. */
  stallMs?: number;
  /** A status that is an answer to this request, and not worth another try. */
  finalStatus?: number;
}

export interface Action {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
  namespace?: string;
}

type Request = Omit<GetOptions, "query"> & { path: string } & (
    | { method: "GET"; body?: undefined }
    | { method: "POST"; path: typeof ACCESS_REVIEWS; body: string }
  );

/** The only code that talks to a cluster. It can GET, and ask what it may do. Every failure is a `Fault`. */
export class ApiClient {
  readonly host: string;
  readonly ownNamespaces: readonly string[];
  /** How far the server's clock is ahead of this machine's, to the second. */
  clockOffsetMs = 0;
  /** Set where the server is a path of Rancher's proxy. */
  readonly rancherProxy: RancherProxy | undefined;
  readonly #endpoint: Endpoint;
  readonly #server: URL;
  readonly #credentials: Credentials;
  readonly #pool: Dispatcher;
  readonly #signal: AbortSignal;
  readonly #limit = pLimit(MOST_CONNECTIONS);
  #sharedQueue: LimitFunction | undefined;
  #serverCertificate: Validity | undefined;

  /** The client lasts until the signal fires; from then on, each request fails with the signal's reason. */
  static async open(endpoint: Endpoint, signal: AbortSignal): Promise<ApiClient> {
    return new ApiClient(endpoint, await credentialsOf(endpoint, signal), signal);
  }

  private constructor(endpoint: Endpoint, credentials: Credentials, signal: AbortSignal) {
    this.#server = new URL(endpoint.cluster.server);
    this.#credentials = credentials;
    this.#pool = openPool(endpoint, credentials.secureContext, signal, (certificate) => {
      this.#serverCertificate ??= validityOf(certificate);
    });
    this.#signal = signal;
    this.host = this.#server.host;
    this.ownNamespaces = credentials.ownNamespaces;
    this.#endpoint = endpoint;
    this.rancherProxy = rancherProxyOf(this.#server.href);
    if (!this.rancherProxy) return;
    this.#sharedQueue = queueOf(this.rancherProxy);
    // With one request each in the shared queue, a long run cannot starve a connection test.
    this.#limit.concurrency = 1;
  }

  /** The same credentials, for another path of the same server. */
  under(path: string): ApiClient {
    const cluster = { ...this.#endpoint.cluster, server: this.#server.origin + path };
    return new ApiClient({ ...this.#endpoint, cluster }, this.#credentials, this.#signal);
  }

  /** Call it once the server has answered. */
  handshake(): Handshake {
    const at = new Date(Date.now() + this.clockOffsetMs).toISOString();
    return { at, server: this.#serverCertificate, ...this.#credentials.certificates };
  }

  stopTakingTurns(): void {
    this.#sharedQueue = undefined;
    this.#limit.concurrency = MOST_CONNECTIONS;
  }

  get(path: string, { query = {}, ...options }: GetOptions = {}): Promise<Body> {
    const search = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
    );
    return this.#send({
      ...options,
      method: "GET",
      path: search.length ? `${path}?${search.join("&")}` : path,
    });
  }

  async getJson(path: string, options?: GetOptions): Promise<Record<string, unknown>> {
    return this.parse(await this.get(path, options));
  }

  /** The one request that is no GET. The API server answers it and stores nothing. */
  async mayI(resourceAttributes: Action): Promise<boolean> {
    const review = { apiVersion: "authorization.k8s.io/v1", kind: "SelfSubjectAccessReview" };
    const body = JSON.stringify({ ...review, spec: { resourceAttributes } });
    const { status } = this.parse(await this.#send({ method: "POST", path: ACCESS_REVIEWS, body }));
    return isRecord(status) && status.allowed === true;
  }

  notKubernetes(): Fault {
    return new Fault(explainFault.notKubernetes({ host: this.host }));
  }

  /** `prune` drops bytes that are not worth parsing. */
  parse({ text, truncated }: Body, prune?: (json: Buffer) => Buffer): Record<string, unknown> {
    if (truncated) throw new Fault(explainFault.tooLarge({ host: this.host }));
    try {
      const parsed: unknown = JSON.parse(text(prune));
      if (isRecord(parsed)) return parsed;
    } catch {
      // The parser's error quotes the text.
    }
    throw this.notKubernetes();
  }

  /** A request keeps its place while it waits to be retried, which eases the load on a busy server. */
  #send(request: Request): Promise<Body> {
    return this.#limit(async () => {
      for (let retries = 0; ; retries++) {
        this.#signal.throwIfAborted();
        const attempt = (): Promise<Body | Failure> => unlessAborted(this.#signal, this.#attempt(request));
        const outcome = await unlessAborted(this.#signal, this.#sharedQueue?.(attempt) ?? attempt());
        if (!("fault" in outcome)) return outcome;
        if (request.finalStatus && outcome.fault.status === request.finalStatus) throw outcome.fault;
        const wait = waitBeforeRetry(outcome, retries, Date.now() + this.clockOffsetMs);
        if (wait === undefined) throw this.#blameCertificate(outcome.fault);
        await sleep(wait, undefined, { signal: this.#signal }).catch(() => {
          throw outcome.fault;
        });
      }
    });
  }

  async #attempt(request: Request): Promise<Body | Failure> {
    const { method, path, body, accept, mostBytes = MOST_BYTES, stallMs = STALL_MS } = request;
    try {
      // undici follows no redirect unless it is told to.
      const response = await this.#pool.request({
        origin: this.#server.origin,
        path: this.#server.pathname.replace(/\/$/, "") + path,
        method,
        body,
        headers: {
          ...this.#credentials.headers,
          ...(body && { "content-type": "application/json" }),
          accept: accept ?? "application/json",
          "accept-encoding": "gzip",
          "user-agent": "casebook",
        },
        headersTimeout: stallMs,
        bodyTimeout: stallMs,
      });
      const { statusCode, headers } = response;
      const offset = Date.parse(String(headers.date)) - Date.now();
      // A load balancer's page has the load balancer's time, by which no object may be judged.
      const isServers = statusCode < 500 && !String(headers["content-type"]).startsWith("text/html");
      if (isServers && !Number.isNaN(offset)) this.clockOffsetMs = offset;
      const read = (most: number): Promise<Body> =>
        readBody(response.body, headers["content-encoding"] === "gzip", most);
      if (statusCode === 200 || statusCode === 201) return await read(mostBytes);
      const proxy = this.rancherProxy;
      const known = proxy && faultOfProxy(proxy, statusCode, (await read(MOST_REFUSAL_BYTES)).text());
      if (!proxy) await response.body.dump();
      return {
        fault: known ?? faultOfStatus(statusCode, this.host),
        retryAfter: headers["retry-after"]?.toString(),
      };
    } catch (error) {
      return { fault: faultOfError(error, this.host) };
    }
  }

  /** A server does not say that a certificate has run out: it answers 401, or hangs up. */
  #blameCertificate(fault: Fault): Fault {
    const { certificateExpiry = Infinity } = this.#credentials;
    const hasExpired = certificateExpiry < Date.now() + this.clockOffsetMs;
    if (!hasExpired || !fault.is("unauthorized", "clientCertificateRefused", "dropped")) return fault;
    const date = term(new Date(certificateExpiry).toISOString().slice(0, 10));
    return new Fault(explainFault.clientCertificateExpired({ date }), fault.status);
  }
}
