import type { Message, Value } from "@/lib/i18n/message";
import type { Place, Risk } from "@/lib/knowledge/article";
import type { Gap } from "@/lib/snapshot/gap";
import type { ObjectRef } from "@/lib/snapshot/objects";
import type { Source } from "@/lib/snapshot/snapshot";
import type {
  Chart,
  Evidence,
  FindingStatus,
  Lead,
  Measure,
  Moment,
  Precondition,
  Severity,
} from "./finding";
import type { Lack } from "./lacks";
import type { Muting } from "./muting";

/** Worst first. */
export const STATUSES = ["affected", "at-risk", "unknown", "clear", "not-applicable"] as const;
export type Status = (typeof STATUSES)[number];

/** An article's command, copied with its values so that it can be masked, and filled in when shown. */
export interface Command {
  id: string;
  risk: Risk;
  on: Place;
  cluster?: string;
  title: Message;
  first?: Message;
  template: string;
  values: Record<string, Value>;
}

export interface Finding {
  /** From the case and the object, so it holds from run to run. */
  id: string;
  status: FindingStatus;
  severity: Severity;
  object: ObjectRef;
  summary: Message;
  /** The id of the finding that explains this one. */
  causedBy: string | null;
  related: ObjectRef[];
  evidence: Evidence[];
  timeline: Moment[];
  charts: Chart[];
  measure?: Measure;
  muted?: Muting;
  trail?: Lead[];
  checklist?: Precondition[];
  seeCase?: string;
  /** The custom kind that was listed to find it, as kubectl names it. */
  customKind?: string;
  commands: Command[];
}

/** Something that the cluster does not record, with the objects that it leaves unjudged. */
export interface Doubt {
  reason: Message;
  object?: ObjectRef;
  commands: Command[];
}

export interface Result {
  case: string;
  status: Status;
  /** Why it does not apply, or what was looked at to call it clear. */
  reason?: Message;
  findings: Finding[];
  gaps: Gap[];
  doubts: Doubt[];
  /** The custom kinds that it may not list. They are no gaps, but it proves nothing about them. */
  deniedKinds?: string[];
  /** What the case can use and did not get. They keep an earlier finding from being called fixed. */
  lacks?: Lack[];
  /** Nobody asked for this case: it was run because it can explain one that was asked for. */
  supporting?: true;
}

/** Warning events of one reason, about one kind of object in one namespace, that no finding accounts for. */
export interface UnexplainedWarning {
  reason: string;
  /** A few of the objects, the latest first. */
  objects: ObjectRef[];
  objectCount: number;
  /** How often it occurred, over all of them. */
  count: number;
  /** The latest message. */
  text: string;
  lastAt?: string;
}

/** Something that happened shortly before the run. It is context, and never taken for a cause. */
export interface RecentChange<Text = Message> {
  at: string;
  object: ObjectRef;
  text: Text;
}

/** What a run of every case shows beside the results. */
export interface Surroundings<Text = Message> {
  /** The latest first. */
  unexplained: UnexplainedWarning[];
  /** Whether events were read in full. If not, an empty list above says nothing. */
  eventsRead: boolean;
  /** The latest first. */
  recent: RecentChange<Text>[];
  /** How many more of each there were than are kept. */
  leftOut: { unexplained: number; recent: number };
}

export interface EarlierFinding extends Pick<Finding, "id" | "object" | "summary"> {
  case: string;
}

/** How a run differs from the one that it repeats. */
export interface Changes {
  since: string;
  /** The ids of findings that the earlier run looked for and did not have. */
  appeared: string[];
  /** Those among them that had been resolved before. Only a cluster's history can tell. */
  returned?: string[];
  /** The ids of findings that were there already. */
  unchanged?: string[];
  fixed: EarlierFinding[];
  /** No longer seen, by a run that could not read enough to call them fixed. */
  unconfirmed: EarlierFinding[];
}

/** The verdict on one snapshot, in no language yet. */
export interface Diagnosis {
  takenAt: string;
  source: Source;
  /** Absent when the run spans the cluster. */
  namespaces?: readonly string[];
  /** Whether a person's paste was part of the evidence. */
  usedPaste: boolean;
  results: Result[];
  surroundings?: Surroundings;
  changes?: Changes;
}

export function worstOf(statuses: readonly Status[]): Status {
  return STATUSES.find((status) => statuses.includes(status)) ?? "unknown";
}

/** The worst among the results that were asked for. */
export function statusOf({ results }: Pick<Diagnosis, "results">): Status {
  return worstOf(results.flatMap(({ status, supporting }) => (supporting ? [] : [status])));
}
