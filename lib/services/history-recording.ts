import type { Caller } from "@/lib/access/caller";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { enter } from "@/lib/history/entry";
import { briefsOf, withMutes } from "@/lib/history/mutes";
import { isNewsworthy } from "@/lib/history/news";
import type { Observation } from "@/lib/history/observe";
import { isProblem } from "@/lib/i18n/problem";
import { logFault } from "@/lib/log";
import { type ClusterRecord, findCluster } from "@/lib/store/clusters";
import { addEntry, entriesAfter, findChanges, lastEntry, markRecorded } from "@/lib/store/history";
import { loadLedger } from "@/lib/store/history-findings";
import { liveMutes } from "@/lib/store/mutes";
import { findDiagnosis, findRun, type RunRecord } from "@/lib/store/runs";
import type { Catalogue } from "./catalogue";
import { muteRulesFor } from "./mute-rules";
import { namespaceScope } from "./namespaces";
import { hasOwnWorker } from "./run-signal";
import { whileRunIs } from "./run-waiting";
import { teamCatalogue } from "./team-catalogue";
import { SCHEDULER, visibilityForAllWhoSee } from "./visibility";

/** How many of the runs that overtook one are asked whether what it found is already gone. */
const MOST_LATER_RUNS = 10;

/** Each lost race means that another run was recorded. Past this many, the worker's chores take it up again. */
const MOST_ATTEMPTS = 20;

const MANY_FINDINGS = 300;
const WORKERS_TURN_MS = { small: 2000, large: 15_000 };

/** Adds an ended run to its cluster's history, once, however many processes try. */
export async function recordRun(runId: string): Promise<void> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const run = await findRun(runId);
    const cluster = run?.clusterId && run.finishedAt && !run.isRecorded && (await findCluster(run.clusterId));
    if (!cluster || (await tryToRecord(run, cluster))) return;
  }
}

/** A stored diagnosis with what history knows of it, and the mutes that hold now. The caller has checked access. */
export async function withHistory(caller: Caller, run: RunRecord, diagnosis: Diagnosis): Promise<Diagnosis> {
  if (!run.clusterId) return withMutes(diagnosis, [], Date.parse(diagnosis.takenAt));
  // Whoever asks the moment that a run ends gets the same answer as a moment later.
  if (!run.isRecorded) await untilRecorded(run).catch((error: unknown) => logFault("recording a run", error));
  const changes = (await findChanges(run.id)) ?? diagnosis.changes;
  return withMutes({ ...diagnosis, changes }, await muteRulesFor(caller, run.clusterId), Date.now());
}

/** The worker records a run as it ends it. The thread that serves pages does so only once that has had its turn. */
async function untilRecorded(run: RunRecord): Promise<void> {
  const findings = Object.values(run.digest?.cases ?? {}).reduce(
    (sum, each) => sum + (each?.findings ?? 0),
    0,
  );
  const isInHand = hasOwnWorker() && run.source === "cluster" && !run.isPushed;
  const turnMs = findings > MANY_FINDINGS ? WORKERS_TURN_MS.large : isInHand ? WORKERS_TURN_MS.small : 0;
  const { isRecorded } = await whileRunIs(
    run,
    ({ isRecorded, finishedAt }) =>
      !isRecorded && Math.abs(Date.now() - (finishedAt?.getTime() ?? 0)) < turnMs,
  );
  if (!isRecorded) await recordRun(run.id);
}

/** Whether what a case finds may come from a linked cluster. */
export function readsLinks({ cases }: Catalogue, slug: string): boolean {
  const needs = cases.find(({ article }) => article.slug === slug)?.check.needs ?? {};
  return Object.values(needs).some(({ type }) => type === "rancher");
}

async function tryToRecord(run: RunRecord, cluster: ClusterRecord): Promise<boolean> {
  const { id: clusterId, name: clusterName } = cluster;
  // Read first: whatever is recorded after this takes the sequence number, and so undoes this attempt.
  const { sequence, memory } = await lastEntry(clusterId);
  const observation = await observationOf(run, cluster, memory.server);
  // History is one for all who see a cluster, so it holds nothing that only some of them may see.
  const isForAll = await visibilityForAllWhoSee(clusterId);
  if (run.cancelled || observation.diagnosis?.usedPaste || !isForAll({ drawnFrom: run.drawnFrom })) {
    await markRecorded(run.id);
    return true;
  }

  const { runId, at, isFull, isRoutine, diagnosis } = observation;
  const later: Observation[] = [];
  for (const entry of await entriesAfter(clusterId, at, MOST_LATER_RUNS)) {
    const other = await findRun(entry.runId);
    if (other) later.push(await observationOf(other, cluster, memory.server));
  }
  const seen = [observation, ...later].flatMap((each) => (each.diagnosis ? briefsOf(each.diagnosis) : []));
  const stored = await loadLedger(
    clusterId,
    seen.map(({ id }) => id),
  );
  const ledger = new Map(stored);
  const rules = await liveMutes(clusterId);
  const entry = enter(ledger, observation, {
    memory,
    later,
    failure: run.failure,
    rules,
    isForAll,
    now: Date.now(),
  });

  const news = { ...entry.news, clusterId, clusterName };
  const findings = diagnosis?.results.flatMap((result) => result.findings) ?? [];
  return addEntry(
    {
      ...entry,
      ...{ runId, clusterId, at, isFull, isRoutine, sequence: sequence + 1, drawnFrom: run.drawnFrom },
      news: isNewsworthy(news) ? news : undefined,
    },
    [...ledger.values()].filter((finding) => finding !== stored.get(finding.id)),
    findings.flatMap(({ id, measure }) => (measure ? { id, value: measure.value } : [])),
  );
}

/** A run that names no server, as a pushed one does, is taken to be of the last one known. */
async function observationOf(
  run: RunRecord,
  { kubernetes }: ClusterRecord,
  server?: string,
): Promise<Observation> {
  const [diagnosis, catalogue] = await Promise.all([readableDiagnosis(run.id), teamCatalogue()]);
  const scope = namespaceScope(run.namespaces ?? diagnosis?.namespaces);
  const reach = run.isPushed && !kubernetes ? scope : namespaceScope(kubernetes?.access.namespaces);
  const linked = new Set(
    catalogue.cases.map(({ article }) => article.slug).filter((slug) => readsLinks(catalogue, slug)),
  );
  const isFull = !run.cases && (!scope || scope.join() === reach?.join());
  return {
    runId: run.id,
    at: timeOf(run, diagnosis),
    isFull,
    isRoutine: isFull || run.createdBy === SCHEDULER.id || run.isPushed === true,
    diagnosis,
    server: diagnosis?.source.server ?? server,
    linksOf: (slug) => (linked.has(slug) && run.drawnFrom?.length ? run.drawnFrom : undefined),
  };
}

/** A snapshot may be sent long after it was taken, but a clock that is ahead must not silence the runs to come. */
export function timeOf({ isPushed, createdAt }: RunRecord, diagnosis?: Diagnosis): string {
  const takenAt = isPushed && diagnosis ? new Date(diagnosis.takenAt) : createdAt;
  return (takenAt < createdAt ? takenAt : createdAt).toISOString();
}

/** One that this release cannot read counts as a run that broke off, so that it holds up no other. */
async function readableDiagnosis(runId: string): Promise<Diagnosis | undefined> {
  try {
    return await findDiagnosis(runId);
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}
