// What a search result shows of why it was found.
import type { Language } from "@/lib/i18n/languages";
import type { Article, ArticleText } from "../article";
import type { SignatureMatch } from "../signatures";
import { marksOf } from "../squeezed";
import { termsIn } from "./terms";
import { onTopic } from "./word-index";

/** Text with the parts to highlight, each as its start and end in UTF-16 units. */
export interface Marked {
  text: string;
  marks: [number, number][];
}

/** One problem in a paste: its newest line, and how many lines say the same with other names and numbers. */
export interface MatchedLine extends Marked {
  number: number;
  count: number;
}

const MOST_LINES = 5;
const MOST_LINE_CHARACTERS = 400;
const MOST_SNIPPET_CHARACTERS = 260;
const MOST_TEAM_CHARACTERS = 3000;

/** The distinct problems among some matches, the most telling first. `clean` takes secrets out of a line. */
export function matchedLines(
  matches: readonly SignatureMatch[],
  clean: (line: string) => string,
): MatchedLine[] {
  const bySignature = new Map<string, { match: SignatureMatch; count: number }>();
  for (const match of matches.toReversed()) {
    const known = bySignature.get(match.signature.id) ?? { match, count: 0 };
    bySignature.set(match.signature.id, { ...known, count: known.count + 1 });
  }
  return [...bySignature.values()]
    .slice(0, MOST_LINES)
    .map(({ match: { line, number, signature }, count }) => {
      const text = shorten(clean(line));
      return { number, count, text, marks: marksOf(text, signature.all) };
    });
}

/** A message opens with its context and ends with its cause, so the middle is what goes. */
function shorten(line: string): string {
  if (line.length <= MOST_LINE_CHARACTERS) return line;
  const half = MOST_LINE_CHARACTERS / 2;
  return `${line.slice(0, half)} … ${line.slice(-half)}`.replace(/\p{Cs}/gu, "");
}

interface Sentence {
  text: string;
  terms: Set<string>;
}

const sentencesByText = new WeakMap<ArticleText, Sentence[]>();

/** The sentence of an article that holds most of some terms, with those marked. */
export function snippetOf(article: Article, language: Language, terms: readonly string[]): Marked {
  const scoreOf = (sentence: Sentence): number => terms.filter((term) => sentence.terms.has(term)).length;
  const [first = { text: "", terms: new Set<string>() }, ...others] = sentencesOf(
    article.text[language],
    article.team,
  );
  const { text } = others.reduce((best, each) => (scoreOf(each) > scoreOf(best) ? each : best), first);
  const marks: Marked["marks"] = [];
  // A word, or the pair of Han characters that starts here.
  for (const { index, 1: word, 2: pair = "" } of text.matchAll(/([A-Za-z0-9]+)|(?=(\p{Script=Han}{2}))/gu)) {
    const piece = word ?? pair;
    if (!termsIn(piece).some((term) => terms.includes(term))) continue;
    const last = marks.at(-1);
    if (last && index <= last[1]) last[1] = index + piece.length;
    else marks.push([index, index + piece.length]);
  }
  return { text, marks };
}

function sentencesOf(article: ArticleText, isTeams = false): Sentence[] {
  let sentences = sentencesByText.get(article);
  if (sentences) return sentences;
  const prose = (isTeams ? article.markdown.slice(0, MOST_TEAM_CHARACTERS) : onTopic(article))
    .replace(/^```[^]*?^```$|^[#|].*$/gm, "")
    .replace(/\[([^\]\n]{0,300})\]\([^)\n]{0,300}\)/g, "$1")
    .replace(/^(?:>|-|\d+\.) /gm, "\n");
  sentences = [article.summary, ...prose.split(/\n\n+|(?<=[.?])\s+(?=[A-Z`*])|(?<=[。？])/)]
    .map((text) =>
      text
        .replace(/\\([^\w\s])|`|\*\*|\\$/gm, "$1")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter((text, at) => at === 0 || (text.length > 20 && text.length <= MOST_SNIPPET_CHARACTERS))
    .map((text) => ({ text, terms: new Set(termsIn(text)) }));
  sentencesByText.set(article, sentences);
  return sentences;
}
