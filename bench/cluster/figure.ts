/** One row of the benchmark's table. */
export interface Figure {
  what: string;
  measured: string;
  target: string;
  baseline: string;
  isMet: boolean;
}

/** The value that this share of the others does not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}
