import { z } from "zod";
import { type Caller, requireRole } from "@/lib/access/caller";
import { newId } from "@/lib/access/tokens";
import { explainersOf } from "@/lib/diagnosis/causes";
import type { Case } from "@/lib/diagnosis/check";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { MOST_PASTE_BYTES, type Paste, readEvidence } from "@/lib/sources/paste/paste";
import { cancelUnfinishedRun } from "@/lib/store/run-queue";
import {
  findDiagnosis,
  findLatestRun,
  findRun,
  insertRun,
  recentRuns,
  type RunRecord,
  type RunScope,
} from "@/lib/store/runs";
import { defineTask, doAsideIfLarge } from "./aside";
import { audit } from "./audit";
import { selectCases } from "./catalogue";
import { getCluster } from "./clusters";
import { withHistory } from "./history-recording";
import { linkedClustersAllowed } from "./linked-evidence";
import { namespaceScope } from "./namespaces";
import { refuseIfPushOnly } from "./push-only";
import { runSignal } from "./run-signal";
import { sealPaste } from "./sealed-paste";
import { teamCatalogue } from "./team-catalogue";
import { type Provenance, SCHEDULER, visibilityFor } from "./visibility";

export { MOST_PASTE_BYTES };
export type Run = RunRecord;

const say = defineMessages("runs", {
  notFound: {
    en: "There is no such run. Its cluster may have been removed.",
    "zh-Hans": "找不到这次检查，它所属的集群可能已被移除。",
  },
  cancelled: {
    en: "The run was cancelled, so it gives no verdict.",
    "zh-Hans": "本次检查已取消，没有结论。",
  },
  alreadyEnded: { en: "This run has already ended.", "zh-Hans": "本次检查已经结束。" },
  otherSource: {
    en: "`repeats` must name a run on the same cluster.",
    "zh-Hans": "`repeats` 必须指向同一集群上的检查。",
  },
  pasteTooLarge: {
    en: "Pasted evidence and files are limited to 16 MB in all.",
    "zh-Hans": "粘贴的证据和文件合计不能超过 16 MB。",
  },
  uselessPaste: {
    en: "Nothing in that text can be judged: it holds none of the error messages that these cases know, and none of the listings or JSON exports that their articles ask for.",
    "zh-Hans":
      "这段文本里没有可供判断的内容：既没有这些案例已知的报错，也不是文章中要求的列表或 JSON 导出内容。",
  },
});

const RECENT_RUNS = 20;

export const runRequestSchema = z.strictObject({
  cases: z.array(z.string()).max(1000).nullish(),
  namespaces: z.array(z.string()).max(200).nullish(),
  /** Text to count as evidence: an error, a log, a listing. */
  paste: z.string().optional(),
  /** The same, as files: Azure's and Terraform's exports, a list of nodes, a log. */
  files: z
    .array(z.strictObject({ name: z.string().max(300), text: z.string() }))
    .max(50)
    .optional(),
  /** The run to compare with. By default, the last one of the same scope. */
  repeats: z.string().optional(),
});
export const clusterlessRunSchema = runRequestSchema.extend({ source: z.enum(["recording", "paste"]) });

export type RunTarget = { source: "cluster"; clusterId: string } | { source: "recording" | "paste" };

export async function startRun(
  caller: Caller,
  target: RunTarget,
  request: z.infer<typeof runRequestSchema>,
  batchId?: string,
): Promise<Run> {
  requireRole(caller, "viewer");
  const cluster = target.source === "cluster" ? await getCluster(caller, target.clusterId) : undefined;
  if (cluster) refuseIfPushOnly(cluster);
  const { cases: catalogue } = await teamCatalogue();
  const cases = selectCases(catalogue, request.cases ?? undefined);
  const scope: RunScope = {
    ...target,
    cases: request.cases?.length ? cases.map(({ article }) => article.slug).sort() : undefined,
    namespaces: namespaceScope(request.namespaces) ?? namespaceScope(cluster?.namespaces),
  };

  // The cases that can explain these are run too, and their verdicts say that they saw the paste.
  const toRun = [...cases, ...explainersOf(cases, catalogue)];
  const paste = await usablePaste(request, toRun);
  if (target.source === "paste" && !paste) throw new Problem("invalid", say.uselessPaste());

  const drawnFrom = cluster && (await linkedClustersAllowed(caller, cluster.id, toRun));
  const repeats = await runToCompareWith(caller, { ...scope, drawnFrom }, request.repeats);

  const id = newId();
  // An empty one stands for text that was of no use, so that the run can say so.
  const given = paste ?? (request.paste?.trim() ? { lines: [] } : undefined);
  const run = await insertRun({
    id,
    ...scope,
    paste: sealPaste(given, id),
    repeats,
    batchId,
    drawnFrom: drawnFrom?.length ? drawnFrom : undefined,
    createdBy: caller.id,
  });
  runSignal.emit("queued");
  const subject = { id: cluster?.id, name: cluster?.name ?? scope.source };
  const details = { run: id, cases: scope.cases, namespaces: scope.namespaces };
  await (caller.id === SCHEDULER.id
    ? audit(caller, "run.scheduled", subject)
    : audit(caller, "run.started", { ...subject, details }));
  return run;
}

