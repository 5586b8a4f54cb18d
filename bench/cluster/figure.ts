/** One row of the benchmark's table. */
export interface Figure {
  what: string;
  measured: string;
  target: string;
  baseline: string;
  isMet: boolean;
}
