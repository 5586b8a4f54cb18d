import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { DirectConnection } from "@/lib/sources/kubernetes/connection";
import { issue } from "@/lib/sources/kubernetes/testing/certificates";
import { type Exchange, FAULTS, type FaultName, forward } from "./faults";
import type { Upstream } from "./upstream";

/** One fault, and where it strikes. */
export interface Strike {
  fault: FaultName;
  path: string;
  /** How many requests for that path are spared first. For a list, the pages before the fault. */
  after?: number;
  /** Where a body is broken, as a share of its length. */
  offset?: number;
  /** `spreading` strikes every later request too, whatever its path. By default `always`. */
  lasts?: "once" | "always" | "spreading";
}

/** A loopback HTTPS proxy before the lab's API server, which breaks the answers that it is told to. */
export class FaultProxy {
  /** The paths that were asked for since it was armed. */
  requests: string[] = [];
  struck: string[] = [];
  /** Struck requests that will keep the client waiting for longer than a test should. */
  held = 0;
  readonly #upstream: Upstream;
  readonly #authority = issue("authority");
  readonly #server = createServer(issue("proxy", { issuer: this.#authority }), (request, response) => {
    this.#serve(request, response).catch((error: unknown) => this.#mistakes.push(error));
  });
  readonly #mistakes: unknown[] = [];
  #strike: Strike | undefined;

  constructor(upstream: Upstream) {
    this.#upstream = upstream;
  }

  async listen(): Promise<DirectConnection> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = this.#server.address() as AddressInfo;
    return { type: "direct", server: `https://127.0.0.1:${port}`, ca: this.#authority.cert, token: "unused" };
  }

  arm(strike?: Strike): void {
    this.#strike = strike;
    this.requests = [];
    this.struck = [];
    this.held = 0;
  }

  /** A mistake of its own must not pass for a fault that Casebook survived. */
  assertSound(): void {
    if (this.#mistakes.length > 0) throw new AggregateError(this.#mistakes.splice(0), "The proxy failed.");
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "", "https://127.0.0.1");
    const strike = this.#strikeAt(url.pathname);
    const { accept = "*/*" } = request.headers;
    const fetch = (from = url): ReturnType<Upstream["get"]> => this.#upstream.get(from, accept);
    const exchange: Exchange = {
      url,
      response,
      now: this.#upstream.now,
      offset: strike?.offset ?? 0.5,
      serial: this.struck.length,
      real:
        request.method === "POST"
          ? async () => this.#upstream.post(url.pathname, await text(request))
          : fetch,
    };
    response.setHeader("date", exchange.now.toUTCString());
    if (!strike) return forward(exchange);
    const fault = FAULTS[strike.fault];
    if (fault.holds) this.held++;
    await fault.inflict(exchange);
  }

  #strikeAt(path: string): Strike | undefined {
    const earlier = this.requests.filter((each) => each === path).length;
    this.requests.push(path);
    if (!this.#strike) return undefined;
    const { after = 0, lasts = "always" } = this.#strike;
    const isDue = path === this.#strike.path && earlier >= after;
    const hasBegun = this.struck.length > 0;
    if (!(hasBegun && lasts !== "always" ? lasts === "spreading" : isDue)) return undefined;
    this.struck.push(path);
    return this.#strike;
  }
}
