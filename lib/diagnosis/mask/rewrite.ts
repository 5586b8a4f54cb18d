import { isList, isMessage, type Message, type Term, type Value } from "@/lib/i18n/message";
import type { Gap } from "@/lib/snapshot/gap";
import { isKnownResource } from "@/lib/snapshot/kinds";
import type { ObjectRef } from "@/lib/snapshot/objects";
import type { Source } from "@/lib/snapshot/snapshot";
import type {
  Changes,
  Command,
  Diagnosis,
  Doubt,
  EarlierFinding,
  Finding,
  RecentChange,
  Result,
  Surroundings,
  UnexplainedWarning,
} from "../diagnosis";
import {
  type Chart,
  type Evidence,
  type Lead,
  type Measure,
  type Moment,
  type Precondition,
  TEAM_WORDS,
} from "../finding";
import { isAzureKind } from "./azure";

/** What to do with each sort of string in a diagnosis that could identify somebody. */
export interface Rewriter {
  /** A name whose kind is certain. */
  name: (name: string, kind: string) => string;
  /** A bare string. `key` is the parameter or field that holds it, which hints at what it names. */
  value: (value: string, key: string) => string;
  /** A program's own words. */
  text: (text: string) => string;
  findingId: (id: string) => string;
}

/** A rule for every field, optional ones too: a field that is added to a type does not compile until it has one. */
type Rules<T> = { [Key in keyof Required<T>]: (value: NonNullable<T[Key]>, whole: T) => T[Key] };

/** A step in a field's path, with an index or with the key of one of Kubernetes' or Rancher's own annotations. */
const STEP = String.raw`[A-Za-z]+(?:\[(?:\d*|"(?:[a-z]+\.){0,3}(?:kubernetes|k8s|cattle|rancher)\.io/[\w.-]+")\])?`;
const REASON_OR_PATH = new RegExp(String.raw`^${STEP}(?:\.${STEP})*$`);
/** No name has a capital, so this is a reason or a status field. Any other label may be a container's name. */
const OWN_LABEL = /[A-Z]|^(?:status|state)\./;

