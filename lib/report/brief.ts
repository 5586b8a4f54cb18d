// A report cut to a size that a language model can take in. Whatever is cut is counted.
import type { Status } from "@/lib/diagnosis/diagnosis";
import { groupBy } from "@/lib/group-by";
import { type Chain, chainsOf, flatten } from "./chains";
import type { Report, ReportFinding } from "./report";
import { unjudgedIn } from "./unjudged";

/** In characters of JSON. Each part has its own room, so findings cannot crowd out what was not checked. */
const ROOM = {
  roots: 14_000,
  details: 14_000,
  evidence: 3000,
  commands: 3000,
  reasons: 6000,
  notes: 2000,
  warnings: 2000,
};
const MOST_EFFECTS = 3;
const LONGEST_TEXT = 600;

interface Some<Item> {
  shown: Item[];
  leftOut: number;
}

type Headline = Pick<ReportFinding<string>, "status" | "severity" | "object" | "summary"> & {
  case: string;
  muted?: true;
};
type Details = { [Part in "evidence" | "commands"]: Some<ReportFinding<string>[Part][number]> } & Partial<
  Pick<ReportFinding<string>, "checklist">
>;
type Root = Headline & { effects: Some<Headline> } & Partial<Details>;

export interface Brief extends Pick<Report<string>, "status" | "takenAt" | "namespaces"> {
  /** Why the cluster could not be read at all. */
  problem: string | null;
  source: { name?: string; serverVersion?: string; notes: Some<string> };
  rootCauses: Some<Root>;
  /** `cases` is never cut. */
  notChecked: { cases: string[]; reasons: Some<{ reason: string; cases: number }> };
  /** Where events were not read in full, an empty list says nothing. */
  unexplainedWarnings?: Some<unknown> & { eventsRead: boolean };
  /** The slugs of those that were asked for. */
  cases: Partial<Record<Status, string[]>>;
}

/** `unread` words the reads that failed, including those that no verdict rested on. */
export function briefOf(report: Report<string>, unread: readonly string[] = []): Brief {
  const { status, takenAt, namespaces, source, results, surroundings } = report;
  const reasons = new Map(unjudgedIn(report).map(({ reason, results: left }) => [reason, left.length]));
  for (const reason of source.problem ? [] : unread) if (!reasons.has(reason)) reasons.set(reason, 0);
  const byStatus = groupBy(
    results.filter(({ supporting }) => !supporting),
    (result) => result.status,
  );
  const warnings = surroundings && fitting(surroundings.unexplained, ROOM.warnings);
  return {
    status,
    problem: source.problem,
    rootCauses: rootsOf(chainsOf(report)),
    notChecked: {
      cases: results
        .filter((each) => each.status === "unknown" || each.unknowns.length > 0)
        .map((each) => each.case),
      reasons: fitting(
        [...reasons].map(([reason, cases]) => ({ reason: clipped(reason), cases })),
        ROOM.reasons,
      ),
    },
    ...(warnings && {
      unexplainedWarnings: {
        ...warnings,
        leftOut: warnings.leftOut + surroundings.leftOut.unexplained,
        eventsRead: surroundings.eventsRead,
      },
    }),
    cases: Object.fromEntries([...byStatus].map(([key, those]) => [key, those.map((each) => each.case)])),
    takenAt,
    namespaces,
    source: {
      name: source.name,
      serverVersion: source.serverVersion,
      notes: fitting(source.notes.map(clipped), ROOM.notes),
    },
  };
}

/** As many as fit, the worst of them with their evidence and commands. */
function rootsOf(chains: Chain<string>[]): Some<Root> {
  const { shown, leftOut } = fitting(
    chains.map((chain) => {
      const effects = chain.effects.flatMap(flatten);
      const first = effects.slice(0, MOST_EFFECTS).map(headlineOf);
      return { ...headlineOf(chain), effects: { shown: first, leftOut: effects.length - first.length } };
    }),
    ROOM.roots,
  );
  // A command is shown whole or not at all, and never without those before it, or what must be true first.
  const details = chains.slice(0, shown.length).map(({ finding }) => ({
    evidence: fitting(finding.evidence, ROOM.evidence),
    ...(finding.checklist.length > 0 && { checklist: finding.checklist }),
    commands: fitting(finding.commands, ROOM.commands),
  }));
  const detailed = fitting(details, ROOM.details).shown;
  return { shown: shown.map((root, index) => ({ ...root, ...detailed[index] })), leftOut };
}

function headlineOf({
  result,
  finding: { status, severity, object, summary, muted },
}: Chain<string>): Headline {
  return {
    case: result.case,
    status,
    severity,
    object,
    summary: clipped(summary),
    ...(muted && { muted: true }),
  };
}

function fitting<Item>(items: readonly Item[], room: number): Some<Item> {
  let used = 0;
  const firstOut = items.findIndex((item) => (used += JSON.stringify(item).length) > room);
  const shown = firstOut < 0 ? [...items] : items.slice(0, firstOut);
  return { shown, leftOut: items.length - shown.length };
}

function clipped(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
