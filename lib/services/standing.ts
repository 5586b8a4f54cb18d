import { type Caller, requireRole } from "@/lib/access/caller";
import { DAY } from "@/lib/diagnosis/time";
import { latestPushedRuns } from "@/lib/store/pushes";
import { findLastAttempt, findLatestRun, withDigest } from "@/lib/store/runs";
import { type Cluster, existingCluster } from "./clusters";
import { type MutedPart, mutedPartOf } from "./history-counts";
import { namespaceScope } from "./namespaces";
import type { Run } from "./runs";
import { teamCatalogue } from "./team-catalogue";
import { visibilityFor } from "./visibility";

const STALE_AFTER_MS = DAY;

/** What is known of a cluster's health, and whether it can still be believed. */
export interface Standing {
  /** The newest verdict on every case in all that its credentials reach. A narrow run never stands in for it. */
  latest?: Run;
  /** It is more than a day old. */
  isStale: boolean;
  /** How many built-in cases were added since, of which it says nothing. */
  newerCases: number;
  /** The same for the team's checks. They come too often to make every cluster's result out of date. */
  newerTeamChecks: number;
  /** Its last run, of any scope, if that failed and is not `latest`. */
  failedSince?: Run;
  /** What of `latest` is muted now. */
  muted?: MutedPart;
}

export async function standingOf(caller: Caller, { id, namespaces, pushOnly }: Cluster): Promise<Standing> {
  requireRole(caller, "viewer");
  const scope = { source: "cluster", clusterId: id, namespaces: namespaceScope(namespaces) } as const;
  const maySee = await visibilityFor(caller);
  const [{ kubernetes }, { cases }, ...runs] = await Promise.all([
    existingCluster(id),
    teamCatalogue(),
    // What a cluster without credentials pushes is all that there is to reach.
    pushOnly
      ? latestPushedRuns(id, 1).then(([run]) => run)
      : findLatestRun(scope, ["done", "failed"], maySee),
    findLastAttempt(id, maySee),
  ]);
  const movedAt = new Date(kubernetes?.movedAt ?? 0);
  const [full, last] = runs.map((run) => (run && maySee(run) && run.createdAt >= movedAt ? run : undefined));
  const latest = full && (await withDigest(full));
  const newer = latest ? cases.filter(({ article }) => !latest.digest?.cases[article.slug]) : [];
  const newerTeamChecks = newer.filter(({ article }) => article.team).length;
  return {
    latest,
    isStale: latest !== undefined && Date.now() - latest.createdAt.getTime() > STALE_AFTER_MS,
    newerCases: newer.length - newerTeamChecks,
    newerTeamChecks,
    muted: latest && (await mutedPartOf(latest)),
    failedSince: last?.failure && last.id !== latest?.id ? last : undefined,
  };
}
