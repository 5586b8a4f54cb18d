import { defineMessages, type Message } from "@/lib/i18n/message";
import { CUSTOM_RESOURCES } from "@/lib/snapshot/custom-resources";
import { Intake } from "@/lib/snapshot/intake";
import { resourceName } from "@/lib/snapshot/kinds";
import { METRICS, type WantedSeries, wantedSeries } from "@/lib/snapshot/metrics";
import { type LogsNeed, logsNeeds, type Need } from "@/lib/snapshot/needs";
import type { PastedLine, Read, Snapshot } from "@/lib/snapshot/snapshot";
import { failedForTeam, wantedByTeam } from "@/lib/snapshot/team/reads";
import { connect } from "./connect";
import type { Connection } from "./connection";
import { withDeadline } from "./deadline";
import { Fault, onlyFault } from "./faults";
import { failMissingNamespaces } from "./missing-namespaces";
import { parseScope } from "./namespace-names";
import { POD_LOGS } from "./permissions";
import { type KindPlan, planReads } from "./plan";
import { type KindProgress, Progress } from "./progress";
import { readCustomResources } from "./read-custom";
import { type Reader, readKind, unread } from "./read-kind";
import { readLogs } from "./read-logs";
import { readMetrics } from "./read-metrics";
import { readForTeam } from "./read-team";
import { withoutUnscrubbedEvents } from "./unscrubbed-events";

const say = defineMessages("read", {
  deadline: {
    en: "The run reached its limit of {seconds, plural, one {# second} other {# seconds}}. Check fewer namespaces or cases, or raise the limit.",
    "zh-Hans": "本次检查达到了 {seconds} 秒的时间上限。请减少命名空间或案例，或调高上限。",
  },
  clock: {
    en: "The API server's clock and this machine's differ by {seconds} seconds. Ages are judged by the server's.",
    "zh-Hans": "API Server 与本机的时钟相差 {seconds} 秒，时长均按 API Server 的时钟计算。",
  },
});

const DEADLINE_MS = 5 * 60_000;
const TOLERATED_SKEW_MS = 30_000;

export interface ReadOptions {
  /** Lines of a paste, to be scrubbed against the values of the pods that are read. */
  pasted?: readonly PastedLine[];
  name?: string;
  namespaces?: readonly string[];
  signal?: AbortSignal;
  deadlineMs?: number;
  /** Gives up sooner on a server that is silent from the start. */
  greetingMs?: number;
  /** A longer list is cut short. */
  mostObjects?: number;
  onProgress?: (progress: KindProgress[]) => void;
}

/** A cluster's faults end up in the snapshot. It throws only when cancelled, or given a malformed namespace. */
export async function readCluster(
  connection: Connection,
  needs: readonly Need[],
  {
    name,
    namespaces,
    signal: cancel,
    deadlineMs = DEADLINE_MS,
    greetingMs,
    mostObjects,
    onProgress,
    pasted = [],
  }: ReadOptions = {},
): Promise<Snapshot> {
  const scope = parseScope(namespaces);
  const plans = planReads(needs, scope);
  const logNeeds = logsNeeds(needs);
  const series = wantedSeries(needs);
  const wantsCustom = needs.some(({ type }) => type === "custom-resources");
  const teamAlone = wantedByTeam(needs)
    .map(({ kind }) => resourceName(kind))
    .filter((resource) => !plans.some((plan) => plan.resource === resource));
  const resources = [
    ...plans.map((plan) => plan.resource),
    ...(logNeeds.length > 0 ? [POD_LOGS] : []),
    ...(series.size > 0 ? [METRICS] : []),
    ...(wantsCustom ? [CUSTOM_RESOURCES] : []),
    ...teamAlone,
  ];
  const progress = new Progress(resources, onProgress);
  const snapshot: Snapshot = {
    takenAt: new Date().toISOString(),
    source: { type: "cluster", name },
    namespaces: scope,
    reads: [],
    logs: [],
    pasted: [],
  };
  const { source } = snapshot;
  const reason = new Fault(say.deadline({ seconds: Math.ceil(deadlineMs / 1000) }));

  return withDeadline({ milliseconds: deadlineMs, reason, cancel }, async (signal) => {
    let reader: Reader;
    try {
      const { serverVersion, ...session } = await connect(connection, signal, {
        greetingMs,
        onFound({ server, name }) {
          source.server = server;
          source.name ??= name;
        },
      });
      source.serverVersion = serverVersion;
      snapshot.handshake = session.client.handshake();
      reader = { ...session, intake: new Intake(needs), progress, mostObjects };
    } catch (error) {
      source.problem = onlyFault(error).detail;
      snapshot.reads = plans.flatMap((plan) => unread(plan, "failed", source.problem));
      snapshot.teamReads = failedForTeam(needs, source.problem);
      if (series.size > 0)
        snapshot.metrics = {
          state: "failed",
          problem: source.problem,
          series: [...series.keys()],
          samples: [],
        };
      for (const resource of resources) progress.settle(resource, [{ state: "failed" }], 0);
      return snapshot;
    }
    await Promise.all([
      readLists(reader, plans, snapshot, reason.detail).then(async () => {
        if (logNeeds.length > 0) await followUp(reader, logNeeds, snapshot, reason.detail);
      }),
      series.size > 0 && addMetrics(reader, series, snapshot, reason.detail),
    ]);
    // Last, so that a cluster with hundreds of kinds costs no other case its evidence.
    if (wantsCustom) await addCustomResources(reader, needs, snapshot);
    // Later still, so that a team's checks cost the built-in ones nothing.
    snapshot.teamReads = markLate(await readForTeam(reader, needs, snapshot, teamAlone), reason.detail);
    snapshot.pasted = pasted.map((line) => ({ ...line, text: reader.intake.scrubPasted(line.text) }));
    setClock(snapshot, reader.client.clockOffsetMs);
    return snapshot;
  });
}

