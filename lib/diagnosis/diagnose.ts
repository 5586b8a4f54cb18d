import { defineMessages, term } from "@/lib/i18n/message";
import { assertSayable } from "@/lib/i18n/parameters";
import { Azure } from "@/lib/snapshot/azure";
import { Collection } from "@/lib/snapshot/collection";
import { ServerConnection, UNREACHABLE_CASE } from "@/lib/snapshot/connection";
import { CustomResources } from "@/lib/snapshot/custom-resources";
import type { Gap, GapListener } from "@/lib/snapshot/gap";
import { Logs } from "@/lib/snapshot/logs";
import { Metrics } from "@/lib/snapshot/metrics";
import type { Need } from "@/lib/snapshot/needs";
import { refKey } from "@/lib/snapshot/objects";
import { Rancher } from "@/lib/snapshot/rancher";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { TeamList } from "@/lib/snapshot/team/list";
import { muteByAnnotations } from "./annotated-mutes";
import { assertDeclared, type Linkable, linkCauses } from "./causes";
import { type Case, cannotTell, type Needs, type Outcome, type Views } from "./check";
import { resolveCommands } from "./commands";
import { type Diagnosis, type Result, worstOf } from "./diagnosis";
import { hasEvidenceElsewhere, sourceAsJudged } from "./elsewhere";
import { groupFindings, uniqueBy } from "./group";
import { lacksOf } from "./lacks";
import { accountFor } from "./logged";
import { MINUTE } from "./time";

const say = defineMessages("diagnosis", {
  tooEarly: {
    en: "By the newest time in the files, it is too early to call this stuck, but they may have been made later. Capture them again in 15 minutes, with the cluster's events or Nodes, which carry recent times.",
    "zh-Hans":
      "按文件中最新的时间来看，还不能断定它已卡住，但文件的实际生成时间可能更晚。请在 15 分钟后重新采集，并带上集群的事件或 Node，它们含有最近的时间。",
  },
  checkFailed: {
    en: "This check met data that it could not handle ({error}), so it gives no verdict. That is a fault in Casebook.",
    "zh-Hans": "这项检查遇到了无法处理的数据（{error}），因此没有结论。这是 Casebook 自身的缺陷。",
  },
});

/** No check waits longer before it calls something stuck. */
const LONGEST_WAIT = 15 * MINUTE;

interface Verdict {
  result: Result;
  linkable: Linkable[];
}

type FaultListener = (error: unknown) => void;

/**
 * Judges a snapshot. A check that throws, or says what cannot be shown, gives no all-clear for its own
 * case, and the others stand. `onFault` is for tests: an error's text may quote the data.
 */
export function diagnose(snapshot: Snapshot, cases: readonly Case[], onFault?: FaultListener): Diagnosis {
  const { takenAt, namespaces, usedPaste = false } = snapshot;
  const verdicts = cases.map((each) => judgeByItsClock(snapshot, each, onFault));
  linkCauses(verdicts.flatMap(({ linkable }) => linkable));
  const results = verdicts.map(({ result }) => result);
  muteByAnnotations(snapshot, results);
  return {
    takenAt,
    source: sourceAsJudged(snapshot, cases),
    namespaces,
    usedPaste,
    results,
  };
}

/** The times at which a snapshot may be judged. */
export function clocksOf({ takenAt, source }: Snapshot): number[] {
  const now = Date.parse(takenAt);
  return source.clockInferred ? [now, now + LONGEST_WAIT] : [now];
}

/** An inferred clock may be behind, so a wait that has not run out by it is no all-clear. */
function judgeByItsClock(snapshot: Snapshot, subject: Case, onFault?: FaultListener): Verdict {
  const verdict = judge(snapshot, subject, onFault);
  const { result } = verdict;
  if (result.status !== "clear" || !snapshot.source.clockInferred) return verdict;
  const takenAt = new Date(Date.parse(snapshot.takenAt) + LONGEST_WAIT).toISOString();
  const later = judge({ ...snapshot, takenAt }, subject, onFault).result;
  const doubts = [...later.findings, ...later.doubts].map(({ object }) => ({
    reason: say.tooEarly(),
    object,
    commands: [],
  }));
  if (doubts.length === 0) return verdict;
  return { ...verdict, result: { ...result, status: "unknown", reason: undefined, doubts } };
}