/** What follows a custom resource's kind is its API group, which is often its owner's domain. */
const FOREIGN_GROUP = /(?<=^[\w-]+\.)(?!(?:management|provisioning)\.cattle\.io$).+/;
export function rewriteDiagnosis(diagnosis: Diagnosis, rewrite: Rewriter): Diagnosis {
  const namespace = (name: string): string => rewrite.name(name, "Namespace");
  const path = (text: string): string => (REASON_OR_PATH.test(text) ? text : rewrite.text(text));
  const withoutGroup = (kind: string): string =>
    kind.replace(FOREIGN_GROUP, (group) => rewrite.value(group, "host"));
  const ref = by<ObjectRef>({
    kind: withoutGroup,
    namespace: (name, { kind }) => rewrite.name(name, scopeOf(kind)),
    name: (name, { kind }) => rewrite.name(name, kind),
  });

  const value = (held: Value, key: string): Value => {
    const word = (each: string | Term): string | Term =>
      typeof each === "string" ? rewrite.value(each, key) : { term: each.term };
    if (typeof held === "number") return held;
    return isList(held) ? held.map(word) : word(held);
  };
  const message: (message: Message) => Message = by<Message>({
    id: keep,
    wording: (wording, { id }) =>
      id === TEAM_WORDS
        ? { en: rewrite.text(wording.en), "zh-Hans": rewrite.text(wording["zh-Hans"]) }
        : wording,
    params: (params) =>
      mapValues(params, (held, key) => (isMessage(held) ? message(held) : value(held, key))),
  });

  const fieldEvidence = by<Extract<Evidence, { type: "field" }>>({
    type: keep,
    object: ref,
    field: path,
    value: (held, { field }) => value(held, field),
    note: message,
    at: keep,
  });
  const noteEvidence = by<Extract<Evidence, { type: "note" }>>({
    type: keep,
    object: ref,
    note: message,
    at: keep,
  });
  const quotedEvidence = by<Exclude<Evidence, { type: "field" | "note" }>>({
    type: keep,
    object: ref,
    label: (label) => (OWN_LABEL.test(label) ? path(label) : rewrite.value(label, "container")),
    text: rewrite.text,
    count: keep,
    file: (file) => rewrite.name(file, "File"),
    line: keep,
    at: keep,
  });
  const evidence = (item: Evidence): Evidence => {
    if (item.type === "field") return fieldEvidence(item);
    return item.type === "note" ? noteEvidence(item) : quotedEvidence(item);
  };

  const command = by<Command>({
    id: keep,
    risk: keep,
    on: keep,
    cluster: (name) => rewrite.name(name, "Cluster"),
    title: message,
    first: message,
    template: keep,
    values: (values) => mapValues(values, value),
  });
  const row = by<Chart["rows"][number]>({ name: (name) => rewrite.value(name, ""), values: keep });
  const finding = by<Finding>({
    id: rewrite.findingId,
    status: keep,
    severity: keep,
    object: ref,
    summary: message,
    causedBy: rewrite.findingId,
    related: each(ref),
    evidence: each(evidence),
    timeline: each(by<Moment>({ at: keep, text: message, role: keep })),
    charts: each(by<Chart>({ title: message, series: each(message), rows: each(row) })),
    measure: by<Measure>({ label: message, value: keep }),
    muted: () => undefined,
    trail: each(by<Lead>({ object: ref, text: message, role: keep })),
    seeCase: keep,
    customKind: () => undefined,
    checklist: each(by<Precondition>({ state: keep, text: message })),
    commands: each(command),
  });
  const result = by<Result>({
    case: keep,
    status: keep,
    reason: message,
    findings: each(finding),
    gaps: each(
      by<Gap>({
        resource: (name) => (isKnownResource(name) ? name : withoutGroup(name)),
        namespace,
        state: keep,
        grant: keep,
        problem: message,
        explanation: message,
      }),
    ),
    doubts: each(by<Doubt>({ reason: message, object: ref, commands: each(command) })),
    deniedKinds: () => undefined,
    lacks: () => undefined,
    supporting: keep,
  });
  const earlier = by<EarlierFinding>({ case: keep, id: rewrite.findingId, object: ref, summary: message });

  return by<Diagnosis>({
    takenAt: keep,
    source: by<Source>({
      type: keep,
      name: (name) => rewrite.name(name, "Cluster"),
      server: (server) => rewrite.value(server, "host"),
      // A build's suffix can name its vendor.
      serverVersion: (version) => /^v?\d+(?:\.\d+)*/.exec(version)?.[0],
      clockInferred: keep,
      problem: message,
      notes: each(message),
    }),
    namespaces: each(namespace),
    usedPaste: keep,
    results: each(result),
    surroundings: by<Surroundings>({
      unexplained: each(
        by<UnexplainedWarning>({
          reason: (reason) => (/^[A-Z][A-Za-z]*$/.test(reason) ? reason : rewrite.text(reason)),
          objects: each(ref),
          objectCount: keep,
          count: keep,
          text: rewrite.text,
          lastAt: keep,
        }),
      ),
      eventsRead: keep,
      recent: each(by<RecentChange>({ at: keep, object: ref, text: message })),
      leftOut: keep,
    }),
    changes: by<Changes>({
      since: keep,
      appeared: each(rewrite.findingId),
      returned: each(rewrite.findingId),
      unchanged: each(rewrite.findingId),
      fixed: each(earlier),
      unconfirmed: each(earlier),
    }),
  })(diagnosis);
}

/** What stands as the namespace of an object of this kind. */
function scopeOf(kind: string): string {
  if (isAzureKind(kind)) return "ResourceGroup";
  return kind === "Node.management.cattle.io" ? "Cluster" : "Namespace";
}

/** Rebuilds an object by its rules. A field that has none is dropped. */
function by<T extends object>(rules: Rules<T>): (whole: T) => T {
  const keys = Object.keys(rules) as (keyof T)[];
  return (whole) => {
    const rebuilt: Partial<T> = {};
    for (const key of keys) {
      const value = whole[key];
      if (value !== undefined) rebuilt[key] = value === null ? value : rules[key](value, whole);
    }
    return rebuilt as T;
  };
}

function keep<T>(value: T): T {
  return value;
}

function each<T>(rule: (item: T) => T): (items: readonly T[]) => T[] {
  return (items) => items.map((item) => rule(item));
}

function mapValues<T>(record: Record<string, T>, rule: (value: T, key: string) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, rule(value, key)]));
}
