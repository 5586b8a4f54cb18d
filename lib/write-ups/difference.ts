import { structuredPatch } from "diff";
import { MOST_CHANGED_LINES } from "./merge";

/** Runs of changed lines with their context. Each line opens with `+`, `-` or a space. */
export type Difference = string[][];

export function textDifference(before: string, after: string): Difference {
  const [old, now] = [before && `${before}\n`, after && `${after}\n`];
  const patch = structuredPatch("", "", old, now, "", "", { context: 2, maxEditLength: MOST_CHANGED_LINES });
  const marked = (text: string, mark: string): string[] =>
    text ? text.split("\n").map((line) => mark + line) : [];
  return patch?.hunks.map(({ lines }) => lines) ?? [[...marked(before, "-"), ...marked(after, "+")]];
}
