import { defineMessages, type Message } from "@/lib/i18n/message";
import type { Grant } from "./grants";
import type { Source } from "./snapshot";

/** Something that a check asked for and the snapshot does not cover. */
export interface Gap {
  /** As kubectl names it, or `pods/log`, `/metrics` or `custom resources`. */
  resource: string;
  namespace?: string;
  state: "denied" | "cut-short" | "failed" | "not-captured" | "out-of-scope";
  grant?: Grant;
  problem?: Message;
  /** For what lies outside the checked cluster: the whole explanation, with what would settle it. */
  explanation?: Message;
}

export type GapListener = (gap: Gap) => void;

/** These are how a cluster is, and no fault in reading it: the next run would meet them too. */
const LASTING = /^(?:logs|metrics)\./;

export const { faultOnRecord } = defineMessages("gap", {
  faultOnRecord: {
    en: "A fault stopped this read when the snapshot was taken. Take another.",
    "zh-Hans": "生成快照时，这项读取因故障中断。请重新生成快照。",
  },
});

export function isPassingFault(problem: Message | undefined): boolean {
  return problem !== undefined && !LASTING.test(problem.id);
}

/** A check can do without an optional need that is denied or was not captured, but a fault in one is still a gap. */
export function listenerFor(
  { optional }: { optional: boolean },
  source: Source,
  onGap: GapListener,
): GapListener {
  if (!optional) return onGap;
  return (gap) => {
    if (isFault(gap, source)) onGap(gap);
  };
}

function isFault({ resource, state, problem }: Gap, source: Source): boolean {
  // Where nothing could be read, the run says so, and evidence from elsewhere still counts.
  if (source.problem || (state !== "failed" && state !== "cut-short")) return false;
  if (source.type === "cluster") return !LASTING.test(problem?.id ?? "");
  if (source.type !== "files") return false;
  // A snapshot file keeps the state of a live list without its reason, and marks the logs and metrics that met a fault.
  return problem ? problem.id === faultOnRecord().id : !resource.includes("/");
}
