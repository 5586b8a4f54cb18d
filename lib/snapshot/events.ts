import { groupBy } from "@/lib/group-by";
import type { Collection } from "./collection";
import { kinds } from "./kinds";
import { need } from "./needs";
import { distinctKind, type Event, type KubeObject, type ObjectRef } from "./objects";
import { timeOf } from "./timestamps";

/** Events expire within the hour, so they corroborate and are never required. */
export const warningsNeed = need(kinds.Event, {
  where: { type: "Warning" },
  fields: [
    "involvedObject",
    "reason",
    "message",
    "count",
    "firstTimestamp",
    "lastTimestamp",
    "eventTime",
    "series",
  ],
  optional: true,
});

/** An event, the same whichever of the two event APIs wrote it. */
export interface Warning {
  reason: string;
  message: string;
  count: number;
  /** The container that it is about, where it names one. */
  container?: string;
  firstAt?: string;
  lastAt?: string;
}

/** By the namespace and the name of their subject, so that a look-up builds no key: most checks make one for each pod. */
type EventIndex = Map<string, Map<string, Event[]>>;

const indexes = new WeakMap<Collection<Event>, EventIndex>();

/** The warnings about an object, newest first. Those about an earlier object of the same name are left out. */
export function warningsAbout(object: KubeObject, events: Collection<Event>): Warning[] {
  const { namespace = "", name, ownerReferences } = object.metadata;
  const namesakes = indexOf(events).get(namespace)?.get(name);
  if (!namesakes) return [];
  // The kubelet's events carry its own uid for a static pod, and its name as the uid of its node.
  const uid = ownerReferences?.some(({ kind }) => kind === "Node") ? undefined : object.metadata.uid;
  return namesakes
    .filter((event) => subjectOf(event).kind === distinctKind(object))
    .filter(
      ({ involvedObject }: Partial<Event>) =>
        !uid || !involvedObject?.uid || [uid, name].includes(involvedObject.uid),
    )
    .map(toWarning)
    .sort((a, b) => timeOf(b.lastAt) - timeOf(a.lastAt));
}

function indexOf(events: Collection<Event>): EventIndex {
  let index = indexes.get(events);
  if (index) return index;
  const places = groupBy(events.all(), (event) => subjectOf(event).namespace ?? "");
  index = new Map([...places].map(([place, all]) => [place, groupBy(all, (event) => subjectOf(event).name)]));
  indexes.set(events, index);
  return index;
}

export function subjectOf({ involvedObject }: Partial<Event>): ObjectRef {
  const { kind = "", namespace, name = "" } = involvedObject ?? {};
  return namespace ? { kind, namespace, name } : { kind, name };
}

export function toWarning(event: Event): Warning {
  const firstAt = event.firstTimestamp ?? event.eventTime ?? event.metadata.creationTimestamp;
  return {
    reason: event.reason ?? "",
    message: event.message ?? "",
    count: event.series?.count ?? event.count ?? 1,
    container: /^spec\.\w+\{(.+)\}$/.exec((event as Partial<Event>).involvedObject?.fieldPath ?? "")?.[1],
    firstAt,
    lastAt: event.series?.lastObservedTime ?? event.lastTimestamp ?? firstAt,
  };
}
