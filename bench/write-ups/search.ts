import { monitorEventLoopDelay } from "node:perf_hooks";
import { catalogueUnhurried, catalogueWith } from "@/lib/services/cases-dir";
import { builtInCatalogue, type Catalogue } from "@/lib/services/catalogue";
import { prepareSearch, searchCases } from "@/lib/services/search";
import type { Query } from "../search/queries";
import { generateWriteUps } from "./generate";

const WRITE_UPS = 5000;
const OWN_QUERIES = 200;

/** Search among a team's write-ups, beside the same queries with none. */
export async function printWithWriteUps(queries: readonly Query[]): Promise<void> {
  const generated = generateWriteUps(WRITE_UPS);
  const writeUps = generated.map(({ writeUp }) => writeUp);
  const own = generated.slice(0, OWN_QUERIES);
  const texts = [...queries.map(({ query }) => query), ...own.map(({ again }) => again)];
  searchCases("the first search builds the index", "en");
  const none = await percentiles(texts, builtInCatalogue);

  let catalogue = builtInCatalogue;
  const holds = monitorEventLoopDelay();
  holds.enable();
  const making = await timed(async () => (catalogue = await catalogueUnhurried(writeUps)));
  const indexing = await timed(() => prepareSearch(catalogue));
  holds.disable();
  console.table({ "No write-ups": none, [`${WRITE_UPS} write-ups`]: await percentiles(texts, catalogue) });
  const found = own.filter(
    ({ writeUp, again }) => searchCases(again, "en", {}, catalogue)[0]?.case === writeUp.slug,
  );
  console.log(`First for its error under other names: ${found.length} of ${own.length}`);

  const edited = writeUps.map((each, at) => (at === 0 ? { ...each, title: "Edited" } : each));
  const editing = await timed(() => searchCases("edited", "en", {}, catalogueWith(edited)));
  console.log(`Making the articles: ${shown(making)}. Indexing them: ${shown(indexing)}.`);
  console.log(`The longest hold on the thread meanwhile: ${(holds.max / 1e6).toFixed(0)} ms`);
  console.log(`The first search after one edit: ${shown(editing)}`);
}

async function percentiles(texts: readonly string[], catalogue: Catalogue): Promise<object> {
  searchCases("why is it down", "en", {}, catalogue);
  const times: Time[] = [];
  for (const text of texts) times.push(await timed(() => searchCases(text, "en", {}, catalogue)));
  const at = (share: number): string => {
    const pick = (kind: keyof Time): number =>
      times.map((time) => time[kind]).sort((a, b) => a - b)[Math.floor(times.length * share)] ?? NaN;
    return shown({ clock: pick("clock"), processor: pick("processor") });
  };
  return { median: at(0.5), "95th percentile": at(0.95) };
}

/** In milliseconds. On a busy machine the clock also counts the wait for a core. */
interface Time {
  clock: number;
  processor: number;
}

async function timed(work: () => unknown): Promise<Time> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { clock: performance.now() - start, processor: (user + system) / 1000 };
}

function shown({ clock, processor }: Time): string {
  return `${clock.toFixed(1)} ms (${processor.toFixed(1)} of CPU)`;
}
