import assert from "node:assert/strict";
import { CASE, type Cluster, CRASHING } from "@/e2e/durability/cluster";
import type { Server } from "@/e2e/durability/server";
import type { RunJson } from "@/lib/http/run-json";

export const MEGABYTE = 2 ** 20;

export interface Limit {
  name: string;
  /** Throws unless an input of just that size is taken, and judged rightly. */
  at: (server: Server, cluster: Cluster) => Promise<void>;
  /** Gives the refusal of one that is a step larger. */
  past: (server: Server, cluster: Cluster) => Promise<string>;
  says: RegExp;
}

export function refusal({ status, text }: { status: number; text: string }, expected: number): string {
  assert.equal(status, expected, text.slice(0, 500));
  return text;
}

/** The pod that crashes is put last, so it is found only if all was read. */
export function assertFound({ results }: RunJson): void {
  const result = results?.find((each) => each.case === CASE);
  assert.deepEqual(
    result?.findings.map(({ object }) => object.name),
    [CRASHING],
    JSON.stringify(result),
  );
}

/** Gives all that the run says. */
export function assertUnknown(run: RunJson): string {
  assert.equal(run.results?.find((each) => each.case === CASE)?.status, "unknown");
  return JSON.stringify(run);
}
