import type { Report } from "@/lib/report/report";

/** A fast run that has missed something is no result. `planted` counts findings by case. */
export function assertFinds(json: string, planted: Record<string, number>): void {
  const { results } = JSON.parse(json) as Report<string>;
  for (const [slug, count] of Object.entries(planted)) {
    const found = results.find((result) => result.case === slug)?.findings.length;
    if (found !== count) throw new Error(`${slug} has ${String(found)} findings, and should have ${count}.`);
  }
}
