import type { Report } from "@/lib/report/report";

/** A fast run that has missed something is no result. `planted` counts findings by case. */
export function assertFinds(json: string, planted: Record<string, number>): void {
  const { results } = JSON.parse(json) as Report<string>;
  const gaps = results.flatMap((result) => result.unknowns.flatMap(({ gap }) => gap ?? []));
  // The lab that is filled has no kubelet, and so no logs.
  const broken = gaps.find(
    ({ resource, state }) => resource !== "pods/log" && ["failed", "cut-short"].includes(state),
  );
  if (broken) throw new Error(`The read of ${broken.resource} was ${broken.state}.`);
  for (const [slug, count] of Object.entries(planted)) {
    const found = results.find((result) => result.case === slug)?.findings.length;
    if (found !== count) throw new Error(`${slug} has ${String(found)} findings, and should have ${count}.`);
  }
}
