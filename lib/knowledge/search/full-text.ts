import type { SearchResult } from "minisearch";
import type { Article } from "../article";
import { SHARED, termsIn } from "./terms";
import { type IndexedWords, indexWords, WordIndex } from "./word-index";

export interface WordsHit {
  article: Article;
  /** The article's terms that the query met, typos mended. */
  terms: string[];
  /** The share of the query that it speaks of. Unlike a score, this can be compared between indexes. */
  coverage: number;
}

/** Where an article has a term: in its body alone, or in its title, keywords, summary or errors. */
export type Place = "body" | "head";

/** Full text is for questions and short messages. Signatures read all of a long log. */
const MOST_CHARACTERS = 6000;
const MOST_TERMS = 120;
const MOST_MENDED = 8;
const MOST_HITS = 8;
/** How much of the query an article must speak of. A word that is only in its body counts for less. */
export const LEAST_COVERAGE = 0.3;
const BODY_WEIGHT = 0.4;
/** Most pairs of Han characters straddle two words, and mean nothing. */
const UNKNOWN_PAIR_WEIGHT = 0.35;
export const LEAST_SHARE_OF_BEST = 0.25;

/** Finds articles by their words, in every language at once. */
export class FullText {
  readonly #articles: readonly Article[];
  readonly #indexed: () => IndexedWords | undefined;
  #loaded?: WordIndex;

  /** `indexed` gives these articles' words, if they have been indexed before. */
  constructor(articles: readonly Article[], indexed: () => IndexedWords | undefined = () => undefined) {
    this.#articles = articles;
    this.#indexed = indexed;
  }

  get #index(): WordIndex {
    return (this.#loaded ??= new WordIndex(this.#indexed() ?? indexWords(this.#articles)));
  }

  /** Best first. */
  search(query: string, isWanted: (article: Article) => boolean): WordsHit[] {
    const terms = this.#termsOf(query);
    const results = this.#index.search([...terms]);
    const least = (results[0]?.score ?? 0) * LEAST_SHARE_OF_BEST;
    return results
      .filter(({ score }) => score >= least)
      .flatMap(({ id, terms: met, match }) => {
        const article = this.#articles[id as number];
        const coverage = coverageOf(terms, (term) => placeIn(match, term));
        return article && coverage >= LEAST_COVERAGE && isWanted(article)
          ? [{ article, terms: met, coverage }]
          : [];
      })
      .slice(0, MOST_HITS);
  }

  #termsOf(query: string): Set<string> {
    const typed = typedTerms(query);
    const unknown = typed.filter((term) => /^[a-z]{3,}$/.test(term) && !this.#index.has(term));
    // A paste is full of names, and none of them is a typo.
    const mended = new Map(
      unknown.length > MOST_MENDED
        ? []
        : unknown.map((term) => [term, this.#nearest(term, term === typed.at(-1))]),
    );
    return new Set(typed.flatMap((term) => mended.get(term) ?? term));
  }

  /** The term that was meant, with what it means. The last word may be only half typed. */
  #nearest(term: string, isLast: boolean): string[] {
    const swaps = Array.from(
      { length: term.length - 1 },
      (_, at) => term.slice(0, at) + term.charAt(at + 1) + term.charAt(at) + term.slice(at + 2),
    );
    const options = { fuzzy: term.length > 7 ? 2 : Number(term.length > 4), prefix: isLast };
    const meant =
      swaps.find((each) => this.#index.has(each)) ??
      this.#index.spelt(term, options)[0]?.terms.find((each) => each.startsWith(term.charAt(0)));
    return meant ? [meant, ...termsIn(meant).filter((each) => each.startsWith(SHARED))] : [term];
  }
}

export function typedTerms(query: string): string[] {
  return [...new Set(termsIn(query.slice(0, MOST_CHARACTERS)))].slice(0, MOST_TERMS);
}

function placeIn(match: SearchResult["match"], term: string): Place | undefined {
  const fields = Object.hasOwn(match, term) ? match[term] : undefined;
  return fields && (fields.some((field) => field !== "body") ? "head" : "body");
}

function coverageOf(terms: Iterable<string>, placeOf: (term: string) => Place | undefined): number {
  let [found, asked] = [0, 0];
  for (const term of terms) {
    const place = placeOf(term);
    if (place) found += foundWeightOf(place);
    asked += askedWeightOf(term, place !== undefined);
  }
  return found / asked;
}

export function foundWeightOf(place: Place): number {
  return place === "head" ? 1 : BODY_WEIGHT;
}

export function askedWeightOf(term: string, isMet: boolean): number {
  return isMet || !/^\p{Script=Han}/u.test(term) ? 1 : UNKNOWN_PAIR_WEIGHT;
}
