import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import type { Muting } from "@/lib/diagnosis/muting";
import { namespaceOf } from "@/lib/diagnosis/parties";
import { groupBy } from "@/lib/group-by";
import { type Brief, causesAmong } from "./tracked";

/** It covers one finding, or else a case: in one namespace, or in the whole cluster. */
export interface MuteRule {
  id: string;
  case: string;
  namespace?: string;
  findingId?: string;
  /** It also covers whatever those findings cause. */
  withEffects: boolean;
  reason: string;
  until: Date;
  /** The reader may know that it holds, but not which mute it is or why. */
  isWithheld?: boolean;
}

/** Why each muted finding is muted at this time, by its id. */
export function mutingsOf(
  findings: readonly Brief[],
  rules: readonly MuteRule[],
  now: number,
): Map<string, Muting> {
  const rulesByTarget = groupBy(
    rules.filter(({ until }) => until.getTime() > now),
    (rule) => rule.findingId ?? `${rule.case}/${rule.namespace ?? ""}`,
  );
  const rulesFor = ({ id, case: slug, object }: Brief): MuteRule[] =>
    [id, `${slug}/${namespaceOf(object) ?? ""}`, `${slug}/`].flatMap((key) => rulesByTarget.get(key) ?? []);
  const byId = new Map(findings.map((finding) => [finding.id, finding]));

  const mutings = new Map<string, Muting>();
  for (const finding of findings) {
    const rule =
      rulesFor(finding)[0] ??
      causesAmong(byId, finding)
        .flatMap(rulesFor)
        .find(({ withEffects }) => withEffects);
    const { id, muted } = finding;
    if (rule) mutings.set(id, mutingBy(rule));
    else if (muted && (!muted.until || Date.parse(muted.until) > now)) mutings.set(id, muted);
  }
  return mutings;
}

function mutingBy({ id, reason, until, isWithheld }: MuteRule): Muting {
  return { ...(!isWithheld && { muteId: id, reason }), until: until.toISOString() };
}

export function briefsOf({ results }: Pick<Diagnosis, "results">): Brief[] {
  return results.flatMap((result) => result.findings.map((finding) => ({ ...finding, case: result.case })));
}

/** A stored diagnosis, with the mutes that hold at this time. */
export function withMutes(diagnosis: Diagnosis, rules: readonly MuteRule[], now: number): Diagnosis {
  const mutings = mutingsOf(briefsOf(diagnosis), rules, now);
  const results = diagnosis.results.map((result) => ({
    ...result,
    findings: result.findings.map((finding) => ({ ...finding, muted: mutings.get(finding.id) })),
  }));
  return { ...diagnosis, results };
}
