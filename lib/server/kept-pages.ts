// Readers who would be shown the same article get one rendering of it, with their own nonce and mark.
import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { constants, gunzipSync } from "node:zlib";
import Negotiator from "negotiator";
import { SESSION_COOKIE } from "@/lib/access/caller";
import type { Language } from "@/lib/i18n/languages";
import { logFault } from "@/lib/log";
import type { Edition } from "@/lib/services/editions";
import { type ZippedTemplate, zippedTemplate } from "./zipped-template";

/** The home page or an article, with no search and no run. */
const PLAIN_PAGE = /^\/(?:cases\/(?<slug>[a-z\d-]+))?(?:\?lang=(?:en|zh-Han[st]))?$/;
/** With one of these, the request is a program's, or Next.js's own for a part of a page. */
const PARTICULAR = /^(?:authorization|rsc|next-.*)$/;
/** The front door sets the others afresh. */
const KEPT_HEADERS = ["cache-control", "content-type", "vary"];
/** About 40 KB each. */
const MOST_KEPT = 750;
const STRANGERS: Edition = { key: "" };

interface Page {
  headers: OutgoingHttpHeaders;
  template: ZippedTemplate;
}

type Asked = Pick<IncomingMessage, "method" | "url" | "headers">;

export type ServePage = (
  request: IncomingMessage,
  response: ServerResponse,
  facts: { language: Language; nonce: string },
) => Promise<void>;

/** `editionFor` says which edition of an article the holder of a session gets, if it can be kept at all. */
export function keepingPages(
  render: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
  editionFor: (headers: IncomingHttpHeaders, slug: string) => Promise<Edition | undefined>,
): ServePage {
  /** The one that was read last comes last. */
  const pages = new Map<string, Page>();
  const keep = (key: string, page: Page): void => {
    pages.delete(key);
    const [stalest = ""] = pages.keys();
    if (pages.size >= MOST_KEPT) pages.delete(stalest);
    pages.set(key, page);
  };

  const editionOf = async ({ method, url = "", headers }: Asked): Promise<Edition | undefined> => {
    const plain = method === "GET" && PLAIN_PAGE.exec(url);
    if (!plain || Object.keys(headers).some((name) => PARTICULAR.test(name))) return undefined;
    if (!headers.cookie?.includes(SESSION_COOKIE)) return STRANGERS;
    const { slug } = plain.groups ?? {};
    // The page meets the same failure, and explains it.
    return slug ? editionFor(headers, slug).catch(() => undefined) : undefined;
  };

  return async (request, response, { language, nonce }) => {
    // Next.js changes the request that it is given.
    const asked = { method: request.method, url: request.url, headers: { ...request.headers } };
    const edition = await editionOf(asked);
    if (!edition) return render(request, response);
    const key = `${language} ${asked.url ?? ""} ${edition.key}`;
    const values = edition.mark ? [nonce, edition.mark] : [nonce];
    const page = pages.get(key);
    if (page) {
      keep(key, page);
      send(page, values, request, response);
      return;
    }
    overhear(response, async (html) => {
      // What the page was made from may have changed while it was rendered.
      if ((await editionOf(asked))?.key !== edition.key) return;
      const headers = Object.entries(response.getHeaders()).filter(([name]) => KEPT_HEADERS.includes(name));
      keep(key, { headers: Object.fromEntries(headers), template: zippedTemplate(html, values) });
    });
    return render(request, response);
  };
}

/** Gives the page once all of it has been sent, unless it is an error's. */
function overhear(response: ServerResponse, onPage: (html: Buffer) => Promise<void>): void {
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
    const html = isZipped ? gunzipSync(sent, { finishFlush: constants.Z_SYNC_FLUSH }) : sent;
    if (String(html.subarray(-16)).endsWith("</html>"))
      onPage(html).catch((error: unknown) => logFault("keeping a page", error));
  });
}

function send(page: Page, values: string[], request: IncomingMessage, response: ServerResponse): void {
  const zipped = page.template(values);
  const mayZip = new Negotiator(request).encoding(["gzip"]) !== undefined;
  const body = mayZip ? zipped : gunzipSync(zipped);
  const encoding = mayZip && { "content-encoding": "gzip" };
  response.writeHead(200, { ...page.headers, ...encoding, "content-length": body.length }).end(body);
}
