import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import type { Muting } from "@/lib/diagnosis/muting";
import { DAY } from "@/lib/diagnosis/time";
import type { Tally } from "@/lib/history/entry";
import { mutingsOf } from "@/lib/history/mutes";
import { isLive, LIVE_STATES, type Tracked, TRACKED_STATES } from "@/lib/history/tracked";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { entriesOfRuns, type EntrySummary, routineEntriesSince } from "@/lib/store/history";
import { findBriefs, findMeasurements, findTracked, pageOfTracked } from "@/lib/store/history-findings";
import { pageOfRuns, type RunRecord } from "@/lib/store/runs";
import { getCluster } from "./clusters";
import { muteRulesFor } from "./mute-rules";
import { SCHEDULER, visibilityFor } from "./visibility";

export type { EntrySummary, Tally, Tracked };

const say = defineMessages("history", {
  noSuchFinding: {
    en: "This cluster's history has no such finding. One that was seen only with pasted evidence, or with a linked cluster that not everyone may see, is not kept there.",
    "zh-Hans":
      "该集群的历史中没有这个问题。仅在附带粘贴证据、或用到受限关联集群的检查中出现的问题不会记入历史。",
  },
});

const HISTORY_PAGE_SIZE = 25;
const FINDING_ID = /^[\w-]+$/;

export const pageQuerySchema = z.object({
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  pageSize: z.coerce.number().int().min(1).max(500).default(HISTORY_PAGE_SIZE),
});
type PageQuery = z.infer<typeof pageQuerySchema>;

export const findingsQuerySchema = pageQuerySchema.extend({
  /** `open` includes those that the last run could not confirm. */
  state: z.enum(TRACKED_STATES).optional(),
  case: z
    .string()
    .regex(/^\P{Cc}{1,200}$/u)
    .optional(),
});

export type Trigger = "scheduled" | "manual" | "pushed";

export function triggerOf({ isPushed, createdBy }: RunRecord): Trigger {
  if (isPushed) return "pushed";
  return createdBy === SCHEDULER.id ? "scheduled" : "manual";
}

/** The newest first. A run that is under way, or that history passed over, has no tally. */
export async function listHistoryRuns(
  caller: Caller,
  clusterId: string,
  page: PageQuery,
): Promise<{ runs: (RunRecord & { tally?: Tally })[]; total: number }> {
  await getCluster(caller, clusterId);
  const { runs, total } = await pageOfRuns(clusterId, await visibilityFor(caller), rangeOf(page));
  const entries = await entriesOfRuns(runs.map(({ id }) => id));
  const tallies = new Map(entries.map(({ runId, tally }) => [runId, tally]));
  return { runs: runs.map((run) => ({ ...run, tally: tallies.get(run.id) })), total };
}

/** The full, scheduled and pushed runs of the last days, the oldest first. */
export async function findingsOverTime(
  caller: Caller,
  clusterId: string,
  days: number,
): Promise<EntrySummary[]> {
  await getCluster(caller, clusterId);
  const entries = await routineEntriesSince(clusterId, new Date(Date.now() - days * DAY));
  return entries.filter(await visibilityFor(caller));
}

export async function listTrackedFindings(
  caller: Caller,
  clusterId: string,
  { state, case: slug, ...page }: z.infer<typeof findingsQuerySchema>,
): Promise<{ findings: Tracked[]; total: number }> {
  await getCluster(caller, clusterId);
  const states = state === "open" ? LIVE_STATES : state && [state];
  const filter = { states, slug, accepts: await visibilityFor(caller) };
  const { findings, total } = await pageOfTracked(clusterId, filter, rangeOf(page));
  return { findings: findings.map(await muterFor(caller, clusterId)), total };
}

/** With its own measure, if it has one, in each run that is still kept. */
export async function getTrackedFinding(
  caller: Caller,
  clusterId: string,
  id: string,
): Promise<Tracked & { measurements: { at: Date; value: number }[] }> {
  await getCluster(caller, clusterId);
  const finding = FINDING_ID.test(id) ? await findTracked(clusterId, id) : undefined;
  if (!finding || !(await visibilityFor(caller))(finding))
    throw new Problem("not-found", say.noSuchFinding());
  return {
    ...(await muterFor(caller, clusterId))(finding),
    measurements: await findMeasurements(clusterId, id),
  };
}

/** Gives each finding the mute that holds now. */
async function muterFor(caller: Caller, clusterId: string): Promise<(finding: Tracked) => Tracked> {
  const rules = await muteRulesFor(caller, clusterId);
  // Only a mute that passes to effects calls for the other findings.
  const all = rules.some(({ withEffects }) => withEffects) ? await findBriefs(clusterId) : undefined;
  const amongAll = all && mutingsOf(all, rules, Date.now());
  const mutingOf = (finding: Tracked): Muting | undefined =>
    (amongAll ?? mutingsOf([finding], rules, Date.now())).get(finding.id);
  return (finding) => ({ ...finding, muted: isLive(finding) ? mutingOf(finding) : undefined });
}

function rangeOf({ page, pageSize }: PageQuery): { skip: number; take: number } {
  return { skip: (page - 1) * pageSize, take: pageSize };
}
