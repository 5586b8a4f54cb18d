import { subjectOf } from "@/lib/snapshot/events";
import { kinds, resourceName } from "@/lib/snapshot/kinds";
import { refKey, refOf } from "@/lib/snapshot/objects";
import type { Read } from "@/lib/snapshot/snapshot";

/** An event is scrubbed against its pod's environment, so those on pods that a fault kept unread are left out. */
export function withoutUnscrubbedEvents<T extends Read>(read: T, others: readonly Read[]): T {
  const pods = others.filter(({ resource }) => resource === resourceName(kinds.Pod));
  const short = pods.find(({ state }) => state === "cut-short" || state === "failed");
  if (read.resource !== resourceName(kinds.Event) || !short) return read;
  const seen = new Set(pods.flatMap(({ objects }) => objects.map((pod) => refKey(refOf(pod)))));
  const objects = read.objects.filter((event) => {
    const subject = subjectOf(event);
    return subject.kind !== "Pod" || seen.has(refKey(subject));
  });
  return objects.length < read.objects.length
    ? { ...read, objects, state: "cut-short", problem: short.problem }
    : read;
}
