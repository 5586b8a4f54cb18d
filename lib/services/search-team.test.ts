import { expect, test, vi } from "vitest";
import { Postings } from "@/lib/knowledge/search/postings";
import { proposeWriteUp } from "@/lib/write-ups/import/propose";
import { INCIDENTS } from "@/lib/write-ups/testing/incidents";
import { catalogueWith } from "./cases-dir";
import { builtInCatalogue } from "./catalogue";
import { prepareSearch, resemblingCases, searchCases } from "./search";

const writeUps = INCIDENTS.map(({ text }, at) => ({
  ...proposeWriteUp({ content: text }).writeUp,
  slug: `own-${at}`,
}));
const catalogue = catalogueWith(writeUps);
const slugsFor = (query, within = catalogue) =>
  searchCases(query, "en", {}, within).map((match) => match.case);

test("each write-up is the first, sure match for its error under other names", () => {
  for (const [at, { again }] of INCIDENTS.entries())
    for (const query of again)
      expect(searchCases(query, "zh-Hant", {}, catalogue)[0]).toMatchObject({
        case: `own-${at}`,
        title: writeUps[at].title,
        confidence: "high",
        team: true,
      });
});

test("a team's own error comes before the symptom beside it", () => {
  const symptom = "Warning  BackOff  1m  kubelet  Back-off restarting failed container app in pod a-1_b(1)";
  expect(slugsFor(`${symptom}\n${INCIDENTS[0].again[0]}`)).toEqual([
    "own-0",
    ...slugsFor(symptom).slice(0, 1),
  ]);
});

test("two errors that were given one signature each find their own write-up first", () => {
  const error = (thing, namespace) =>
    `unable to publish ${thing} manifest in namespace ${namespace}: revision is stale`;
  const twins = ["pricing", "routing"].map((slug) => ({
    ...proposeWriteUp({ content: `Outage\n\n${error(slug, "shop")}` }).writeUp,
    slug,
  }));
  expect(twins[0].signatures[0].all).toEqual(twins[1].signatures[0].all);
  for (const { slug } of twins) expect(slugsFor(error(slug, "depot"), catalogueWith(twins))[0]).toBe(slug);
});

test.each([
  ["账本服务起不来", "own-0"],
  ["賬本服務升級", "own-0"],
  ["结帐服务无法启动", "own-4"],
  ["checkout down", "own-1"],
  ["sprock", "own-2"],
])("%s finds %s by its words", (query, slug) => {
  expect(slugsFor(query)[0]).toBe(slug);
});

test("a stranger's results are the same whatever members have searched", () => {
  const queries = ["checkout down", "sprock", "pod 一直重启", ...INCIDENTS.flatMap(({ again }) => again)];
  const asStranger = () => queries.map((query) => searchCases(query, "en", {}, builtInCatalogue));
  slugsFor("forget them", catalogueWith([{ ...writeUps[0], title: "Other", signatures: [], markdown: "" }]));
  const before = asStranger();
  for (const query of queries) slugsFor(query);
  expect(asStranger()).toEqual(before);
  expect(JSON.stringify(before)).not.toContain('"own-');
});

test("an edit indexes that write-up alone, and what is gone is not found", async ({ onTestFinished }) => {
  await prepareSearch(catalogue);
  const add = vi.spyOn(Postings.prototype, "add");
  onTestFinished(() => add.mockRestore());
  const edited = { ...writeUps[1], title: "Zeppelin grounded", summary: "", markdown: "", signatures: [] };
  const next = catalogueWith([edited, ...structuredClone(writeUps.slice(2))]);
  expect(slugsFor("zeppelin", next)).toEqual(["own-1"]);
  expect(add).toHaveBeenCalledOnce();
  for (const query of ["checkout friday", "账本服务起不来", INCIDENTS[0].again[0]])
    expect(slugsFor(query, next).filter((slug) => ["own-0", "own-1"].includes(slug))).toEqual([]);

  for (const title of ["Aardvark", "Bassoon", "Cormorant"])
    expect(slugsFor(`${title} zeppelin`, catalogueWith([{ ...edited, title }]))).toEqual(["own-1"]);
  expect(slugsFor("zeppelin", catalogueWith([writeUps[2]]))).toEqual([]);
});

test("a write-up resembles the cases whose errors it quotes, and then those near its title", () => {
  const text = `Checkout down\n${"Long story. ".repeat(30)}\ninvalid bearer token, Token has been invalidated`;
  expect(resemblingCases(text, catalogue).slice(0, 2)).toMatchObject([
    { case: "service-account-token-invalidated", confidence: "high" },
    { case: "own-1", confidence: "low" },
  ]);
});