async function readLists(
  reader: Reader,
  plans: KindPlan[],
  snapshot: Snapshot,
  late: Message,
): Promise<void> {
  const settle = (resource: string, reads: Read[]): void => {
    const count = reads.reduce((sum, read) => sum + read.objects.length, 0);
    reader.progress.settle(resource, reads, count);
  };
  const byKind = await Promise.all(
    plans.map(async (plan) => {
      const reads = markLate(await readKind(reader, plan), late);
      settle(plan.resource, reads);
      return { resource: plan.resource, reads };
    }),
  );
  snapshot.reads = byKind.flatMap(({ reads }) => reads);
  reader.intake.finish(snapshot.reads);
  for (const read of snapshot.reads) Object.assign(read, withoutUnscrubbedEvents(read, snapshot.reads));
  if (!snapshot.namespaces) return;
  await failMissingNamespaces(reader.client, snapshot);
  for (const { resource, reads } of byKind) settle(resource, reads);
}

async function followUp(reader: Reader, needs: LogsNeed[], snapshot: Snapshot, late: Message): Promise<void> {
  const tails = await Promise.all(needs.map((need) => readLogs(reader, snapshot, need)));
  snapshot.logs = markLate(tails.flat(), late);
  const count = snapshot.logs.filter((tail) => tail.state === "read" || tail.lines.length > 0).length;
  reader.progress.settle(POD_LOGS, snapshot.logs, count);
}

async function addMetrics(
  reader: Reader,
  series: WantedSeries,
  snapshot: Snapshot,
  late: Message,
): Promise<void> {
  reader.progress.advance(METRICS, 0);
  const outcomes = markLate([await readMetrics(reader.client, series)], late);
  [snapshot.metrics] = outcomes;
  reader.progress.settle(METRICS, outcomes, snapshot.metrics?.samples.length ?? 0);
}

async function addCustomResources(reader: Reader, needs: readonly Need[], snapshot: Snapshot): Promise<void> {
  const reads = await readCustomResources(reader, needs, snapshot);
  snapshot.customResources = reads;
  const granted = reads.filter(({ state }) => state !== "denied" && state !== "not-served");
  const count = reads.reduce((sum, read) => sum + read.objects.length, 0);
  reader.progress.settle(CUSTOM_RESOURCES, granted.length > 0 ? granted : reads, count);
}

/** What the deadline stopped did not fail, even if none of it had arrived. */
function markLate<T extends Pick<Read, "state" | "problem">>(outcomes: T[], late: Message): T[] {
  return outcomes.map((each) => (each.problem === late ? { ...each, state: "cut-short" } : each));
}

/** The time is that of the end, so that nothing in the snapshot lies in its future. */
function setClock(snapshot: Snapshot, offsetMs: number): void {
  const isSkewed = Math.abs(offsetMs) > TOLERATED_SKEW_MS;
  snapshot.takenAt = new Date(Date.now() + (isSkewed ? offsetMs : 0)).toISOString();
  if (isSkewed)
    (snapshot.source.notes ??= []).push(say.clock({ seconds: Math.round(Math.abs(offsetMs) / 1000) }));
}
