import MiniSearch from "minisearch";
import { expect, test, vi } from "vitest";
import { builtInArticles } from "@/lib/services/catalogue";
import { termsIn } from "./terms";
import { type IndexedWords, indexWords, WordIndex } from "./word-index";

test("words that were stored as JSON score as in the index that they came from", ({ onTestFinished }) => {
  const addAll = vi.spyOn(MiniSearch.prototype, "addAll");
  onTestFinished(() => addAll.mockRestore());
  const articles = builtInArticles.slice(0, 5);
  const stored = new WordIndex(JSON.parse(JSON.stringify(indexWords(articles))) as IndexedWords);
  const whole = addAll.mock.contexts[0] as MiniSearch;

  for (const title of articles.flatMap(({ text }) => [text.en.title, text["zh-Hans"].title])) {
    const terms = [...new Set([...termsIn(title), "constructor", "unheardof"])];
    expect(stored.search(terms)).toEqual(whole.search(terms.join(" ")));
    expect(stored.search(terms)).not.toEqual([]);
  }
});
