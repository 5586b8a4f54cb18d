import { compareRuns } from "@/lib/diagnosis/changes";
import { type Case, needsOf } from "@/lib/diagnosis/check";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { remembering } from "@/lib/remembering";
import { readSettings } from "@/lib/settings";
import { isAzureAlone } from "@/lib/snapshot/needs";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import type { KindProgress } from "@/lib/sources/kubernetes/progress";
import type { Job } from "@/lib/store/run-queue";
import { findDiagnosis } from "@/lib/store/runs";
import { builtInCases, selectCases } from "./catalogue";
import { type CheckSource, judgeRun, needsOfRun, type Question, takeSnapshot } from "./check";
import { existingCluster } from "./clusters";
import { unsealAzure, unsealConnection } from "./credentials";
import { noteWithheldLinks } from "./linked-evidence";
import { rancherTargetsOf } from "./rancher-links";
import { unsealPaste } from "./sealed-paste";
import { teamCatalogue } from "./team-catalogue";

interface Reading {
  catalogue: readonly Case[];
  snapshot: Snapshot;
  /** Whose each of the snapshot's pasted lines is. */
  pasters: Job[];
}

/**
 * Gives the function that diagnoses each of these runs, which have one source and the same namespaces. The source
 * is read once, for all that they need. Each is then judged on its own cases and its own paste.
 */
export function diagnoserFor(
  jobs: readonly Job[],
  signal: AbortSignal,
  onProgress: (progress: KindProgress[]) => void,
): (job: Job) => Promise<Diagnosis> {
  const readings = remembering<Promise<Reading>>(Infinity);
  const verdicts = remembering<Promise<Diagnosis>>(Infinity);

  const judge = async (job: Job): Promise<Diagnosis> => {
    const side = asksAzureAlone(job);
    const others = jobs.filter((each) => each !== job && asksAzureAlone(each) === side);
    const reading = readings(String(side), () => read(job, others, signal, onProgress));
    const { catalogue, snapshot, pasters } = await reading;
    const pasted = snapshot.pasted.filter((_, at) => pasters[at] === job);
    const diagnosis = await judgeRun({ ...questionOf(job, catalogue), signal }, { ...snapshot, pasted });
    return noteWithheldLinks(diagnosis, job, catalogue);
  };
  return async (job) => {
    const question = JSON.stringify([job.cases, job.paste === undefined || job.id]);
    return withChanges(await verdicts(question, () => judge(job)), job);
  };
}

/** Such runs read apart: the API server must neither hold them up nor decide whether they failed. */
export function asksAzureAlone({ cases }: Job): boolean {
  const asked = builtInCases.filter(({ article }) => cases?.includes(article.slug));
  return asked.length > 0 && asked.length === cases?.length && isAzureAlone(needsOf(asked));
}

async function read(
  first: Job,
  others: readonly Job[],
  signal: AbortSignal,
  onProgress: (progress: KindProgress[]) => void,
): Promise<Reading> {
  const { cases: catalogue } = await teamCatalogue();
  const asked = [first, ...others].flatMap((job) => {
    try {
      return [{ job, question: questionOf(job, catalogue) }];
    } catch (error) {
      // It fails by itself, when it is judged.
      if (others.length > 0) return [];
      throw error;
    }
  });
  const pasted = asked.flatMap(
    ({ job, question }) => question.paste?.lines.map((line) => ({ job, line })) ?? [],
  );
  const snapshot = await takeSnapshot(
    {
      source: await sourceOf(first),
      namespaces: first.namespaces,
      paste: { lines: pasted.map(({ line }) => line) },
      deadlineMs: readSettings().runTimeoutMs,
      signal,
      onProgress,
    },
    [...new Set(asked.flatMap(({ question }) => needsOfRun(question)))],
    [],
  );
  return { catalogue, snapshot, pasters: pasted.map(({ job }) => job) };
}

function questionOf(job: Job, catalogue: readonly Case[]): Question {
  return { cases: selectCases(catalogue, job.cases), catalogue, paste: unsealPaste(job) };
}

async function sourceOf({ source, clusterId = "", drawnFrom }: Job): Promise<CheckSource> {
  if (source !== "cluster") return { type: source === "recording" ? "recording" : "none" };
  const cluster = await existingCluster(clusterId);
  return {
    type: "cluster",
    name: cluster.name,
    connection: unsealConnection(cluster),
    azure: unsealAzure(cluster),
    rancher: await rancherTargetsOf(cluster, drawnFrom),
  };
}

async function withChanges(diagnosis: Diagnosis, { repeats }: Job): Promise<Diagnosis> {
  const earlier = repeats ? await findDiagnosis(repeats) : undefined;
  // New credentials may lead to another cluster, where the absence of a finding mends nothing.
  const [before, now] = [earlier?.source.server, diagnosis.source.server];
  if (!earlier || (before && now && before !== now)) return diagnosis;
  return { ...diagnosis, changes: compareRuns(earlier, diagnosis) };
}
