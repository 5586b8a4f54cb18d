import { STATUS_CODES } from "node:http";
import { formatPlain } from "@/lib/i18n/format";
import type { Language } from "@/lib/i18n/languages";
import type { Problem, ProblemKind } from "@/lib/i18n/problem";

const STATUS: Record<ProblemKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  "wrong-method": 405,
  conflict: 409,
  gone: 410,
  "too-large": 413,
  // The request was sound, and the cluster that it describes did not answer.
  unreachable: 422,
  "too-many": 429,
  fault: 500,
  unavailable: 503,
  "no-room": 507,
};

/** RFC 9457. `code` is for programs: it is the same in every language. */
export function problemResponse({ kind, detail, retryAfterSeconds }: Problem, language: Language): Response {
  const status = STATUS[kind];
  const body = {
    type: "about:blank",
    title: STATUS_CODES[status],
    status,
    detail: formatPlain(detail, language),
    code: detail.id,
  };
  const headers = {
    "content-type": "application/problem+json",
    ...(kind === "unauthenticated" && { "www-authenticate": "Bearer" }),
    ...(retryAfterSeconds !== undefined && { "retry-after": String(retryAfterSeconds) }),
  };
  return Response.json(body, { status, headers });
}
