import { createHash } from "node:crypto";

/** A whole number below the bound. It follows from the labels alone, so clients that race still draw the same. */
export function drawn(bound: number, ...labels: (string | number)[]): number {
  return createHash("sha256").update(labels.join("/")).digest().readUInt32BE() % bound;
}
