import type { Changes, EarlierFinding } from "@/lib/diagnosis/diagnosis";
import { uniqueBy } from "@/lib/diagnosis/group";
import type { Message } from "@/lib/i18n/message";
import { UNREACHABLE_CASE } from "@/lib/snapshot/connection";
import { briefsOf, type MuteRule, mutingsOf } from "./mutes";
import type { RunNews } from "./news";
import { type Differences, type Observation, observe } from "./observe";
import { type Coverage, coverageOf, readabilityOf } from "./readability";
import { tell } from "./tell";
import { isLive, type Ledger, type Tracked } from "./tracked";

/** A run's findings, counted twice: by how they stood, and by how they differ from before. */
export interface Tally {
  affected: number;
  atRisk: number;
  muted: number;
  /** Earlier findings that it could not check. */
  unconfirmed: number;
  appeared: number;
  fixed: number;
  unchanged: number;
  /** Of a narrow run: the open findings that lie outside it. */
  notLookedFor?: number;
}

/** What each entry hands to the next. */
export interface Memory {
  /** Of the latest run that was recorded. */
  at?: string;
  server?: string;
  /** Of the latest run that showed whether the cluster can be read. */
  readability?: { at: string; problem?: Message };
  isLossTold?: boolean;
}

/** What one run added to its cluster's history. */
export interface Entry {
  coverage: Coverage;
  tally: Tally;
  changes?: Changes;
  memory: Memory;
  news: Omit<RunNews, "clusterId" | "clusterName">;
}

interface Circumstances {
  memory: Memory;
  /** Runs that began after this one and were recorded before it, the oldest first. */
  later: readonly Observation[];
  failure?: Message;
  rules: readonly MuteRule[];
  /** Whether everyone who sees the cluster may see what was drawn from these linked ones. */
  isForAll: (thing: Pick<Tracked, "drawnFrom">) => boolean;
  now: number;
}

/** Takes a run into the ledger. */
export function enter(ledger: Ledger, run: Observation, circumstances: Circumstances): Entry {
  const { memory, later, failure, rules, isForAll, now } = circumstances;
  const { runId, at } = run;
  // No run that history takes reads a limited link, so what one showed can no longer be followed, nor be counted.
  for (const known of ledger.values())
    if (isLive(known) && !isForAll(known)) ledger.set(known.id, { ...known, state: "untracked" });
  const differences = observe(ledger, run);
  const notLookedFor = run.isFull ? undefined : countLeftAlone(ledger, run) - differences.unconfirmed.length;
  for (const each of later) observe(ledger, each);

  const mutings = mutingsOf([...ledger.values()], rules, now);
  const shown = readabilityOf(run, failure);
  const isNewest = at >= (memory.readability?.at ?? at);
  const readability = shown && isNewest ? { at, ...shown } : memory.readability;
  const problem = readability?.problem;
  const told = tell(ledger, {
    at,
    isMuted: ({ id }) => mutings.has(id),
    isUnreadable: problem !== undefined,
  });
  // A run that broke off, or was denied everything, has no finding for a mute to cover.
  const isLossMuted =
    rules.some((rule) => rule.case === UNREACHABLE_CASE && !rule.findingId && !rule.namespace) ||
    [...ledger.values()].some(
      (each) => each.case === UNREACHABLE_CASE && each.state === "open" && mutings.has(each.id),
    );
  const news: Entry["news"] = { runId, at, ...told };
  if (problem && !memory.isLossTold && !isLossMuted) news.readability = { state: "lost", reason: problem };
  if (!problem && memory.isLossTold) news.readability = { state: "regained" };

  const changes = changesOf(run, differences, memory);
  const isLossTold = news.readability ? news.readability.state === "lost" : memory.isLossTold;
  return {
    coverage: coverageOf(run.diagnosis),
    tally: { ...tallyOf(run, changes ?? differences, mutings), notLookedFor },
    changes,
    memory: {
      ...memory,
      ...(at >= (memory.at ?? at) && { at, server: run.server }),
      readability,
      isLossTold,
    },
    news,
  };
}

function countLeftAlone(ledger: Ledger, { runId, at }: Observation): number {
  const isEarlier = ({ lastRunId, lastSeenAt }: Tracked): boolean => lastRunId !== runId && lastSeenAt <= at;
  return [...ledger.values()].filter((finding) => isLive(finding) && isEarlier(finding)).length;
}

/** A run's comparison with the one that it repeats, joined with what only history knows. */
function changesOf(run: Observation, differences: Differences, memory: Memory): Changes | undefined {
  const { diagnosis, isFull, server, at } = run;
  if (!diagnosis || diagnosis.source.problem) return undefined;
  const { changes: own } = diagnosis;
  const hasPast = memory.at !== undefined && memory.at <= at && (memory.server ?? server) === server;
  const isTelling = isFull || differences.fixed.length + differences.returned.length > 0;
  const since = own?.since ?? (hasPast && isTelling ? memory.at : undefined);
  if (!since) return undefined;

  const joined = (part: "fixed" | "unconfirmed"): EarlierFinding[] =>
    uniqueBy<EarlierFinding>([...(own?.[part] ?? []), ...differences[part]], ({ id }) => id).map(
      ({ case: slug, id, object, summary }) => ({ case: slug, id, object, summary }),
    );
  const appeared = new Set([...(own?.appeared ?? []), ...differences.appeared]);
  return {
    since,
    appeared: [...appeared],
    returned: differences.returned,
    unchanged: briefsOf(diagnosis).flatMap(({ id }) => (appeared.has(id) ? [] : id)),
    fixed: joined("fixed"),
    unconfirmed: joined("unconfirmed"),
  };
}

function tallyOf(
  { diagnosis }: Observation,
  { appeared, fixed, unconfirmed }: Changes | Differences,
  mutings: ReadonlyMap<string, unknown>,
): Tally {
  const findings = diagnosis ? briefsOf(diagnosis) : [];
  const loud = findings.filter(({ id }) => !mutings.has(id));
  const affected = loud.filter(({ status }) => status === "affected").length;
  return {
    affected,
    atRisk: loud.length - affected,
    muted: findings.length - loud.length,
    unconfirmed: unconfirmed.length,
    appeared: appeared.length,
    fixed: fixed.length,
    unchanged: findings.length - appeared.length,
  };
}
