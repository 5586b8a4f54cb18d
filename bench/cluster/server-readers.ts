import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { join } from "@/e2e/browser/support/access-world";
import type { Casebook } from "@/e2e/browser/support/casebook";
import { cpuSecondsOf } from "@/e2e/durability/processes";
import type { Lab } from "@/e2e/lab/scenario";
import { ROLES } from "@/lib/access/caller";
import { readQueries } from "../search/queries";
import { percentile } from "../measure";
import type { Figure } from "./figure";
import { check } from "./server-crowd";

const READERS = 50;
const PACE_MS = 2000;
const SPELL_MS = 15_000;
const TARGET_MS = 200;

interface Spell {
  times: number[];
  seconds: number;
}

type Visit = (reader: number, turn: number) => Promise<void>;

/** Half of the readers are signed in, in all three roles. One page in three is a search, and the rest are articles, all of them in turn. */
export async function measureReaders(casebook: Casebook, runs: string, lab: Lab): Promise<Figure[]> {
  const members = new Map<number, { cookie: string }>();
  for (let reader = 1; reader < READERS; reader += 2)
    members.set(
      reader,
      await join(casebook, `reader-${reader}@example.com`, ROLES[reader % ROLES.length] ?? "viewer"),
    );
  const articles = (await casebook.cases()).map(({ slug }) => `/cases/${slug}`);
  const searches = readQueries(resolve(import.meta.dirname, "../search/questions.jsonl")).map(
    ({ query }) => `/?q=${encodeURIComponent(query)}`,
  );
  const pool = new Pool(casebook.url, { connections: READERS });
  const open = async (reader: number, path = "/"): Promise<void> => {
    const headers = {
      "accept-encoding": "gzip",
      "x-forwarded-for": `192.0.2.${reader + 1}`,
      ...members.get(reader),
    };
    const { statusCode, body } = await pool.request({ method: "GET", path, headers });
    await body.arrayBuffer();
    if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}.`);
  };
  const visit: Visit = (reader, turn) => {
    const paths = (reader + turn) % 3 === 0 ? searches : articles;
    return open(reader, paths[(turn * READERS + reader) % paths.length]);
  };

  const figure = async (how: string, paceMs: number): Promise<Figure> => {
    const cpuBefore = cpuSecondsOf(casebook.pid);
    const idle = await read(visit, paceMs);
    const cpuMs = ((cpuSecondsOf(casebook.pid) - cpuBefore) * 1000) / idle.times.length;
    const { result: busy, scans } = await whileScanning(casebook, runs, () => read(visit, paceMs));
    const described = ({ times, seconds }: Spell): string =>
      `${Math.round(percentile(times, 0.95))} ms at p95, ${Math.round(times.length / seconds)} pages a second`;
    return {
      what: `Article and search pages during full scans, ${READERS} readers, ${how}`,
      measured: `${described(busy)}, ${scans} scans`,
      target: `${TARGET_MS} ms`,
      baseline: `with no scan: ${described(idle)}, ${cpuMs.toFixed(1)} ms of CPU a page`,
      isMet: percentile(busy.times, 0.95) <= TARGET_MS,
    };
  };
  try {
    // As on a server that has been up for a while, a stranger and someone in each role have read each article before.
    for (const reader of [0, 1, 3, 5])
      for (const path of [...articles, ...searches.slice(0, 10)]) await open(reader, path);
    const paced = `each a page every ${PACE_MS / 1000} seconds`;
    const asRivals = await figure(`${paced}, with the API server as their equal on these cores`, PACE_MS);
    await setNiceness(lab, 19);
    return [
      await figure(`${paced}, with the API server on what CPU is left`, PACE_MS),
      asRivals,
      await figure("with no pauses", 0),
    ];
  } finally {
    await pool.close();
    await setNiceness(lab, 0);
  }
}

/** A real API server has a machine of its own, and takes no CPU from the pages. Linux may weigh its session as a whole. */
async function setNiceness(lab: Lab, niceness: number): Promise<void> {
  await lab.onNode(`for pid in $(pgrep -x 'kube-apiserver|etcd'); do
    renice -n ${niceness} -p $(ls /proc/$pid/task) >/dev/null
    [ ! -f /proc/$pid/autogroup ] || echo ${niceness} >/proc/$pid/autogroup
  done`);
}

/** A page's time runs to its last byte, from when it was due: a slow answer does not excuse the next. */
async function read(visit: Visit, paceMs: number): Promise<Spell> {
  const times: number[] = [];
  const began = performance.now();
  const readOn = async (_: unknown, reader: number): Promise<void> => {
    for (let turn = 0; ; turn++) {
      const due = paceMs ? began + (turn + scattered(turn * READERS + reader)) * paceMs : performance.now();
      if (due - began >= SPELL_MS) return;
      if (due > performance.now()) await sleep(due - performance.now());
      await visit(reader, turn);
      times.push(performance.now() - due);
    }
  };
  await Promise.all(Array.from({ length: READERS }, readOn));
  return { times, seconds: (performance.now() - began) / 1000 };
}

/** From 0 to 1, as if at random, so that some readers come together as real ones do. It is the same in every run. */
function scattered(seed: number): number {
  return createHash("sha256").update(String(seed)).digest().readUInt16BE(0) / 2 ** 16;
}

/** Two people take turns to ask, so one scan is waiting whenever another ends. */
async function whileScanning<T>(
  casebook: Casebook,
  runs: string,
  work: () => Promise<T>,
): Promise<{ result: T; scans: number }> {
  const state = { isOver: false, scans: 0 };
  const scanOn = async (delayMs: number): Promise<void> => {
    await sleep(delayMs);
    while (!state.isOver) {
      await check(casebook, runs);
      state.scans++;
    }
  };
  const [result] = await Promise.all([
    sleep(500)
      .then(work)
      .finally(() => (state.isOver = true)),
    scanOn(0),
    scanOn(500),
  ]);
  return { result, scans: state.scans };
}
