import { Composer, type Document, isNode, LineCounter, stringify } from "yaml";
import type { z } from "zod";
import { type Message, term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { spellOut, visibleJson } from "@/lib/report/text-safety";
import { boundedTokens, valueOf } from "@/lib/yaml-tokens";
import { say } from "./messages";

/** A file's name, or words for a text that has none. */
export type Source = string | Message;

export interface Parted {
  /** The lines between the two of `---`. */
  yaml: string;
  body: string;
}

const MOST_TOKENS = 100_000;
const MOST_ALIASES = 20;
/** What a web page or a chat leaves in place of a space. */
const NO_BREAK = /[\u00a0\u202f]/g;
/** A line up to its value. Within a value, the wide space of a Chinese keyboard is meant. */
const LINE_OPENING = /^[ \u3000]*(?:-[ \u3000]+)*(?:\w+:[ \u3000]?)?/gm;

/** The inverse of `partFrontMatter`, whatever the body holds. */
export function withFrontMatter(fields: object, body: string): string {
  const yaml = stringify(fields, {
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
    customTags: (tags) => [MULTILINE, ...tags],
  });
  return `---\n${yaml}---\n\n${body}\n`;
}

/** YAML's own ways of breaking a string do not keep every space, and a bare no-break space is read as a space. */
const MULTILINE = {
  tag: "tag:yaml.org,2002:str",
  default: true,
  identify: (value: unknown): boolean =>
    typeof value === "string" && /[\p{C}\p{Zl}\p{Zp}\u00a0\u202f\u3000]/u.test(value),
  resolve: (text: string): string => text,
  stringify: ({ value }: { value: unknown }): string =>
    visibleJson(value).trimEnd().replace(NO_BREAK, spellOut),
};

export function partFrontMatter(file: string): Parted | undefined {
  const [opening, lineEnd] = /^\s{0,20}---[^\S\r\n]*(\r\n?|\n)/.exec(file) ?? [];
  if (!opening) return undefined;
  // The first line tells whether an editor or git changed the line ends, or the body holds them as its own.
  const rest =
    lineEnd === "\n" ? file.slice(opening.length) : file.slice(opening.length).replace(/\r\n?/g, "\n");
  const closing = /(?<=^|\n)---[^\S\r\n]*(?:\r?\n|$)/.exec(rest);
  if (!closing) return undefined;
  const body = rest.slice(closing.index + closing[0].length);
  const yaml = rest
    .slice(0, closing.index)
    .replace(NO_BREAK, " ")
    .replace(LINE_OPENING, (start) => start.replaceAll("\u3000", " "));
  return { yaml, body: body.replace(/^\n/, "").replace(/\n$/, "") };
}

/** Front matter as a schema takes it. A refusal gives the line in the file. */
export function parseFrontMatter<T>(yaml: string, schema: z.ZodType<T>, source: Source): T {
  const lines = new LineCounter();
  const lineAt = (offset = 0): number => lines.linePos(offset).line + 1;
  const refusal = (reason: string, offset?: number): Problem =>
    new Problem("invalid", say.badYaml({ source, line: lineAt(offset), reason: term(reason) }));
  const tokens = boundedTokens(yaml, {
    tokens: MOST_TOKENS,
    aliases: MOST_ALIASES,
    onNewLine: lines.addNewLine,
    refusals: {
      tokens: () => refusal("TOO_LONG"),
      aliases: () => refusal("TOO_MANY_ALIASES"),
      levels: () => refusal("TOO_DEEP"),
    },
  });
  // Without numbers in the schema, a tag such as 1.30 stays as it was written.
  const composer = new Composer({ schema: "failsafe", customTags: ["null", "bool"], logLevel: "error" });
  const [document] = [...composer.compose(tokens, true)] as [Document];
  const [error] = document.errors;
  if (error) throw refusal(error.code, error.pos[0]);

  let fields: unknown;
  try {
    fields = valueOf(document, MOST_ALIASES);
  } catch {
    throw refusal("BAD_ALIAS");
  }
  const { data, error: mismatch } = schema.safeParse(fields ?? {});
  const issue = mismatch?.issues[0];
  if (!issue) return data as T;
  const path = [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  const nearest = path.map((_, at) => document.getIn(path.slice(0, at + 1), true)).findLast(isNode);
  const field = path.join(".") || "---";
  throw new Problem(
    "invalid",
    say.badField({ source, line: lineAt(nearest?.range?.[0]), field, reason: term(issue.message) }),
  );
}
