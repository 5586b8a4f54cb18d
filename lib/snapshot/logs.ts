import { Collection } from "./collection";
import { type GapListener, listenerFor } from "./gap";
import type { LogRequest, LogsNeed } from "./needs";
import { type ObjectRef, refKey, refOf } from "./objects";
import { controllerOf } from "./pods";
import type { LogTail, Snapshot } from "./snapshot";

export interface LogTarget extends LogRequest {
  pod: ObjectRef;
}

/** The containers whose logs a need asks for, among the pods that were read. */
export function logTargets(
  snapshot: Snapshot,
  need: LogsNeed,
  onGap: GapListener = () => undefined,
): LogTarget[] {
  // Logs that are required cannot be chosen from pods that were not read.
  const pods = new Collection(snapshot, { ...need.pods, optional: need.optional }, onGap).all();
  const chosen = new Map<string, number>();
  return pods.flatMap((pod) => {
    const requests = need.select(pod);
    if (requests.length === 0) return [];
    const story = JSON.stringify([
      refKey(controllerOf(pod) ?? refOf(pod)),
      requests.map((each) => each.container),
    ]);
    const count = (chosen.get(story) ?? 0) + 1;
    chosen.set(story, count);
    return count > (need.podsPerOwner ?? Infinity)
      ? []
      : requests.map((each) => ({ ...each, pod: refOf(pod) }));
  });
}

/** A check's view of a log follow-up. */
export class Logs {
  readonly #snapshot: Snapshot;
  readonly #need: LogsNeed;
  readonly #onGap: GapListener;

  constructor(snapshot: Snapshot, need: LogsNeed, onGap: GapListener) {
    this.#snapshot = snapshot;
    this.#need = need;
    this.#onGap = listenerFor(need, snapshot.source, onGap);
  }

  /** The tails that were read, in full or in part. None at all may mean that no pod was selected. */
  all(): LogTail[] {
    const keyOf = ({ pod, container, previous }: LogTarget): string =>
      `${refKey(pod)}/${container}/${previous ? 1 : 0}`;
    const own = this.#snapshot.logs.filter((tail) => tail.need === this.#need.id);
    const tails = new Map(own.map((tail) => [keyOf(tail), tail]));
    return logTargets(this.#snapshot, this.#need, this.#onGap).flatMap((target) => {
      const tail = tails.get(keyOf(target));
      const state = tail?.state ?? "not-captured";
      if (state !== "read") {
        const { namespace } = target.pod;
        const { grant = "logs" } = this.#need.pods;
        this.#onGap({ resource: "pods/log", namespace, state, grant, problem: tail?.problem });
      }
      // One that was skipped would pass for a container with nothing to say.
      return tail && (state === "read" || (state === "cut-short" && tail.lines.length > 0)) ? [tail] : [];
    });
  }
}
