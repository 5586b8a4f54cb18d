import type { Article } from "../article";
import { type SignatureMatch, SignatureMatcher } from "../signatures";
import { FullText, type WordsHit } from "./full-text";
import { type Names, namesAround } from "./names";
import type { TeamIndex } from "./team-index";
import { termsIn } from "./terms";
import type { IndexedWords } from "./word-index";

export interface SearchHit {
  article: Article;
  /** Each message that matched a signature, once, the most telling last. Empty when only words matched. */
  matches: SignatureMatch[];
  /** What the most telling message is about. */
  names: Names;
  /** The article's terms that the query met, when only words matched. */
  terms: string[];
}

/** Whether the first case can be what lies behind the second. */
export type CanExplain = (cause: Article, symptom: Article) => boolean;

const LONGEST_QUESTION = 200;
const MOST_BESIDE_KNOWN = 3;
const MOST_RELATED = 10;
/** A team may have written one error up many times. */
const MOST_KNOWN_OF_TEAM = 10;
const MOST_COMPARED_CHARACTERS = 2000;

/** Finds articles by their error signatures, then by their words in every language. */
export class SearchIndex {
  readonly #articles: readonly Article[];
  readonly #canExplain: CanExplain;
  readonly #fullText: FullText;

  constructor(
    articles: readonly Article[],
    canExplain: CanExplain = () => false,
    indexed?: () => IndexedWords | undefined,
  ) {
    this.#articles = articles;
    this.#canExplain = canExplain;
    this.#fullText = new FullText(articles, indexed);
  }

  /** Best first: what a signature matched, then what is related by its words. */
  search(query: string, isWanted: (article: Article) => boolean = () => true, team?: TeamIndex): SearchHit[] {
    const matcher = new SignatureMatcher(query);
    const candidates = team?.candidatesFor(matcher).filter(isWanted) ?? [];
    const known = this.#bySignature(matcher, candidates).filter(({ article }) => isWanted(article));
    // Guesses would only distract from a pasted error that is known.
    if (known.length > 0 && query.length > LONGEST_QUESTION) return known;
    const isNew = (each: Article): boolean =>
      isWanted(each) && !known.some(({ article }) => article === each);
    const related = interleaved(team?.search(query, isNew) ?? [], this.#fullText.search(query, isNew));
    return [
      ...known,
      ...related
        .slice(0, known.length > 0 ? MOST_BESIDE_KNOWN : MOST_RELATED)
        .map(({ article, terms }) => ({ article, terms, matches: [], names: {} })),
    ];
  }

  /** A cause comes before its symptom. Among equals, the signature that spells out most of a message wins. */
  #bySignature(matcher: SignatureMatcher, teamArticles: readonly Article[]): SearchHit[] {
    const builtIn = signedHits(this.#articles, matcher);
    const team = signedHits(teamArticles, matcher)
      .map((hit) => ({ ...hit, weight: weightOf(hit.best), likeness: likenessOf(hit.best) }))
      .sort(
        (a, b) =>
          b.weight - a.weight || b.likeness - a.likeness || (a.article.slug < b.article.slug ? -1 : 1),
      )
      .slice(0, MOST_KNOWN_OF_TEAM);
    const causesOf = (symptom: SignedHit): number =>
      builtIn.filter(
        (cause) =>
          cause !== symptom &&
          !cause.best.signature.general &&
          this.#canExplain(cause.article, symptom.article),
      ).length;
    return [...team, ...builtIn]
      .map((hit) => ({
        ...hit,
        general: Number(hit.best.signature.general ?? false),
        causes: hit.article.team ? 0 : causesOf(hit),
      }))
      .sort((a, b) => a.general - b.general || a.causes - b.causes || weightOf(b.best) - weightOf(a.best))
      .map(({ article, best, matches }) => ({
        article,
        matches,
        names: namesAround(best, matcher.lines),
        terms: [],
      }));
  }
}

interface SignedHit extends Pick<SearchHit, "article" | "matches"> {
  best: SignatureMatch;
}

function signedHits(articles: readonly Article[], matcher: SignatureMatcher): SignedHit[] {
  return articles.flatMap((article) => {
    const all = matcher
      .matches(article.signatures)
      .sort((a, b) => weightOf(a) - weightOf(b) || a.number - b.number);
    const best = all.at(-1);
    if (!best) return [];
    const matches = [...new Map(all.map((each) => [each.number, each])).values()];
    return [{ article, best, matches: [...matches.filter((each) => each !== best), best] }];
  });
}

/** Each list keeps its order. The next hit is the one that speaks of more of the query, and on a tie the team's. */
function interleaved([first, ...team]: WordsHit[], builtIn: WordsHit[]): WordsHit[] {
  if (!first) return builtIn;
  const at = builtIn.findIndex(({ coverage }) => coverage <= first.coverage);
  const ahead = at < 0 ? builtIn : builtIn.slice(0, at);
  return [...ahead, first, ...interleaved(team, builtIn.slice(ahead.length))];
}

/** A proposed signature leaves out what may be a name, so two errors can get the same one. Their examples tell them apart. */
function likenessOf({ signature, line }: SignatureMatch): number {
  const termsOf = (text: string): Set<string> => new Set(termsIn(text.slice(0, MOST_COMPARED_CHARACTERS)));
  const [example, met] = [termsOf(signature.example), termsOf(line)];
  return [...example].filter((term) => met.has(term)).length;
}

/** Any specific signature outweighs a general one. */
function weightOf({ signature: { all, general } }: SignatureMatch): number {
  return all.reduce((sum, phrase) => sum + phrase.length, general ? 0 : 1000);
}
