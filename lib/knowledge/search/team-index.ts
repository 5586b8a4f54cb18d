import { forEachUnhurried } from "@/lib/unhurried";
import type { Article } from "../article";
import type { SignatureMatcher } from "../signatures";
import { LEAST_COVERAGE, LEAST_SHARE_OF_BEST, typedTerms, type WordsHit } from "./full-text";
import { Postings, type Weighted } from "./postings";
import { SignatureSieve } from "./signature-sieve";
import { termsIn } from "./terms";
import { BOOST } from "./word-index";

type Fields = Record<keyof typeof BOOST, string>;

interface Entry {
  article: Article;
  id: number;
}

const MOST_HITS = 8;
/** What follows is mostly logs, which signatures stand for. */
const MOST_BODY_CHARACTERS = 20_000;
/** As in BM25: how soon a term's repeats stop counting. */
const SATURATION = 1.2;

/** A team's write-ups by their words and signatures. It follows a changing set, and reads only those that changed. */
export class TeamIndex {
  #followed: readonly Article[] | undefined;
  #preparing: Promise<unknown> = Promise.resolve();
  readonly #entries = new Map<string, Entry>();
  readonly #byId = new Map<number, Article>();
  readonly #postings = new Postings();
  readonly #sieve = new SignatureSieve();

  /** Takes the team's articles among these, and forgets any other. */
  following(all: readonly Article[]): this {
    if (all === this.#followed) return this;
    const articles = all.filter(({ team }) => team);
    for (const article of articles) this.#put(article);
    const slugs = new Set(articles.map(({ slug }) => slug));
    for (const slug of this.#entries.keys()) if (!slugs.has(slug)) this.#remove(slug);
    this.#followed = all;
    return this;
  }

  /** Does the reading that `following` would, with pauses for other work. */
  prepare(all: readonly Article[]): Promise<void> {
    // In turn, or each waiting request would take its own share of the thread.
    const prepared = this.#preparing.then(async () => {
      if (all === this.#followed) return;
      await forEachUnhurried(all, (article) => article.team && this.#put(article));
    });
    this.#preparing = prepared.catch(() => undefined);
    return prepared;
  }

  /** The articles that may have a signature for a text. */
  candidatesFor({ folded }: SignatureMatcher): Article[] {
    return this.#entries.size === 0 ? [] : this.#sieve.candidatesFor(folded);
  }

  /** Best first. */
  search(query: string, isWanted: (article: Article) => boolean): WordsHit[] {
    if (this.#entries.size === 0) return [];
    const terms = typedTerms(query).map((term, at, all) =>
      at === all.length - 1 ? this.#postings.completed(term) : term,
    );
    const scored = this.#postings.search(terms, LEAST_COVERAGE);
    const least = (scored[0]?.score ?? 0) * LEAST_SHARE_OF_BEST;
    const hits: WordsHit[] = [];
    for (const { id, score, coverage } of scored) {
      if (score < least || hits.length === MOST_HITS) break;
      const article = this.#byId.get(id);
      if (article && isWanted(article)) hits.push({ article, terms, coverage });
    }
    return hits;
  }

  #put(article: Article): void {
    const known = this.#entries.get(article.slug);
    if (known?.article === article) return;
    const fields = fieldsOf(article);
    const isSame = known && haveSameWords(fieldsOf(known.article), fields);
    if (isSame) this.#sieve.remove(known.article);
    else this.#remove(article.slug);
    this.#sieve.add(article);
    const id = isSame ? known.id : this.#postings.add(weigh(fields));
    this.#entries.set(article.slug, { article, id });
    this.#byId.set(id, article);
    this.#followed = undefined;
  }

  #remove(slug: string): void {
    const known = this.#entries.get(slug);
    if (!known) return;
    this.#postings.remove(known.id);
    this.#sieve.remove(known.article);
    this.#byId.delete(known.id);
    this.#entries.delete(slug);
  }
}

/** A team's text is the same in every language. */
function fieldsOf({ text: { en }, signatures }: Article): Fields {
  return {
    title: en.title,
    keywords: en.keywords.join("\n"),
    summary: en.summary,
    errors: signatures.flatMap(({ all }) => all).join("\n"),
    body: en.markdown.slice(0, MOST_BODY_CHARACTERS),
  };
}

const FIELDS = Object.keys(BOOST) as (keyof Fields)[];

function haveSameWords(a: Fields, b: Fields): boolean {
  return FIELDS.every((field) => a[field] === b[field]);
}

function weigh(fields: Fields): Map<string, Weighted> {
  const weights = new Map<string, Weighted>();
  for (const field of FIELDS) {
    const counts = new Map<string, number>();
    for (const term of termsIn(fields[field])) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts) {
      const known = weights.get(term) ?? { weight: 0, place: field === "body" ? "body" : "head" };
      known.weight += (BOOST[field] * count * (SATURATION + 1)) / (count + SATURATION);
      weights.set(term, known);
    }
  }
  return weights;
}
