// A message's words, each with how likely it is to be different the next time.
import { tellsCause } from "./causes";
import {
  COMMON,
  GRAMMAR,
  KINDS,
  PREPOSITIONS,
  SPELT_ODDLY,
  STOCK_PHRASE,
  TECHNICAL,
  TROUBLE,
  UNIT,
} from "./words";

export const FIXED = 0;
export const MAY_VARY = 1;
export const LIKELY_VARIES = 2;
export const VARIES = 3;

export interface Token {
  text: string;
  start: number;
  /** What stands between it and the token before. */
  gap: string;
  doubt: number;
}

/** A name in quotes or brackets, some Chinese, or anything else up to a space or a separator. */
const TOKEN =
  /(?<![A-Za-z\d])(["'`])(?:(?!\1)\S){0,300}(?: (?:(?!\1)\S){1,40})?\1(?![A-Za-z\d])|[“「『【《‘][^”」』】》’]{0,40}[”」』】》’]|\[[^\s[\]]{0,300}\]|<[^\s<>]{0,100}>|\{[^{}]{0,300}\}|\p{Script=Han}+|[\w/$~@*%](?:[^\s,;()[\]{}<>"`=\p{Script=Han}\u3000-\u303f\uff00-\uffef“”]*[\w/%*])?/gu;
const ENCLOSED = /^["'`“「『【《‘[<{]/;
const HAN = /^\p{Script=Han}/u;
const HAN_KIND =
  /(?:租[户戶]|用[户戶]|客[户戶]|商[户戶]|[节節][点點]|集群|[项項]目|[队佇]列|仓库|[门門]店|任[务務]|服[务務]|[区區]域)$/;
const PLAIN = /^[A-Za-z][a-z]*(?:['’]t)?$/;
const IDENTIFIER = /^(?:[A-Za-z][a-z]*[A-Z][A-Za-z]*|[A-Z]+(?:_[A-Z\d]+)+)$/;
const CLASS_NAME = /^(?:[a-z]\w*\.)+[A-Z]\w*(?:Exception|Error)$/;
const METHOD_NAME = /^(?:[A-Z][a-z]+){2,}(?:\.(?:[A-Z][a-z]+)+)+$/;
const CODE = /^(?:[A-Z]{1,10}[-_]?){0,3}\d{1,5}$/;
const BEFORE_CODE = /^(?:code|status|statuscode|errno|error|sqlstate|http|signal|reason)$/i;
const DATE_WORD = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$/;

export function tokensOf(message: string): Token[] {
  let end = 0;
  const tokens = Array.from(message.matchAll(TOKEN), ({ 0: text, index: start }): Token => {
    const gap = message.slice(end, start);
    end = start + text.length;
    return { text, start, gap, doubt: FIXED };
  });
  for (const [at, token] of tokens.entries())
    token.doubt = doubtByShape(token, tokens[at - 1], tokens[at + 1]);
  for (const [at, token] of tokens.entries())
    if (token.doubt === FIXED && mayBeName(token.text)) token.doubt = doubtByPlace(token, tokens, at);
  for (const [at, token] of tokens.entries()) if (tellsCause(tokens, at)) token.doubt = FIXED;

  // What is a name in one place is the same name in another.
  const names = new Set(
    tokens.filter(({ doubt }) => doubt === VARIES).flatMap(({ text }) => text.split(/[^\w-]/)),
  );
  for (const token of tokens)
    if (names.has(token.text) && mayBeName(token.text) && !isKnown(token.text))
      token.doubt = Math.max(token.doubt, LIKELY_VARIES);
  for (const { 0: phrase, index } of message.matchAll(STOCK_PHRASE))
    for (const token of tokens)
      if (token.start >= index && token.start + token.text.length <= index + phrase.length)
        token.doubt = FIXED;
  return tokens;
}

export function isIdentifier(text: string): boolean {
  return (
    (IDENTIFIER.test(text) && text.length > 7) ||
    CLASS_NAME.test(text) ||
    (CODE.test(text) && /^[A-Z]/.test(text))
  );
}

function doubtByShape({ text, gap }: Token, before: Token | undefined, after: Token | undefined): number {
  const previous = before?.text ?? "";
  const bare = text.replace(/^\W|\W$/g, "");
  if (BEFORE_CODE.test(previous) && (CODE.test(bare) || IDENTIFIER.test(bare))) return FIXED;
  if (gap.endsWith("=") || after?.gap.startsWith("=")) return VARIES;
  if (ENCLOSED.test(text))
    return bare.includes(" ") && TROUBLE.test(bare) && !text.startsWith("{") ? FIXED : VARIES;
  if (HAN.test(text))
    return gap === " " && text.length <= 6 && HAN_KIND.test(previous) && after ? VARIES : FIXED;
  if ([SPELT_ODDLY, CLASS_NAME, METHOD_NAME].some((shape) => shape.test(text))) return FIXED;
  // An error's code opens its message.
  if (!before && CODE.test(text) && /^[A-Z]/.test(text))
    return after?.gap.startsWith(":") ? FIXED : LIKELY_VARIES;
  if ((/\d$/.test(previous) && UNIT.test(text)) || DATE_WORD.test(text)) return VARIES;
  const followsKind = gap === " " && KINDS.has(previous.toLowerCase());
  if (IDENTIFIER.test(text)) {
    if (TROUBLE.test(text) || isKnown(text)) return FIXED;
    if (/^(?:key|variable|var|env)$/.test(previous)) return VARIES;
    return followsKind ? LIKELY_VARIES : PREPOSITIONS.has(previous) ? MAY_VARY : FIXED;
  }
  if (PLAIN.test(text)) return FIXED;
  return /^[a-z]+(?:[_-][a-z]+)+$/i.test(text) && !followsKind ? LIKELY_VARIES : VARIES;
}

/** A plain word is a name by where it stands: "for tenant acme", "on blue:", "the orders queue". */
function doubtByPlace({ text, gap }: Token, tokens: readonly Token[], at: number): number {
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  const previous = gap === " " ? (before?.text.toLowerCase() ?? "") : "";
  const next = after?.gap === " " ? after.text.toLowerCase() : "";
  const isNamed = next !== "" && (after?.doubt ?? FIXED) >= LIKELY_VARIES;
  const endsPhrase = next === "" || GRAMMAR.has(next) || isVerdict(next);
  const followsKind = KINDS.has(previous) && before?.doubt === FIXED;

  if (isKnown(text)) return followsKind && endsPhrase ? LIKELY_VARIES : FIXED;
  if (followsKind) return isNamed ? MAY_VARY : VARIES;
  if ([before, after].some((each) => each && HAN.test(each.text))) return VARIES;
  if (isNamed) return FIXED;
  if (KINDS.has(next) || (TECHNICAL.has(next) && isVerbsPlace(tokens, at - 1))) return MAY_VARY;
  if (!endsPhrase) return PREPOSITIONS.has(previous) && !isVerbsPlace(tokens, at) ? MAY_VARY : FIXED;
  if (previous === "") {
    const isListed = /[(,]|^: $/.test(gap) && (next === "" || before?.doubt !== FIXED);
    return isListed && (gap.includes("(") || before?.doubt !== FIXED || KINDS.has(before.text))
      ? LIKELY_VARIES
      : MAY_VARY;
  }
  if (isVerbsPlace(tokens, at)) return FIXED;
  if (PREPOSITIONS.has(previous)) return LIKELY_VARIES;
  if (GRAMMAR.has(previous)) return FIXED;
  return isVerbsPlace(tokens, at - 1) || isVerdict(previous) ? MAY_VARY : LIKELY_VARIES;
}

/** After "failed to" or "cannot". */
function isVerbsPlace(tokens: readonly Token[], at: number): boolean {
  const lead = `${tokens[at - 2]?.text ?? ""} ${tokens[at - 1]?.text ?? ""}`;
  return /(?:(?:failed|unable|refusing|trying|allowed|able|ing) to|not|n['’]t)$/i.test(lead);
}

function mayBeName(text: string): boolean {
  const word = text.toLowerCase();
  return (
    PLAIN.test(text) && (word.length === 1 || !GRAMMAR.has(word)) && !TECHNICAL.has(word) && !isVerdict(word)
  );
}

function isKnown(text: string): boolean {
  const word = text.toLowerCase();
  return COMMON.has(word) || KINDS.has(word) || GRAMMAR.has(word);
}

function isVerdict(word: string): boolean {
  return (
    /^(?!shared)[a-z]{3,}(?:[^e]ed|ly|[ai]ble|ous|wards)$|^found$|^exists?$/.test(word) ||
    (PLAIN.test(word) && TROUBLE.test(word))
  );
}
