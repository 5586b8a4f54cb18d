import { muteNeeds } from "@/lib/diagnosis/annotated-mutes";
import { explainersOf } from "@/lib/diagnosis/causes";
import { type Case, needsOf } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { prepareCases } from "@/lib/diagnosis/prepare";
import { needsOfFullRun, surroundingsOf } from "@/lib/diagnosis/surroundings";
import { defineMessages } from "@/lib/i18n/message";
import type { Article } from "@/lib/knowledge/article";
import { Collection } from "@/lib/snapshot/collection";
import type { Gap } from "@/lib/snapshot/gap";
import { isAzureAlone, type Need, objectsNeeds } from "@/lib/snapshot/needs";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { TeamList } from "@/lib/snapshot/team/list";
import type { Given } from "@/lib/sources/dumps/read-dump";
import type { ReadOptions } from "@/lib/sources/kubernetes/read-cluster";
import { type LiveSource, readLive } from "@/lib/sources/live";
import { type Paste, withPaste } from "@/lib/sources/paste/paste";
import { Evaluator } from "@/lib/team-checks/evaluator";
import { builtInCases } from "./catalogue";
import { holdingsOf } from "./holdings";

export const { pasteUnused } = defineMessages("check", {
  pasteUnused: {
    en: "The pasted text has no error or listing that these cases know, so it was not used.",
    "zh-Hans": "粘贴的文本中没有这些案例能识别的报错或列表，因此未被采用。",
  },
});

export type CheckSource =
  | LiveSource
  | { type: "files"; paths: readonly string[] }
  | { type: "upload"; given: Given; snapshotOnly?: boolean }
  | { type: "recording" }
  | { type: "none" };

export interface CheckRequest extends Pick<ReadOptions, "signal" | "deadlineMs" | "onProgress"> {
  source: CheckSource;
  cases: readonly Case[];
  /** Every case that there is, by default the built-in ones. Those that can explain the asked ones are run too. */
  catalogue?: readonly Case[];
  /** None stands for all. */
  namespaces?: readonly string[];
  paste?: Paste;
}

/** From sources to a verdict. A cluster's faults are part of the verdict; unusable files are a Problem. */
export async function runChecks(request: CheckRequest): Promise<Diagnosis> {
  return (await runChecksWithGaps(request)).diagnosis;
}

/** Also gives the live reads that the default manifest grants and that failed, even those that only corroborate. */
export async function runChecksWithGaps(
  request: CheckRequest,
): Promise<{ diagnosis: Diagnosis; failedReads: Gap[] }> {
  const articles = casesToRun(request).map(({ article }) => article);
  const snapshot = await takeSnapshot(request, needsOfRun(request), articles);
  return {
    diagnosis: await judgeRun(request, snapshot),
    failedReads: request.source.type === "cluster" ? failedDefaultReads(snapshot, request.cases) : [],
  };
}

/** What one person asks of a snapshot. */
export type Question = Pick<CheckRequest, "cases" | "catalogue" | "paste" | "signal">;

export function needsOfRun(question: Question): readonly Need[] {
  const cases = casesToRun(question);
  if (isFull(question)) return needsOfFullRun(cases);
  const needs = needsOf(cases);
  // Nothing in Azure carries a mute's annotation, and to look for one would mean waiting for the API server.
  return isAzureAlone(needs) ? needs : [...needs, ...muteNeeds];
}

/** It leaves the snapshot as it is, since other runs may be judged on it too. */
export async function judgeRun(question: Question, snapshot: Snapshot): Promise<Diagnosis> {
  const { cases: asked, paste, signal } = question;
  let whole = withPaste(snapshot, paste);
  if (paste && !whole.usedPaste) {
    const notes = [...(whole.source.notes ?? []), pasteUnused()];
    whole = { ...whole, source: { ...whole.source, notes } };
  }
  const diagnosis = await judgeSnapshot(whole, casesToRun(question), signal);
  for (const result of diagnosis.results.slice(asked.length)) result.supporting = true;
  if (isFull(question)) diagnosis.surroundings = surroundingsOf(whole, diagnosis.results);
  return diagnosis;
}

function casesToRun({ cases, catalogue = builtInCases }: Question): Case[] {
  return [...cases, ...explainersOf(cases, catalogue)];
}

function isFull({ cases, catalogue = builtInCases }: Question): boolean {
  return catalogue.every((each) => cases.includes(each));
}

export async function judgeSnapshot(
  snapshot: Snapshot,
  cases: readonly Case[],
  signal?: AbortSignal,
): Promise<Diagnosis> {
  const evaluator = new Evaluator(signal);
  const prepared = await prepareCases(snapshot, cases, evaluator).finally(() => evaluator.close());
  signal?.throwIfAborted();
  return diagnose(snapshot, prepared);
}

/** Each reader is loaded when it is used: the Kubernetes client alone takes most of a second. */
export async function takeSnapshot(
  request: Omit<CheckRequest, "cases">,
  needs: readonly Need[],
  articles: readonly Article[],
): Promise<Snapshot> {
  const { source, signal, deadlineMs, onProgress } = request;
  const pasted = request.paste?.lines;
  const namespaces = request.namespaces?.length ? [...new Set(request.namespaces)] : undefined;
  switch (source.type) {
    case "cluster":
      return readLive(source, needs, { namespaces, pasted, signal, deadlineMs, onProgress });
    case "files": {
      const { readFolders } = await import("@/lib/sources/dumps/read-folders");
      return readFolders(source.paths, needs, { namespaces, pasted, articles });
    }
    case "upload": {
      const { readDump } = await import("@/lib/sources/dumps/read-dump");
      const { given, snapshotOnly } = source;
      const snapshot = await readDump([given], needs, { namespaces, pasted, articles, snapshotOnly });
      onProgress?.(holdingsOf(snapshot));
      return snapshot;
    }
    case "recording": {
      const { readRecording } = await import("@/lib/sources/dumps/recording");
      return readRecording(needs, { namespaces });
    }
    case "none":
      return {
        takenAt: new Date().toISOString(),
        source: { type: "paste" },
        namespaces,
        reads: [],
        logs: [],
        pasted: [],
      };
  }
}

export function failedDefaultReads(snapshot: Snapshot, cases: readonly Case[]): Gap[] {
  const gaps: Gap[] = [];
  for (const need of objectsNeeds(needsOf(cases))) {
    if (!need.grant) new Collection(snapshot, { ...need, optional: false }, (gap) => gaps.push(gap)).all();
  }
  for (const need of needsOf(cases)) {
    if (need.type === "team" && !need.kind.grant) new TeamList(snapshot, need, (gap) => gaps.push(gap)).all();
  }
  return gaps.filter(({ state }) => state !== "out-of-scope");
}