function judge(snapshot: Snapshot, subject: Case, onFault?: FaultListener): Verdict {
  const { article, check } = subject;
  const asked = new Set<Gap>();
  const onGap = (gap: Gap): void => void asked.add(gap);
  const views = viewsOf(snapshot, check.needs, onGap);
  const logged = snapshot.logged?.filter((line) => line.case === check.slug) ?? [];
  const context = {
    now: Date.parse(snapshot.takenAt),
    serverVersion: snapshot.source.serverVersion,
    pasted: [...snapshot.pasted.filter((line) => line.case === check.slug), ...logged],
  };

  const outcomes = outcomesOf(() => check.run(views, context), subject, onFault);
  outcomes.push(...accountFor(logged, outcomes, article));
  const { problem } = snapshot.source;
  if (
    problem &&
    asked.size === 0 &&
    check.slug !== UNREACHABLE_CASE &&
    !hasEvidenceElsewhere(snapshot, check)
  )
    outcomes.push(cannotTell(problem));

  const linkable = groupFindings(
    article,
    outcomes.flatMap((each) => (each.type === "finding" ? [each.finding] : [])),
  );
  const findings = linkable.map(({ finding }) => finding);
  const gaps = uniqueBy([...asked], ({ resource, namespace, state, explanation }) =>
    JSON.stringify([resource, namespace, state, explanation?.params]),
  );
  const doubts = uniqueBy(
    outcomes.flatMap((each) => (each.type === "doubt" ? [each.doubt] : [])),
    ({ reason, object }) => JSON.stringify([reason.id, object ? refKey(object) : reason.params]),
  ).map((doubt) => ({ ...doubt, commands: resolveCommands(article, doubt.commands) }));

  const status = worstOf([
    ...findings.map((finding) => finding.status),
    ...(gaps.length + doubts.length > 0 ? (["unknown"] as const) : []),
    outcomes.some((each) => each.type === "not-applicable") ? "not-applicable" : "clear",
  ]);
  const verdict = outcomes.find((each) => each.type === status);
  const reason = verdict && "reason" in verdict ? verdict.reason : undefined;
  const result: Result = { case: check.slug, status, reason, findings, gaps, doubts };
  const lacks = lacksOf(snapshot, Object.values(check.needs), gaps);
  if (lacks.length > 0) result.lacks = lacks;
  const deniedKinds = Object.values(views).flatMap((view) =>
    view instanceof CustomResources ? view.deniedKinds() : [],
  );
  return { result: deniedKinds.length > 0 ? { ...result, deniedKinds } : result, linkable };
}

export function viewsOf(snapshot: Snapshot, needs: Needs, onGap: GapListener): Views<Needs> {
  return Object.fromEntries(
    Object.entries(needs).map(([name, need]) => [name, viewOf(snapshot, need, onGap)]),
  );
}

function viewOf(snapshot: Snapshot, need: Need, onGap: GapListener): Views<Needs>[string] {
  switch (need.type) {
    case "objects":
      return new Collection(snapshot, need, onGap);
    case "team":
      return new TeamList(snapshot, need, onGap);
    case "logs":
      return new Logs(snapshot, need, onGap);
    case "rancher":
      return new Rancher(snapshot, need, onGap);
    case "azure":
      return new Azure(snapshot, need, onGap);
    case "connection":
      return new ServerConnection(snapshot);
    case "metrics":
      return new Metrics(snapshot, need, onGap);
    case "custom-resources":
      return new CustomResources(snapshot, need, onGap);
  }
}

/** All that a check yields and that can be shown, with a doubt for each sort of fault in it. */
function outcomesOf(
  run: () => Iterable<Outcome>,
  { article, check }: Case,
  onFault?: FaultListener,
): Outcome[] {
  const outcomes: Outcome[] = [];
  const guarded = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      onFault?.(error);
      // The error's text may quote the data, so only its type is kept.
      const type = error instanceof Error ? error.name : "Error";
      outcomes.push(cannotTell(say.checkFailed({ error: term(type) })));
    }
  };
  guarded(() => {
    for (const outcome of run()) {
      guarded(() => {
        assertSayable(outcome);
        if (outcome.type === "finding") resolveCommands(article, outcome.finding.commands);
        if (outcome.type === "finding") assertDeclared(check, outcome.finding);
        if (outcome.type === "doubt") resolveCommands(article, outcome.doubt.commands);
        outcomes.push(outcome);
      });
    }
  });
  return outcomes;
}
