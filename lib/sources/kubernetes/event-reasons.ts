import { kinds, resourceName } from "@/lib/snapshot/kinds";
import type { Event } from "@/lib/snapshot/objects";
import type { Read } from "@/lib/snapshot/snapshot";
import type { Slice } from "./plan";

/** What Kubernetes itself says of every pod and Job: most of any cluster's events. */
const ROUTINE = [
  "BackOff",
  "Completed",
  "Created",
  "FailedMount",
  "FailedScheduling",
  "Killing",
  "Pulled",
  "Pulling",
  "SawCompletedJob",
  "ScalingReplicaSet",
  "Scheduled",
  "Started",
  "SuccessfulCreate",
  "SuccessfulDelete",
  "Unhealthy",
];
const ALL_BUT_ROUTINE = ROUTINE.map((reason) => `reason!=${reason}`).join(",");

/**
 * The API server goes through every event for each list, and a selector cannot say "or". So the lists
 * of several rare reasons are read as one, of all that is not routine, and then parted.
 */
export async function readSlices(
  resource: string,
  slices: readonly Slice[],
  read: (slice: Slice) => Promise<Read>,
): Promise<Read[]> {
  const rare = resource === resourceName(kinds.Event) ? slices.filter(rareReasonOf) : [];
  const together = new Map<string | undefined, Promise<Read>>();
  return Promise.all(
    slices.map(async (slice) => {
      const { namespace } = slice;
      if (!rare.includes(slice) || rare.filter((each) => each.namespace === namespace).length < 2)
        return read(slice);
      const reading = together.get(namespace) ?? read({ namespace, fieldSelector: ALL_BUT_ROUTINE });
      together.set(namespace, reading);
      const whole = await reading;
      const reason = rareReasonOf(slice);
      return {
        ...whole,
        ...slice,
        objects: (whole.objects as Event[]).filter((event) => event.reason === reason),
      };
    }),
  );
}

function rareReasonOf({ fieldSelector = "" }: Slice): string | undefined {
  const reason = /^reason=(\w+)$/.exec(fieldSelector)?.[1];
  return reason && !ROUTINE.includes(reason) ? reason : undefined;
}
