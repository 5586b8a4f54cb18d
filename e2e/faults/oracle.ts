// A faulted run is judged against the clean run of the same cluster, over every case.
import { compareRuns } from "@/lib/diagnosis/changes";
import { type Finding, type Result, STATUSES } from "@/lib/diagnosis/diagnosis";
import { partiesTo } from "@/lib/diagnosis/parties";
import { formatPlain } from "@/lib/i18n/format";
import { explainGap } from "@/lib/report/explain-gap";
import { UNREACHABLE_CASE } from "@/lib/snapshot/connection";
import { refKey } from "@/lib/snapshot/objects";
import { FAULTS, targetOf } from "./faults";
import type { Strike } from "./proxy";
import type { Outcome } from "./rig";

/** Far more than a test takes, and far less than a load balancer's clock is out. */
const MOST_DRIFT_MS = 3_600_000;

/** Each promise that the faulted run broke. */
export function breachesOf(clean: Outcome, faulted: Outcome, strike: Strike): string[] {
  const { results, takenAt } = faulted.diagnosis;
  const drift = Math.abs(Date.parse(takenAt) - Date.parse(clean.diagnosis.takenAt));
  const isReached = !faulted.diagnosis.source.problem;
  return [
    ...(faulted.struck.length === 0 ? ["the fault never struck"] : []),
    ...(isReached && drift > MOST_DRIFT_MS ? [`it was judged as of ${takenAt}`] : []),
    ...clean.diagnosis.results.flatMap((whole) => {
      const result = results.find((each) => each.case === whole.case);
      if (whole.case === UNREACHABLE_CASE && !isReached) return [];
      return (result ? wrongVerdicts(whole, result, strike.fault === "403") : ["no result"]).map(
        (each) => `${whole.case}: ${each}`,
      );
    }),
    ...wronglyFixed(clean, faulted),
    ...wrongReads(clean, faulted, strike),
    ...unnamedCauses(clean, faulted, strike),
  ];
}

function wrongVerdicts(whole: Result, result: Result, isDenial: boolean): string[] {
  const isAllClear = result.status === "clear" || result.status === "not-applicable";
  const wasTroubled = STATUSES.indexOf(whole.status) <= STATUSES.indexOf("unknown");
  const isWrong =
    isAllClear && (wasTroubled || (result.status === "not-applicable" && whole.status === "clear"));
  const isPartial = isDenial || result.gaps.length > 0;
  return [
    ...(isWrong ? [`${result.status}, though it is ${whole.status}`] : []),
    ...result.findings
      .filter((finding) => !whole.findings.some((each) => mayStandFor(finding, each, isPartial)))
      .map(({ object, summary }) => `invented ${summary.id} on ${refKey(object)}`),
    ...result.doubts.flatMap(({ reason }) =>
      reason.id === "diagnosis.checkFailed" ? "the check threw" : [],
    ),
  ];
}

/** With an owner or a culprit unread, the same trouble may be told of another party to it, but never as worse. */
function mayStandFor(finding: Finding, known: Finding, isPartial: boolean): boolean {
  if (STATUSES.indexOf(finding.status) < STATUSES.indexOf(known.status)) return false;
  if (finding.id === known.id) return true;
  const parties = new Set(partiesTo(known).map(refKey));
  return isPartial && partiesTo(finding).some((each) => parties.has(refKey(each)));
}

function wronglyFixed(clean: Outcome, faulted: Outcome): string[] {
  return compareRuns(clean.diagnosis, faulted.diagnosis).fixed.map(
    (each) => `${each.case}: ${refKey(each.object)} counts as fixed`,
  );
}

/** What counts as read must be whole, and a fault in one list must cost no other. */
function wrongReads(clean: Outcome, { progress }: Outcome, { fault, path, lasts }: Strike): string[] {
  const lists = new Set(clean.requests.map((each) => each.split("/").at(-1)));
  const isLocal = targetOf(path) !== "discovery" && lasts !== "spreading";
  // A 500 for a log is the API server's last word on the node, and is not retried.
  const isFinal = fault === "500" && targetOf(path) === "log";
  const mustHeal = FAULTS[fault].heals && lasts === "once" && !isFinal;
  return clean.progress.flatMap((whole) => {
    const { state, count } = progress.find(({ resource }) => resource === whole.resource) ?? {};
    if (state === whole.state && count === whole.count) return [];
    const [plural = ""] = whole.resource.split(".");
    // Logs and custom resources follow from the lists, so they shrink with them.
    const isList = lists.has(plural);
    const isSpared = isList && isLocal && !path.endsWith(`/${plural}`);
    const passesForWhole = isList && (state === "read" || state === "not-served");
    return mustHeal || isSpared || passesForWhole
      ? `${whole.resource}: ${String(count)} ${String(state)}, not ${whole.count} ${whole.state}`
      : [];
  });
}

function unnamedCauses(clean: Outcome, faulted: Outcome, { fault, lasts }: Strike): string[] {
  const known = new Set(reasonsIn(clean));
  const { cause } = FAULTS[fault];
  // Struck once, a list goes on with a token that the API server never gave.
  const isForged = (reason: string): boolean =>
    lasts === "once" && fault.includes("token") && /\b400\b/.test(reason);
  return reasonsIn(faulted)
    .filter((reason) => !known.has(reason) && !cause.test(reason) && !isForged(reason))
    .map((reason) => `the cause is not named: ${reason}`);
}

export function reasonsIn({ diagnosis, failedReads }: Outcome): string[] {
  const gaps = [...failedReads, ...diagnosis.results.flatMap((result) => result.gaps)];
  const messages = [
    diagnosis.source.problem ?? [],
    gaps.map((gap) => gap.explanation ?? explainGap(gap)),
  ].flat();
  return [...new Set(messages.map((message) => formatPlain(message, "en")))];
}
