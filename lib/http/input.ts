import type { z } from "zod";
import { defineMessages, term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { isDeeperThan, MOST_LEVELS } from "@/lib/nesting";
import { decodeText } from "@/lib/sources/decode-text";

const say = defineMessages("input", {
  tooLarge: {
    en: "That is too large: the limit here is {limit}.",
    "zh-Hans": "内容过大：此处的上限是 {limit}。",
  },
  notJson: { en: "The request's body must be JSON.", "zh-Hans": "请求体必须是 JSON。" },
  tooDeep: {
    en: "JSON may be nested {limit} levels deep at most.",
    "zh-Hans": "JSON 最多只能嵌套 {limit} 层。",
  },
  badField: {
    en: "The field {field} is not as expected: {why}",
    "zh-Hans": "字段 {field} 不符合要求：{why}",
  },
  badShape: { en: "The request is not as expected: {why}", "zh-Hans": "请求不符合要求：{why}" },
});

const KILOBYTE = 1024;
export const MEGABYTE = 1024 * KILOBYTE;

/** Text grows when it is written as JSON. The services hold the text itself to its limit. */
const ESCAPING_ALLOWANCE = 3;

export async function readJson<T>(
  request: Request,
  schema: z.ZodType<T>,
  limit: number = 64 * KILOBYTE,
): Promise<T> {
  const text = decodeText(await readBody(request, limit));
  let body: unknown;
  try {
    body = text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may hold credentials.
    throw new Problem("invalid", say.notJson());
  }
  if (isDeeperThan(body, MOST_LEVELS)) throw new Problem("invalid", say.tooDeep({ limit: MOST_LEVELS }));
  return validated(schema, body);
}

export function validated<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const why = term(issue?.message.slice(0, 200) ?? "");
  const field = issue?.path.map(String).join(".");
  throw new Problem("invalid", field ? say.badField({ field: term(field), why }) : say.badShape({ why }));
}

async function readBody({ body, headers }: Request, limit: number): Promise<Buffer> {
  const refuseOver = (size: number): void => {
    if (size <= limit * ESCAPING_ALLOWANCE) return;
    const named = limit >= MEGABYTE ? `${limit / MEGABYTE} MB` : `${limit / KILOBYTE} KB`;
    throw new Problem("too-large", say.tooLarge({ limit: term(named) }));
  };
  refuseOver(Number(headers.get("content-length")) || 0);

  const chunks: Uint8Array[] = [];
  const reader = body?.getReader();
  let size = 0;
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    refuseOver((size += next.value.length));
    chunks.push(next.value);
  }
  return Buffer.concat(chunks);
}
