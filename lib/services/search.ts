import { z } from "zod";
import { canExplain } from "@/lib/diagnosis/causes";
import type { Language } from "@/lib/i18n/languages";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import {
  type Area,
  AREAS,
  type Article,
  type Platform,
  platformOf,
  PLATFORMS,
} from "@/lib/knowledge/article";
import { type Marked, type MatchedLine, matchedLines, snippetOf } from "@/lib/knowledge/search/excerpts";
import type { Names } from "@/lib/knowledge/search/names";
import { type SearchHit, SearchIndex } from "@/lib/knowledge/search/search-index";
import { TeamIndex } from "@/lib/knowledge/search/team-index";
import type { IndexedWords } from "@/lib/knowledge/search/word-index";
import { readPrebuilt } from "@/lib/prebuilt";
import { scrub } from "@/lib/snapshot/scrub";
import { builtInArticles, builtInCatalogue, type Catalogue, findCase } from "./catalogue";

const MEGABYTE = 1024 * 1024;
export const MOST_QUERY_BYTES = 2 * MEGABYTE;
const MOST_RESEMBLING = 5;

const say = defineMessages("search", {
  tooLarge: {
    en: "A search can hold {limit, number} MB at most. Paste only the lines around the error.",
    "zh-Hans": "搜索内容不能超过 {limit, number} MB。请只粘贴报错附近的几行。",
  },
});

export const searchSchema = z.object({
  query: z.string(),
  area: z.enum(AREAS).optional(),
  platform: z.enum(PLATFORMS).optional(),
});

export interface SearchMatch {
  case: string;
  title: string;
  summary: string;
  area: Area;
  platform: Platform;
  /** It is one of the team's own write-ups. */
  team?: true;
  /** `high` when one of the case's error signatures matched, `low` when only its words did. */
  confidence: "high" | "low";
  /** The reason for `high`: the most telling line that matched, scrubbed and shortened. */
  line?: string;
  /** For `high`: how many messages matched, and one line for each distinct problem among them. */
  count?: number;
  lines?: MatchedLine[];
  /** For `high`: what the most telling line is about, by the names of the article's placeholders. */
  names?: Names;
  /** For `low`: the sentence of the article that is nearest to the query. */
  snippet?: Marked;
}

export interface SearchFilter {
  area?: Area;
  platform?: Platform;
}

const index = new SearchIndex(
  builtInArticles,
  (cause, symptom) => canExplain(findCase(cause.slug), findCase(symptom.slug)),
  () => {
    const json = readPrebuilt("word-index");
    return json === undefined ? undefined : (JSON.parse(json) as IndexedWords);
  },
);
const team = new TeamIndex();

/** The cases that fit a pasted error or a question, best first. A query may hold secrets: never log it. */
export function searchCases(
  query: string,
  language: Language,
  filter: SearchFilter = {},
  catalogue: Catalogue = builtInCatalogue,
): SearchMatch[] {
  if (Buffer.byteLength(query) > MOST_QUERY_BYTES) {
    throw new Problem("too-large", say.tooLarge({ limit: MOST_QUERY_BYTES / MEGABYTE }));
  }
  const isWanted = ({ area }: Article): boolean =>
    area === (filter.area ?? area) && platformOf(area) === (filter.platform ?? platformOf(area));
  return hitsFor(query, catalogue, isWanted).map((hit) => matchOf(hit, language));
}

/** Indexes what is new in a catalogue while other requests go on. A search would do it too, but all at once. */
export async function prepareSearch({ articles }: Catalogue): Promise<void> {
  if (articles !== builtInArticles) await team.prepare(articles);
}

/** The cases whose errors a write-up quotes, then those near to its first line, which should be its title. */
export function resemblingCases(
  text: string,
  catalogue: Catalogue,
  language: Language = "en",
): SearchMatch[] {
  const title = /\S.{0,199}/.exec(text)?.[0] ?? "";
  const hits = [text.slice(0, MOST_QUERY_BYTES), title]
    .flatMap((query) => hitsFor(query, catalogue))
    .sort((a, b) => Math.sign(b.matches.length) - Math.sign(a.matches.length));
  return hits
    .filter((hit, at) => hits.findIndex(({ article }) => article === hit.article) === at)
    .slice(0, MOST_RESEMBLING)
    .map((hit) => matchOf(hit, language));
}

/** The built-in index never holds a team's words, so they cannot sway what a stranger is shown. */
function hitsFor(
  query: string,
  { articles }: Catalogue,
  isWanted?: (article: Article) => boolean,
): SearchHit[] {
  return index.search(query, isWanted, articles === builtInArticles ? undefined : team.following(articles));
}

function matchOf({ article, matches, names, terms }: SearchHit, language: Language): SearchMatch {
  const { slug, area, text } = article;
  const { title, summary } = text[language];
  const about = {
    case: slug,
    title,
    summary,
    area,
    platform: platformOf(area),
    ...(article.team && { team: article.team }),
  };
  if (matches.length === 0)
    return { ...about, confidence: "low", snippet: snippetOf(article, language, terms) };
  const lines = matchedLines(matches, scrub);
  return { ...about, confidence: "high", line: lines[0]?.text, count: matches.length, lines, names };
}
