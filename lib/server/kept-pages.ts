// To everyone who is not signed in, an article is the same but for its nonce. So it is rendered once, and kept.
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { promisify } from "node:util";
import { constants, gunzipSync, gzip } from "node:zlib";
import Negotiator from "negotiator";
import { SESSION_COOKIE } from "@/lib/access/caller";
import type { Language } from "@/lib/i18n/languages";

/** The home page or an article, with no search and no run. */
const SAME_FOR_ALL = /^\/(?:cases\/[a-z\d-]+)?(?:\?lang=[\w-]{1,20})?$/;
/** With one of these, the request is a member's, or Next.js's own for a part of a page. */
const PARTICULAR = /^(?:authorization|rsc|next-.*)$/;
/** The front door sets the others afresh. */
const KEPT_HEADERS = ["cache-control", "content-type", "vary"];
const MOST_KEPT = 300;

interface Page {
  headers: OutgoingHttpHeaders;
  /** What stands between one nonce and the next. */
  pieces: Buffer[];
}

export type ServePage = (
  request: IncomingMessage,
  response: ServerResponse,
  facts: { language: Language; nonce: string },
) => Promise<void>;

export function keepingPages(
  render: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): ServePage {
  const pages = new Map<string, Page>();

  return (request, response, { language, nonce }) => {
    if (!isSameForAll(request)) return render(request, response);
    const key = `${language} ${request.url ?? ""}`;
    const page = pages.get(key);
    if (page) return send(page, nonce, request, response);
    overhear(response, (html) => {
      const [oldest = ""] = pages.keys();
      if (pages.size >= MOST_KEPT) pages.delete(oldest);
      const headers = Object.entries(response.getHeaders()).filter(([name]) => KEPT_HEADERS.includes(name));
      const pieces = html.split(nonce).map((piece) => Buffer.from(piece));
      pages.set(key, { headers: Object.fromEntries(headers), pieces });
    });
    return render(request, response);
  };
}

function isSameForAll({ method, url = "", headers }: IncomingMessage): boolean {
  return (
    method === "GET" &&
    SAME_FOR_ALL.test(url) &&
    !headers.cookie?.includes(SESSION_COOKIE) &&
    !Object.keys(headers).some((name) => PARTICULAR.test(name))
  );
}

/** Gives the page once all of it has been sent, unless it is an error's. */
function overhear(response: ServerResponse, onPage: (html: string) => void): void {
  const chunks: Buffer[] = [];
  for (const method of ["write", "end"] as const) {
    const original = response[method].bind(response) as (...given: unknown[]) => never;
    response[method] = (...given: unknown[]): never => {
      const [chunk] = given;
      if (typeof chunk === "string" || chunk instanceof Uint8Array) chunks.push(Buffer.from(chunk));
      return original(...given);
    };
  }
  response.once("finish", () => {
    if (response.statusCode !== 200) return;
    const sent = Buffer.concat(chunks);
    const isZipped = response.getHeader("content-encoding") === "gzip";
    const html = String(isZipped ? gunzipSync(sent, { finishFlush: constants.Z_SYNC_FLUSH }) : sent);
    if (html.endsWith("</html>")) onPage(html);
  });
}

async function send(
  { headers, pieces }: Page,
  nonce: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const between = Buffer.from(nonce);
  const html = Buffer.concat(pieces.flatMap((piece) => [between, piece]).slice(1));
  const mayZip = new Negotiator(request).encoding(["gzip"]) !== undefined;
  const body = mayZip
    ? await promisify(gzip)(html, { level: constants.Z_BEST_SPEED, chunkSize: 128 * 1024 })
    : html;
  const encoding = mayZip && { "content-encoding": "gzip" };
  response.writeHead(200, { ...headers, ...encoding, "content-length": body.length }).end(body);
}
