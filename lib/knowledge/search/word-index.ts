import MiniSearch, {
  type AsPlainObject,
  type Options,
  type SearchOptions,
  type SearchResult,
} from "minisearch";
import type { Article, ArticleText } from "../article";
import { termsIn } from "./terms";

export const BOOST = { title: 3, keywords: 3, summary: 2, errors: 1.5, body: 1 };
type Document = { id: number } & Record<keyof typeof BOOST, string>;

/** These speak of other cases, and of other people's pages. */
const OFF_TOPIC = new Set(["when-it-is-something-else", "sources"]);

const SEARCH_OPTIONS: SearchOptions = {
  boost: BOOST,
  tokenize: (text) => text.split(" "),
  processTerm: (term) => term,
  bm25: { k: 1.2, b: 0.5, d: 0 },
};

const WORDS: Options<Document> = {
  fields: Object.keys(BOOST),
  tokenize: termsIn,
  processTerm: (term) => term,
  searchOptions: SEARCH_OPTIONS,
};
/** What a typo may have meant. A fuzzy search walks every term, so this has no bodies and no Chinese. */
const SPELLINGS: Options<Document> = {
  ...WORDS,
  fields: ["title", "keywords", "summary", "errors"],
  processTerm: (term) => !/^\p{Script=Han}/u.test(term) && term,
};

/** Plain data that is quick to load: what is large stays JSON until it is wanted. */
export interface IndexedWords {
  documents: Omit<AsPlainObject, "index">;
  postings: [term: string, json: string][];
  spellings: string;
}

export function indexWords(articles: readonly Article[]): IndexedWords {
  const [words, spellings] = [new MiniSearch(WORDS), new MiniSearch(SPELLINGS)];
  const all = articles.map(toDocument);
  words.addAll(all);
  spellings.addAll(all);
  const { index, ...documents } = words.toJSON();
  return {
    documents,
    postings: index.map(([term, places]) => [term, JSON.stringify(places)]),
    spellings: JSON.stringify(spellings),
  };
}

export class WordIndex {
  readonly #words: IndexedWords;
  readonly #postings: Map<string, string>;
  #spellings?: MiniSearch<Document>;

  constructor(words: IndexedWords) {
    this.#words = words;
    this.#postings = new Map(words.postings);
  }

  has(term: string): boolean {
    return this.#postings.has(term);
  }

  /** Terms match exactly, so an index of these alone scores as the whole would. */
  search(terms: readonly string[]): SearchResult[] {
    const index = terms.map((term): AsPlainObject["index"][number] => [
      term,
      JSON.parse(this.#postings.get(term) ?? "{}") as AsPlainObject["index"][number][1],
    ]);
    return MiniSearch.loadJS({ ...this.#words.documents, index }, WORDS).search(terms.join(" "));
  }

  spelt(term: string, options: SearchOptions): SearchResult[] {
    return (this.#spellings ??= MiniSearch.loadJSON(this.#words.spellings, SPELLINGS)).search(term, options);
  }
}

function toDocument({ text, signatures }: Article, id: number): Document {
  const inEveryLanguage = (pick: (text: ArticleText) => string): string =>
    Object.values(text).map(pick).join("\n");
  return {
    id,
    title: inEveryLanguage(({ title }) => title),
    keywords: inEveryLanguage(({ keywords }) => keywords.join("\n")),
    summary: inEveryLanguage(({ summary }) => summary),
    errors: signatures.flatMap(({ all }) => all).join("\n"),
    // The Chinese text repeats the English one's code blocks.
    body: `${onTopic(text.en)}\n${onTopic(text["zh-Hans"]).replace(/^```[^]*?^```$/gm, "")}`,
  };
}

export function onTopic({ markdown, headings }: ArticleText): string {
  const sections = headings.filter(({ depth }) => depth === 2);
  return markdown
    .split(/^## .*$/m)
    .filter((_, at) => !OFF_TOPIC.has(sections[at - 1]?.id ?? ""))
    .join("\n");
}
