// Search as the server offers it: among the cases that a caller may see, with no long hold on the thread.
import type { Caller } from "@/lib/access/caller";
import type { Language } from "@/lib/i18n/languages";
import { logFault } from "@/lib/log";
import { oncePerProcess } from "@/lib/once-per-process";
import { defineTask, doAsideIfLarge } from "./aside";
import type { Catalogue } from "./catalogue";
import { prepareSearch, resemblingCases, searchCases, type SearchFilter, type SearchMatch } from "./search";
import { catalogueFor, teamCatalogue } from "./team-catalogue";

/** The server, the pages and the API would each build an index. They all call the first that was loaded. */
const shared = oncePerProcess("search", () => ({
  catalogueFor,
  teamCatalogue,
  prepareSearch,
  searchCases,
  resemblingCases,
}));

type Search = [caller: Caller | undefined, query: string, language: Language, filter?: SearchFilter];

export const searching = defineTask("search", async ([caller, query, language, filter]: Search) =>
  shared.searchCases(query, language, filter, await indexed(shared.catalogueFor(caller))),
);

export const findingResemblances = defineTask("resemble", async ([text, language]: [string, Language]) =>
  shared.resemblingCases(text, await indexed(shared.teamCatalogue()), language),
);

export function searchAs(...search: Search): Promise<SearchMatch[]> {
  const [, query] = search;
  return doAsideIfLarge(searching, search, [query]);
}

/** For a caller that has already decided who may see the team's cases. */
export function casesResembling(text: string, language: Language): Promise<SearchMatch[]> {
  return doAsideIfLarge(findingResemblances, [text, language], [text]);
}

/** Begins the index of the team's cases, so that the first search need not wait for it. If it fails, that search tries again. */
export function warmSearch(): void {
  indexed(shared.teamCatalogue()).catch((error: unknown) => logFault("indexing the cases", error));
}

async function indexed(loading: Promise<Catalogue>): Promise<Catalogue> {
  const catalogue = await loading;
  await shared.prepareSearch(catalogue);
  return catalogue;
}
