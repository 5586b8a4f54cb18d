import { type Message, type Outcome, term } from "@/lib/diagnosis";
import {
  type Collection,
  type LimitRange,
  parseQuantity,
  refOf,
  type Refusal,
  rollsOut,
} from "@/lib/snapshot";
import { awaitsRetry, refused, valuesFor } from "../../control-plane/refused-pods";
import { resourceWord } from "../resource-name";
import { say } from "./messages";

const BOUND =
  /(?<side>maximum|minimum) (?<resource>\S+) usage per (?<type>\w+) is (?<bound>[\d.]*\w+)(?:, but \w+ is (?<value>[\d.]*\w+))?/;
const RATIO =
  /(?<resource>[\w./-]+) max limit to request ratio per (?<type>\w+) is (?<bound>[\d.]*\w+)(?:, but provided ratio is (?<value>[\d.]*\d))?/;
const ABOVE_LIMIT = /Invalid value: "(?<value>[\w.]+)": must be less than or equal to (?<resource>\S+) limit/;

interface Breach {
  summary: Message;
  resource: string;
}

export function judgeLimitRange(refusal: Refusal, limitRanges: Collection<LimitRange>): Outcome | undefined {
  const { message, workload } = refusal;
  const ranges = limitRanges.in(workload.namespace);
  const breach = outOfBounds(message) ?? defaultBelowRequest(message, ranges);
  if (!breach) return undefined;
  if (ranges.length === 0 && limitRanges.covers(workload.namespace))
    return awaitsRetry(refusal, say.rangeGone());

  const values = { ...valuesFor(workload), resource: resourceWord(breach.resource) };
  const isResizable = rollsOut(workload) && breach.resource !== "storage";
  return refused(refusal, {
    summary: breach.summary,
    related: ranges.map(refOf),
    commands: ["confirm", "show-rules", ...(isResizable ? ["set-resources"] : [])].map((id) => ({
      id,
      values,
    })),
  });
}

/** Whether only the namespace's LimitRanges can say if this is their doing. */
export function mayBeADefault({ message }: Refusal): boolean {
  return ABOVE_LIMIT.test(message);
}

function outOfBounds(message: string): Breach | undefined {
  const groups = (BOUND.exec(message) ?? RATIO.exec(message))?.groups;
  if (!groups) return undefined;
  const { side, resource = "", type = "", bound = "", value } = groups;
  const params = { resource: resourceWord(resource), type: term(type), bound: term(bound) };
  if (value === undefined) return { resource, summary: say.unbounded(params) };
  if (!side) return { resource, summary: say.ratio({ ...params, value: term(String(Number(value))) }) };
  const sentence = side === "maximum" ? say.aboveMaximum : say.belowMinimum;
  return { resource, summary: sentence({ ...params, value: term(value) }) };
}

/** A template with such values is never accepted, so the limit was added to the pod: by a default, or a webhook. */
function defaultBelowRequest(message: string, ranges: LimitRange[]): Breach | undefined {
  const { resource = "", value = "" } = ABOVE_LIMIT.exec(message)?.groups ?? {};
  for (const { metadata, spec } of ranges) {
    // The client's types call the field `_default`.
    const { limits = [] } = (spec ?? {}) as { limits?: { default?: Record<string, string> }[] };
    const bound = limits.map((each) => each.default?.[resource]).find((each) => each !== undefined);
    if (bound === undefined || (parseQuantity(bound) ?? Infinity) >= (parseQuantity(value) ?? 0)) continue;
    const params = {
      resource: resourceWord(resource),
      value: term(value),
      bound: term(bound),
      range: metadata.name,
    };
    return { resource, summary: say.defaultTooLow(params) };
  }
  return undefined;
}
