import { setTimeout as sleep } from "node:timers/promises";
import { FIRST_POLL_MS, pauseAfter } from "@/components/checking/poll-pace";
import { AS_ADMIN, type Casebook } from "@/e2e/browser/support/casebook";
import { AUDIT_LOG } from "@/e2e/lab/audit";
import type { Lab } from "@/e2e/lab/scenario";
import type { RunJson } from "@/lib/http/run-json";
import type { Figure } from "./figure";

const PEOPLE = 20;
const SPREAD_MS = 10_000;
const ABOUT_ONE = 1.25;

/** Starts a run and follows it, as a page does. It throws unless the run gives a verdict. */
export async function check({ url }: Casebook, runs: string, request: object = {}): Promise<void> {
  const ask = async (path: string, init?: RequestInit): Promise<RunJson> =>
    (await (await fetch(url + path, { headers: AS_ADMIN, ...init })).json()) as RunJson;
  let run = await ask(runs, { method: "POST", body: JSON.stringify(request) });
  for (let pause = FIRST_POLL_MS; run.finishedAt === null; pause = pauseAfter(pause)) {
    await sleep(pause);
    run = await ask(`/api/v1/runs/${run.id}`);
  }
  if (run.state !== "done") throw new Error(`A run gave no verdict: ${JSON.stringify(run).slice(0, 500)}`);
}

/** Requests are counted in the API server's own audit log. */
export async function measureCrowd(casebook: Casebook, runs: string, lab: Lab): Promise<Figure> {
  const logged = async (): Promise<number> => Number(await lab.onNode(`wc -l < ${AUDIT_LOG}`));
  const requestsOf = async (people: number, press: (person: number) => Promise<void>): Promise<number> => {
    const before = await logged();
    await Promise.all(Array.from({ length: people }, (_, person) => press(person)));
    const requests = (await logged()) - before;
    if (requests <= 0) throw new Error("The audit log did not grow. It may have been rotated.");
    return requests;
  };
  const slugs = (await casebook.cases()).map(({ slug }) => slug);
  const everything = (): Promise<void> => check(casebook, runs);
  const anArticle = (person: number): Promise<void> =>
    check(casebook, runs, { cases: [slugs[Math.floor((person * slugs.length) / PEOPLE)]] });

  const inTurn = (person: number): Promise<void> => sleep((person * SPREAD_MS) / PEOPLE).then(everything);

  const one = await requestsOf(1, everything);
  const together = await requestsOf(PEOPLE, everything);
  const onArticles = await requestsOf(PEOPLE, anArticle);
  const spread = await requestsOf(PEOPLE, inTurn);
  return {
    what: "Twenty people checking one cluster at once",
    measured: `${together} requests; ${onArticles} from twenty articles; ${spread} if spread over ${SPREAD_MS / 1000} seconds`,
    target: "about one run",
    baseline: `one full run: ${one} requests`,
    isMet: Math.max(together, onArticles) <= one * ABOUT_ONE,
  };
}
