// Why the cluster autoscaler adds no node, from its latest event on a pod.
import type { Message } from "@/lib/diagnosis";
import type { Warning } from "@/lib/snapshot";
import { lackedResources } from "../unscheduled";
import { resourceWord } from "../resource-name";
import { say } from "./messages";

export interface Verdict {
  summary: Message;
  /** The article's commands that look into it or mend it. */
  steps: string[];
  /** It tried to add a node, so the events of the node groups may say what went wrong. */
  hasTried?: true;
}

const FAILED = ["group-events", "log"];

/** A group that is passed over is not tried, so it may be the one that fits. Those reasons therefore come first. */
export function verdictOf({ reason, message }: Warning): Verdict {
  if (reason === "TriggeredScaleUp") return { summary: say.neverCame(), steps: FAILED, hasTried: true };
  if (reason === "FailedScaleUp") {
    const says = /quota/i.test(message)
      ? say.quota
      : /out of resources|capacity/i.test(message)
        ? say.soldOut
        : say.failed;
    return { summary: says(), steps: FAILED, hasTried: true };
  }

  const groups = (pattern: string): number => Number(new RegExp(`(\\d+) ${pattern}`).exec(message)?.[1] ?? 0);
  const inBackoff = groups("in backoff after failed scale-up");
  if (inBackoff > 0) return { summary: say.backoff({ count: inBackoff }), steps: FAILED, hasTried: true };
  const unready = groups("not ready for scale-up");
  if (unready > 0) return { summary: say.unready({ count: unready }), steps: FAILED, hasTried: true };
  if (/max cluster .*limit reached|max total nodes/.test(message))
    return { summary: say.clusterLimit(), steps: [] };
  const full = groups("max (?:node group size|limit) reached");
  if (full > 0)
    return { summary: say.atMaximum({ count: full }), steps: ["raise-aks", "raise-aws", "lower-request"] };

  const lacked = lackedResources(message).map(resourceWord);
  if (lacked.length > 0) return { summary: say.tooSmall({ resources: lacked }), steps: ["lower-request"] };
  return /: *\d/.test(message)
    ? { summary: say.noGroupFits(), steps: ["log"] }
    : { summary: say.noReason(), steps: ["log"] };
}
