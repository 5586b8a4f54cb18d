import type { IncomingHttpHeaders } from "node:http";
import { problemResponse } from "@/lib/http/problem-response";
import type { Language } from "@/lib/i18n/languages";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { whoAsks } from "./who-asks";

const say = defineMessages("articleGate", {
  membersOnly: {
    en: "Articles and search here are for members only. Sign in first, or send a valid `Authorization: Bearer` token.",
    "zh-Hans": "这里的文章和搜索仅限成员使用。请先登录，或提供有效的 `Authorization: Bearer` 令牌。",
  },
});

/** The ways in, shared links, what those pages load, and what answers a stranger itself. Any other page is closed. */
const OPEN_PAGES = /^\/(?:sign-in|setup|invite|s|metrics|icon\.svg|_next\/static)(?:\/|$)/;
const ARTICLE_ROUTES = /^\/api\/v1\/(?:cases|search)(?:\/|$)/;

/** Where articles are behind sign-in, the answer for a stranger who asks for them. */
export async function refuseStranger(
  target: string,
  headers: IncomingHttpHeaders,
  language: Language,
): Promise<Response | undefined> {
  const path = resolvedPath(target);
  const isApi = path.startsWith("/api/");
  if (isApi ? !ARTICLE_ROUTES.test(path) : OPEN_PAGES.test(path)) return undefined;
  if (await whoAsks(headers)) return undefined;
  if (isApi) return problemResponse(new Problem("unauthenticated", say.membersOnly()), language);
  const location = `/sign-in?${new URLSearchParams({ next: target }).toString()}`;
  return new Response(null, { status: 307, headers: { location, "cache-control": "no-store" } });
}

/** With its dot segments and escapes resolved, as the router will see it. The gate has refused broken escapes. */
function resolvedPath(target: string): string {
  const url = new URL(`http://casebook${target.startsWith("/") ? "" : "/"}${target}`);
  return decodeURIComponent(url.pathname).replace(/\/{2,}/g, "/");
}
