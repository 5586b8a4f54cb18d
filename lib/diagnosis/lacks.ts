import { Collection } from "@/lib/snapshot/collection";
import type { Gap } from "@/lib/snapshot/gap";
import { kinds, resourceName } from "@/lib/snapshot/kinds";
import { METRICS, Metrics } from "@/lib/snapshot/metrics";
import {
  fieldSelectorOf,
  type LogsNeed,
  type Need,
  type ObjectsNeed,
  objectsNeeds,
} from "@/lib/snapshot/needs";
import { linkedNeeds } from "@/lib/snapshot/rancher";
import { isComplete, type Snapshot } from "@/lib/snapshot/snapshot";
import { uniqueBy } from "./group";

/**
 * Something that a case can use and that a run did not get. Unlike a gap it may be optional, or never have been asked
 * for. It changes no verdict, but a finding that rested on it would be missing from that run.
 */
export interface Lack {
  /** Only ever compared with another run's. */
  of: string;
  /** Absent where it can bear on a finding in any namespace. */
  namespace?: string;
  /** Some of it was read. */
  isPartial?: true;
  /** The type of evidence that a finding has if it used this. */
  quotedAs?: "event" | "log";
}

/** `gaps` are those that the check met. */
export function lacksOf(snapshot: Snapshot, needs: readonly Need[], gaps: readonly Gap[]): Lack[] {
  const lacks = [
    // A check that turns to another namespace, as for the DNS pods, does so for the sake of findings elsewhere.
    ...gaps
      .filter(({ state, namespace }) => state === "out-of-scope" || namespace === "kube-system")
      .map(({ resource, namespace = "" }) => ({ of: `${resource} in ${namespace}` })),
    ...objectsNeeds(needs).flatMap((need) => lacksOfList(snapshot, need)),
    ...needs.flatMap((need) => lacksBesideLists(snapshot, need)),
  ];
  return uniqueBy(lacks, (lack) => JSON.stringify(lack));
}

function lacksOfList(snapshot: Snapshot, need: ObjectsNeed): Lack[] {
  const gaps: Gap[] = [];
  const list = new Collection(snapshot, { ...need, optional: false }, (gap) => gaps.push(gap));
  if (list.covers()) return [];
  const read = list.all().map(({ metadata }) => metadata.namespace);
  const of = [resourceName(need.kind), need.namespace, fieldSelectorOf(need)].filter(Boolean).join(" ");
  return placed({ of, ...(need.kind === kinds.Event && { quotedAs: "event" }) }, need, gaps, read);
}

/** The reader leaves a tail for each container that was chosen, whatever came of it. */
function lacksOfLogs({ logs }: Snapshot, need: LogsNeed): Lack[] {
  const tails = logs.filter((tail) => tail.need === need.id);
  const unread = tails.filter(({ state }) => state !== "read").map(({ pod }) => pod);
  const read = tails.filter(({ lines }) => lines.length > 0).map(({ pod }) => pod.namespace);
  return placed({ of: `logs ${need.id}`, quotedAs: "log" }, need.pods, unread, read);
}

/** `read` holds the namespace of each thing that did arrive. */
function placed(
  lack: Lack,
  need: ObjectsNeed,
  gaps: Pick<Gap, "namespace">[],
  read: (string | undefined)[],
): Lack[] {
  // What a case wants from one particular namespace, it wants for its findings everywhere.
  const places = new Set(gaps.map(({ namespace }) => (need.namespace ? undefined : namespace)));
  return Array.from(places, (namespace) => ({
    ...lack,
    ...(namespace !== undefined && { namespace }),
    ...((namespace === undefined ? read.length > 0 : read.includes(namespace)) && { isPartial: true }),
  }));
}

function lacksBesideLists(snapshot: Snapshot, need: Need): Lack[] {
  switch (need.type) {
    case "logs":
      return lacksOfLogs(snapshot, need);
    case "metrics": {
      const metrics = new Metrics(snapshot, need, () => undefined);
      if (Object.keys(need.series).every((series) => metrics.covers(series))) return [];
      return [{ of: METRICS, ...(snapshot.metrics?.samples.length && { isPartial: true }) }];
    }
    case "rancher":
      return lacksOfLinks(snapshot, need);
    case "azure":
      return snapshot.azure ? [] : [{ of: "azure" }];
    case "connection":
      return snapshot.handshake ? [] : [{ of: "handshake" }];
    case "objects":
    case "team":
    case "custom-resources":
      return [];
  }
}

function lacksOfLinks({ rancher }: Snapshot, need: Need): Lack[] {
  const sides = [
    ["local", rancher?.local ? [rancher.local] : []],
    ["downstream", rancher?.downstream ?? []],
  ] as const;
  return sides.flatMap(([side, links]) =>
    links.flatMap(({ clusterId, reads }) =>
      linkedNeeds([need], side).flatMap(({ kind }): Lack[] => {
        const own = reads.filter(({ resource }) => resource === resourceName(kind));
        if (own.length > 0 && own.every(isComplete)) return [];
        const isPartial = own.some(({ objects }) => objects.length > 0);
        return [{ of: `${side} ${clusterId} ${resourceName(kind)}`, ...(isPartial && { isPartial }) }];
      }),
    ),
  );
}
