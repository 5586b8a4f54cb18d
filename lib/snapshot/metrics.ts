import type { Message } from "@/lib/i18n/message";
import { type GapListener, listenerFor } from "./gap";
import type { MetricsNeed, Need } from "./needs";
import { scrub } from "./scrub";
import type { ReadState, Snapshot } from "./snapshot";

export const METRICS = "/metrics";

export interface Sample {
  name: string;
  labels: Partial<Record<string, string>>;
  value: number;
}

/** One reading of the API server's metrics. */
export interface MetricsRead {
  state: Exclude<ReadState, "not-served">;
  problem?: Message;
  /** The series that were looked for. A server leaves out those that it has nothing to say of. */
  series: string[];
  samples: Sample[];
}

/** For each series that some needs name, the labels to keep. */
export type WantedSeries = ReadonlyMap<string, readonly string[]>;

export function wantedSeries(needs: readonly Need[]): WantedSeries {
  const wanted = new Map<string, string[]>();
  for (const need of needs) {
    if (need.type !== "metrics") continue;
    for (const [name, labels] of Object.entries(need.series))
      wanted.set(name, [...(wanted.get(name) ?? []), ...labels]);
  }
  return wanted;
}

const LONGEST_LINE = 2000;
const SAMPLE = /^(\w+)(?:\{(.*)\})? (\S+)(?: -?\d+)?$/;
const LABEL = /(?:^|,)(\w+)="((?:[^"\\]|\\.)*)"/g;

/** The wanted samples of a page in Prometheus' text format. */
export function* samplesIn(text: string, wanted: WantedSeries): Generator<Sample> {
  for (const [line] of text.matchAll(new RegExp(`^(?:${[...wanted.keys()].join("|")})[{ ].*`, "gm"))) {
    const [, name = "", pairs = "", value] = (line.length <= LONGEST_LINE && SAMPLE.exec(line)) || [];
    const labels = Array.from(pairs.matchAll(LABEL), ([, label = "", word = ""]) => [label, word] as const);
    yield* keptOf({ name, labels: Object.fromEntries(labels), value: Number(value) }, wanted);
  }
}

/** The sample with its wanted labels alone, or none. */
export function keptOf({ name, labels, value }: Sample, wanted: WantedSeries): Sample[] {
  const names = wanted.get(name);
  if (!names || !Number.isFinite(value)) return [];
  const kept = names.flatMap((label) => (labels[label] ? [[label, scrub(labels[label])] as const] : []));
  return [{ name, labels: Object.fromEntries(kept), value }];
}

/** A check's view of the metrics. They are those of the one API server that answered, since it last started. */
export class Metrics {
  readonly #read: MetricsRead | undefined;
  readonly #onGap: GapListener;

  constructor({ metrics, source }: Snapshot, need: MetricsNeed, onGap: GapListener) {
    this.#read = metrics;
    this.#onGap = listenerFor(need, source, onGap);
  }

  of(series: string): Sample[] {
    const read = this.#read?.series.includes(series) ? this.#read : undefined;
    const state = read?.state ?? "not-captured";
    if (state !== "read") this.#onGap({ resource: METRICS, state, grant: "metrics", problem: read?.problem });
    return read?.samples.filter(({ name }) => name === series) ?? [];
  }

  /** Asking this reports no gap. */
  covers(series: string): boolean {
    return this.#read?.state === "read" && this.#read.series.includes(series);
  }
}
