import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { readServingSettings } from "@/lib/deployment-settings";
import { problemResponse } from "@/lib/http/problem-response";
import { FACT_HEADERS } from "@/lib/http/request-facts";
import { parseLanguage } from "@/lib/i18n/languages";
import { editionOfArticle } from "@/lib/services/editions";
import { readOversightSettings } from "@/lib/services/oversight-settings";
import type { Settings } from "@/lib/settings";
import { refuseStranger } from "./article-gate";
import { clientAddress } from "./client-address";
import { createGate } from "./gate";
import { keepingPages } from "./kept-pages";
import { chooseLanguage, languageCookie } from "./language";
import { logRequest } from "./request-log";
import { whoAsks } from "./who-asks";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const FIXED_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-robots-tag": "noindex, nofollow",
};

function contentSecurityPolicy(nonce: string, path: string): string {
  return [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "frame-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    // The share dialog frames its preview.
    `frame-ancestors ${path.endsWith("/preview") ? "'self'" : "'none'"}`,
  ].join("; ");
}

/** Every request passes through here on its way to Next.js, so no page or route can go without these guards. */
export function frontDoor(settings: Settings, next: Handler): Handler {
  const gate = createGate(settings);
  const { articlesNeedSignIn } = readOversightSettings();
  const { trustedProxies } = readServingSettings();
  const servePage = keepingPages(next, async (headers, slug) => {
    const caller = await whoAsks(headers);
    return caller && editionOfArticle(caller, slug);
  });

  return async (request, response) => {
    const { headers, method, url: target = "/" } = request;
    const address = clientAddress(request.socket.remoteAddress, headers["x-forwarded-for"], trustedProxies);
    logRequest(request, response, address);
    const [path = "/", query] = target.split(/\?(.*)/s);
    const named = parseLanguage(new URLSearchParams(query).get("lang"));
    const language = chooseLanguage(named, headers);
    const nonce = randomBytes(16).toString("base64");
    const policy = contentSecurityPolicy(nonce, path);
    for (const [name, value] of Object.entries(FIXED_HEADERS)) response.setHeader(name, value);
    response.setHeader("content-security-policy", policy);

    const refusal = gate({ method, path, headers });
    if (refusal) return send(problemResponse(refusal, language), response);

    if (path.startsWith("/api/") || path.startsWith("/s/")) response.setHeader("cache-control", "no-store");
    if (named && headers["sec-fetch-dest"] !== "empty" && !path.startsWith("/api/")) {
      response.setHeader("set-cookie", languageCookie(named));
    }
    delete headers["x-forwarded-host"];
    Object.assign(headers, {
      // Next.js takes the nonce for its scripts from this request header.
      "content-security-policy": policy,
      [FACT_HEADERS.language]: language,
      [FACT_HEADERS.address]: address,
      [FACT_HEADERS.origin]: settings.url ?? `http://${headers.host ?? ""}`,
      [FACT_HEADERS.path]: target,
    });
    const toStranger = articlesNeedSignIn && (await refuseStranger(target, headers, language));
    await (toStranger ? send(toStranger, response) : servePage(request, response, { language, nonce }));
  };
}

async function send(answer: Response, response: ServerResponse): Promise<void> {
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
}
