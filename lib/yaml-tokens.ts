import { type CST, type Document, Lexer, Parser } from "yaml";
import { MOST_LEVELS } from "./nesting";

interface Bounds {
  /** The parser takes up to a kilobyte for each. */
  tokens: number;
  aliases: number;
  refusals: Record<"tokens" | "aliases" | "levels", () => Error>;
  onNewLine?: (offset: number) => void;
}

/** Tokens for a `Composer`. A limit is met while they are made, before the memory is spent. */
export function* boundedTokens(
  source: string,
  { refusals, onNewLine, ...most }: Bounds,
): Generator<CST.Token> {
  const parser = new Parser(onNewLine);
  onNewLine?.(0);
  let [tokens, aliases] = [0, 0];
  for (const lexeme of new Lexer().lex(source)) {
    if (++tokens > most.tokens) throw refusals.tokens();
    yield* parser.next(lexeme);
    if (lexeme.startsWith("*") && ++aliases > most.aliases) throw refusals.aliases();
    // The stack also holds the document and the scalar at hand.
    if (parser.stack.length > MOST_LEVELS + 2) throw refusals.levels();
  }
  yield* parser.end();
}

/** It throws if aliases multiply past the limit. The library counts an anchor as one of its own aliases. */
export function valueOf(document: Document, mostAliases: number): unknown {
  return document.toJS({ maxAliasCount: mostAliases + 1 });
}
