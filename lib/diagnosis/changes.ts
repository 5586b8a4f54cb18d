import { type ObjectRef, refKey } from "@/lib/snapshot/objects";
import type { Changes, Diagnosis, Finding, Result } from "./diagnosis";
import type { Lack } from "./lacks";
import { namespaceOf, partiesTo } from "./parties";

/** What it means that a run does not have a finding. */
export type Absence = "proven" | "unproven" | "not-looked-for";

/** How a run differs from an earlier one of the same cluster. */
export function compareRuns(earlier: Diagnosis, later: Diagnosis): Changes {
  const changes: Changes = { since: earlier.takenAt, appeared: [], fixed: [], unconfirmed: [] };
  for (const { slug, finding, absence } of missingFrom(later, earlier)) {
    const gone = { case: slug, id: finding.id, object: finding.object, summary: finding.summary };
    if (absence === "proven") changes.fixed.push(gone);
    if (absence === "unproven") changes.unconfirmed.push(gone);
  }
  for (const { finding, absence } of missingFrom(earlier, later)) {
    if (absence === "proven") changes.appeared.push(finding.id);
  }
  const before = new Set(idsIn(earlier));
  return { ...changes, unchanged: idsIn(later).filter((id) => before.has(id)) };
}

function idsIn({ results }: Diagnosis): string[] {
  return results.flatMap(({ findings }) => findings.map(({ id }) => id));
}

/** The findings of `other` that `run` does not have, in the cases that both ran. */
function* missingFrom(
  run: Diagnosis,
  other: Diagnosis,
): Generator<{ slug: string; finding: Finding; absence: Absence }> {
  for (const own of other.results) {
    const { case: slug, findings } = own;
    const result = run.results.find((each) => each.case === slug);
    if (!result) continue;
    const ids = new Set(result.findings.map(({ id }) => id));
    const absenceOf = judgeOfAbsence(run, result);
    for (const finding of findings) {
      if (!ids.has(finding.id)) yield { slug, finding, absence: absenceOf(footprintOf(finding, own, other)) };
    }
  }
}

/** All of a finding that it takes to tell whether a run would have seen it. */
export interface Footprint {
  object: ObjectRef;
  parties: ObjectRef[];
  restsOnPaste?: boolean;
  customKind?: string;
  /** What it was found without, and so does not rest on. */
  foundWithout?: Pick<Lack, "of" | "namespace">[];
  /** For a cluster-wide object: the namespaces that the run which found it was limited to. */
  foundWithin?: readonly string[];
}

export function judgeOfAbsence(
  run: Diagnosis,
  { gaps, doubts, deniedKinds = [], lacks = [] }: Result,
): (footprint: Footprint) => Absence {
  const unread = new Set(gaps.map(({ namespace }) => namespace));
  const doubted = new Set(doubts.map(({ object }) => object && refKey(object)));
  const isBlind = run.source.problem !== undefined || unread.has(undefined) || doubted.has(undefined);
  const isLeftOut = (namespace: string): boolean => run.namespaces?.includes(namespace) === false;

  return ({ object, parties, restsOnPaste = false, customKind, foundWithout = [], foundWithin }) => {
    const home = namespaceOf(object);
    // What shows a fault in a cluster-wide object may lie in any namespace.
    const places = home === undefined ? foundWithin : [home];
    if (places ? places.some(isLeftOut) : run.namespaces) return "not-looked-for";
    const namespaces = parties.flatMap((party) => namespaceOf(party) ?? []);
    const mayRestOn = (lack: Lack): boolean =>
      bearsOn(lack, home, namespaces) &&
      !foundWithout.some(
        ({ of, namespace = lack.namespace }) => of === lack.of && namespace === lack.namespace,
      );
    const isUnproven =
      isBlind ||
      lacks.some(mayRestOn) ||
      (home === undefined && unread.size > 0) ||
      namespaces.some((namespace) => unread.has(namespace) || isLeftOut(namespace)) ||
      parties.some((party) => doubted.has(refKey(party))) ||
      (customKind !== undefined && deniedKinds.includes(customKind)) ||
      (restsOnPaste && !run.usedPaste);
    return isUnproven ? "unproven" : "proven";
  };
}

function bearsOn({ namespace }: Lack, home: string | undefined, namespaces: readonly string[]): boolean {
  return namespace === undefined || home === undefined || namespaces.includes(namespace);
}

/** `result` and `run` are those that have the finding. */
export function footprintOf(finding: Finding, { lacks = [] }: Result, run: Diagnosis): Footprint {
  const types = new Set(finding.evidence.map(({ type }) => type));
  // Where the cluster reported the fault in its own words, a paste only agrees with it.
  const restsOnPaste = types.has("pasted") && !types.has("status") && !types.has("event");
  const [home, parties] = [namespaceOf(finding.object), partiesTo(finding)];
  const namespaces = parties.flatMap((party) => namespaceOf(party) ?? []);
  const unused = lacks.filter(({ isPartial, quotedAs }) => !isPartial || (quotedAs && !types.has(quotedAs)));
  return {
    object: finding.object,
    parties,
    foundWithout: unused
      .filter((lack) => bearsOn(lack, home, namespaces))
      .map(({ of, namespace }) => ({ of, namespace })),
    foundWithin: home === undefined ? run.namespaces : undefined,
    restsOnPaste,
    customKind: finding.customKind,
  };
}
