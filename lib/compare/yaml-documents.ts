import { Composer, type CST, type Document, isScalar, LineCounter, visit } from "yaml";
import { MOST_LEVELS } from "@/lib/nesting";
import { boundedTokens, valueOf } from "@/lib/yaml-tokens";
import type { Side } from "./json";
import { refusal, say } from "./messages";

const MOST_ALIASES = 100;
const MOST_TOKENS = 300_000;

/** The parser's errors quote the source, so only their place is passed on. */
export function yamlDocuments(source: string, side: Side): unknown[] {
  const lines = new LineCounter();
  const placeOf = (offset: number): Record<"line" | "column", number> => {
    const { line, col: column } = lines.linePos(offset);
    return { line, column };
  };
  // Its own search for repeated keys takes quadratic time.
  const options = { merge: true, uniqueKeys: false, resolveKnownTags: false, logLevel: "error" } as const;
  return [...new Composer(options).compose(tokensOf(source, lines, side))].map((document): unknown => {
    const [error] = document.errors;
    if (error)
      throw refusal(side, error.code === "TAB_AS_INDENT" ? say.tabs : say.badYaml, placeOf(error.pos[0]));
    const repeated = repeatedKeyIn(document);
    if (repeated !== undefined) throw refusal(side, say.repeatedKey, placeOf(repeated));
    try {
      return valueOf(document, MOST_ALIASES);
    } catch {
      throw refusal(side, say.aliases);
    }
  });
}

function tokensOf(source: string, lines: LineCounter, side: Side): Iterable<CST.Token> {
  return boundedTokens(source, {
    tokens: MOST_TOKENS,
    aliases: MOST_ALIASES,
    refusals: {
      tokens: () => refusal(side, say.tooMany),
      aliases: () => refusal(side, say.aliases),
      levels: () => refusal(side, say["too-deep"], { levels: MOST_LEVELS }),
    },
    onNewLine: lines.addNewLine,
  });
}

function repeatedKeyIn(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map: (_key, { items }) => {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) offset ??= key.range?.[0];
        seen.add(key.value);
      }
    },
  });
  return offset;
}