/** A comparison quotes the earlier run's findings, so that run must hold no evidence that the new one may not. */
async function runToCompareWith(
  caller: Caller,
  { drawnFrom: allowed = [], ...scope }: RunScope & { drawnFrom?: string[] },
  named: string | undefined,
): Promise<string | undefined> {
  const isComparable = ({ drawnFrom }: Provenance): boolean =>
    (drawnFrom ?? []).every((id) => allowed.includes(id));
  if (!named) return scope.clusterId && (await findLatestRun(scope, ["done"], isComparable))?.id;
  const earlier = await getRun(caller, named);
  if (earlier.source !== scope.source || earlier.clusterId !== scope.clusterId) {
    throw new Problem("invalid", say.otherSource());
  }
  if (!isComparable(earlier)) return undefined;
  // A run that gave no verdict hands on the one that it was to be compared with.
  return earlier.state === "done" ? earlier.id : earlier.repeats;
}

/** One that holds evidence from a cluster that the caller may not see is refused just as one that never was. */
export async function getRun(caller: Caller, id: string): Promise<Run> {
  requireRole(caller, "viewer");
  const [run, maySee] = await Promise.all([findRun(id), visibilityFor(caller)]);
  if (!run || !maySee(run)) throw new Problem("not-found", say.notFound());
  return run;
}

/** The diagnosis is there once the run has ended, unless it was cancelled or cut off. */
export async function getRunWithDiagnosis(
  caller: Caller,
  id: string,
): Promise<{ run: Run; diagnosis?: Diagnosis }> {
  return withDiagnosis(caller, await getRun(caller, id));
}

/** For a run that this caller was given. */
export async function withDiagnosis(caller: Caller, run: Run): Promise<{ run: Run; diagnosis?: Diagnosis }> {
  const stored = run.status && (await findDiagnosis(run.id));
  return { run, diagnosis: stored && (await withHistory(caller, run, stored)) };
}

export async function cancelRun(caller: Caller, id: string): Promise<Run> {
  const { clusterId, source } = await getRun(caller, id);
  const name = clusterId ? (await getCluster(caller, clusterId)).name : source;
  if (!(await cancelUnfinishedRun(id, say.cancelled()))) throw new Problem("conflict", say.alreadyEnded());
  await audit(caller, "run.cancelled", { id: clusterId, name, details: { run: id } });
  return getRun(caller, id);
}

export async function listRuns(caller: Caller, clusterId: string): Promise<Run[]> {
  await getCluster(caller, clusterId);
  return recentRuns(clusterId, RECENT_RUNS, await visibilityFor(caller));
}

export const sifting = defineTask("sift", (given: Parameters<typeof readEvidence>) => readEvidence(...given));

async function usablePaste(
  { paste: text = "", files = [] }: z.infer<typeof runRequestSchema>,
  cases: readonly Case[],
): Promise<Paste | undefined> {
  const texts = [text, ...files.map((file) => file.text)];
  const bytes = texts.reduce((sum, each) => sum + Buffer.byteLength(each), 0);
  if (bytes > MOST_PASTE_BYTES) throw new Problem("too-large", say.pasteTooLarge());
  return doAsideIfLarge(sifting, [{ text, files }, cases.map(({ article }) => article)], texts);
}
