import { type Footprint, footprintOf, judgeOfAbsence } from "@/lib/diagnosis/changes";
import type { Diagnosis, Finding } from "@/lib/diagnosis/diagnosis";
import { uniqueBy } from "@/lib/diagnosis/group";
import { refKey } from "@/lib/snapshot/objects";
import { isLive, type Ledger, type Tracked, type TrackedState } from "./tracked";

const MOST_EPISODES = 50;

/** An ended run, as history sees it. */
export interface Observation {
  runId: string;
  at: string;
  /** It asked for every case, in all that its cluster's credentials reach. */
  isFull: boolean;
  /** It is how its cluster is watched: full, or scheduled or pushed with whatever scope. */
  isRoutine: boolean;
  /** Absent if it broke off. */
  diagnosis?: Diagnosis;
  server?: string;
  /** The linked clusters that were read for a case. */
  linksOf: (slug: string) => string[] | undefined;
}

export interface Differences {
  appeared: string[];
  returned: string[];
  fixed: Tracked[];
  unconfirmed: Tracked[];
}

/**
 * Brings the ledger up to date with a run. It must hold every unresolved finding, and those of the run.
 * A run never overrules a later one, and observing one again changes only what an earlier one has added since.
 */
export function observe(ledger: Ledger, run: Observation): Differences {
  const differences: Differences = { appeared: [], returned: [], fixed: [], unconfirmed: [] };
  const { diagnosis } = run;
  const results = diagnosis?.results ?? [];
  const seen = new Set(results.flatMap(({ findings }) => findings.map(({ id }) => id)));

  const stateIfUnseen = judgeOfUnseen(run);
  for (const known of ledger.values()) {
    if (seen.has(known.id) || known.state === "resolved" || run.at < known.lastSeenAt) continue;
    const state = stateIfUnseen(known);
    if (state === "resolved") differences.fixed.push(known);
    if (state === "unconfirmed") differences.unconfirmed.push(known);
    if (state && state !== known.state)
      ledger.set(known.id, state === "resolved" ? resolved(known, run) : { ...known, state });
  }

  if (!diagnosis) return differences;
  for (const result of results) {
    for (const finding of result.findings) {
      const known = ledger.get(finding.id);
      if (known && run.at < (known.resolvedAt ?? known.lastSeenAt)) {
        ledger.set(known.id, seenEarlier(known, run));
        continue;
      }
      if (!known || known.state === "resolved") differences.appeared.push(finding.id);
      if (known?.state === "resolved") differences.returned.push(finding.id);
      // A symptom is no root cause just because this run could not see its cause.
      const cause = ledger.get(known?.causedBy ?? "");
      const unseenCause = cause && isLive(cause) && !seen.has(cause.id) ? cause.id : null;
      const linked = { ...finding, causedBy: finding.causedBy ?? unseenCause };
      ledger.set(
        finding.id,
        sighted(known, result.case, linked, footprintOf(finding, result, diagnosis), run),
      );
    }
  }
  return differences;
}

/** The judge gives nothing where the run has no bearing on a finding. */
function judgeOfUnseen(run: Observation): (known: Tracked) => TrackedState | undefined {
  const { diagnosis, isFull, server, linksOf } = run;
  const unproven = (known: Tracked): TrackedState | undefined => (isLive(known) ? "unconfirmed" : undefined);
  if (!diagnosis) return (known) => (isFull ? unproven(known) : undefined);
  const judges = new Map(diagnosis.results.map((result) => [result.case, judgeOfAbsence(diagnosis, result)]));
  return (known) => {
    if (known.server && server && known.server !== server) return "untracked";
    const hasItsLinks = known.drawnFrom?.every((id) => linksOf(known.case)?.includes(id)) ?? true;
    const absence = hasItsLinks ? judges.get(known.case)?.(known) : undefined;
    if (absence === "proven") return "resolved";
    if (absence === "unproven") return unproven(known);
    return isFull ? "untracked" : undefined;
  };
}

function resolved(known: Tracked, { at }: Observation): Tracked {
  const episodes = known.episodes.map(({ from, to = at }) => ({ from, to }));
  return { ...known, state: "resolved", resolvedAt: at, episodes };
}

function sighted(
  known: Tracked | undefined,
  slug: string,
  finding: Finding,
  footprint: Footprint,
  run: Observation,
): Tracked {
  const { id, status, severity, object, summary, causedBy, muted, measure } = finding;
  const { at, runId } = run;
  const { parties, customKind, foundWithout, foundWithin } = footprint;
  const isBack = known?.state === "resolved";
  const episodes = known && !isBack ? known.episodes : [...(known?.episodes ?? []), { from: at }];
  return {
    ...{ id, case: slug, status, severity, object, summary, causedBy, muted },
    ...{ customKind, foundWithout, foundWithin },
    parties: uniqueBy(parties, refKey),
    state: "open",
    firstSeenAt: known?.firstSeenAt ?? at,
    lastSeenAt: at,
    lastRunId: runId,
    lastFullRunId: run.isFull ? runId : known?.lastFullRunId,
    episodes: episodes.slice(-MOST_EPISODES),
    returns: (known?.returns ?? 0) + Number(isBack),
    measureLabel: measure?.label ?? known?.measureLabel,
    server: run.server,
    drawnFrom: run.linksOf(slug),
    told: known?.told,
  };
}

/** A later run has spoken already, so this one can only stretch the times. */
function seenEarlier(known: Tracked, { at, runId, isFull }: Observation): Tracked {
  return {
    ...known,
    ...(isFull && { lastFullRunId: runId }),
    ...(at > known.lastSeenAt && { lastSeenAt: at, lastRunId: runId }),
    ...(at < known.firstSeenAt && {
      firstSeenAt: at,
      episodes: known.episodes.map((each) =>
        each.from === known.firstSeenAt ? { ...each, from: at } : each,
      ),
    }),
  };
}
