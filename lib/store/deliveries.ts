import type { Delivery, Prisma } from "@/generated/prisma/client";
import type { Message } from "@/lib/i18n/message";
import type { Bulletin, Gist } from "@/lib/notify/bulletin";
import type { TargetKind } from "@/lib/notify/destination";
import { isLostRace } from "./constraints";
import { database } from "./database";
import { fromJson, toJson } from "./json";

export type DeliveryState = "pending" | "sent" | "failed";

/** A test has no cluster, run or gist. */
export interface DeliveryRecord {
  id: string;
  target: { id: string; name: string; kind: TargetKind };
  clusterId?: string;
  runId?: string;
  drawnFrom?: string[];
  gist?: Gist;
  state: DeliveryState;
  attempts: number;
  nextAttemptAt?: Date;
  problem?: Message;
  createdAt: Date;
  endedAt?: Date;
}

/** With no next attempt it has ended: as sent, or with a problem as failed. */
export type Outcome = Pick<DeliveryRecord, "attempts" | "problem" | "nextAttemptAt"> & { at: Date };

const LISTED = {
  omit: { bulletin: true },
  include: { target: { select: { id: true, name: true, kind: true } } },
} as const;

function toRecord(row: Prisma.DeliveryGetPayload<typeof LISTED>): DeliveryRecord {
  return {
    id: row.id,
    target: { ...row.target, kind: row.target.kind as TargetKind },
    clusterId: row.clusterId ?? undefined,
    runId: row.runId ?? undefined,
    drawnFrom: fromJson(row.drawnFrom) as string[] | undefined,
    gist: fromJson(row.gist) as Gist | undefined,
    state: row.state as DeliveryState,
    attempts: row.attempts,
    nextAttemptAt: row.nextAttemptAt ?? undefined,
    problem: fromJson(row.problem) as Message | undefined,
    createdAt: row.createdAt,
    endedAt: row.endedAt ?? undefined,
  };
}

function outcomeColumns(outcome: Outcome): Pick<Delivery, "state" | "attempts"> & Partial<Delivery> {
  const { attempts, problem, nextAttemptAt = null, at } = outcome;
  const common = { attempts, problem: toJson(problem), nextAttemptAt };
  if (nextAttemptAt) return { ...common, state: "pending" };
  return { ...common, state: problem ? "failed" : "sent", endedAt: at, bulletin: null };
}

/** It does nothing if the target already has this run's message, or has just been removed. */
export async function queueDelivery(
  { id, targetId, drawnFrom }: { id: string; targetId: string; drawnFrom?: readonly string[] },
  bulletin: Bulletin,
  now: Date,
): Promise<void> {
  const { clusterId, runId, gist } = bulletin;
  // It goes behind all that wait, even if this replica's clock is behind another's.
  const { _max: last } = await database().delivery.aggregate({
    where: { state: "pending", targetId },
    _max: { createdAt: true },
  });
  const createdAt = new Date(Math.max(now.getTime(), (last.createdAt?.getTime() ?? 0) + 1));
  const json = { drawnFrom: toJson(drawnFrom), gist: toJson(gist), bulletin: toJson(bulletin) };
  try {
    await database().delivery.create({
      data: { id, targetId, clusterId, runId, ...json, state: "pending", nextAttemptAt: now, createdAt },
      select: { id: true },
    });
  } catch (error) {
    if (!isLostRace(error)) throw error;
  }
}

export async function insertTestDelivery(
  id: string,
  targetId: string,
  outcome: Outcome,
): Promise<DeliveryRecord> {
  const data = { id, targetId, createdAt: outcome.at, ...outcomeColumns(outcome) };
  return toRecord(await database().delivery.create({ data, ...LISTED }));
}

export async function targetsWithPending(): Promise<string[]> {
  const groups = await database().delivery.groupBy({ by: ["targetId"], where: { state: "pending" } });
  return groups.map(({ targetId }) => targetId);
}

/** The target's oldest pending delivery, if its time has come. */
export async function dueDelivery(targetId: string, now: Date): Promise<DeliveryRecord | undefined> {
  const row = await database().delivery.findFirst({
    where: { state: "pending", targetId },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
    ...LISTED,
  });
  return row?.nextAttemptAt && row.nextAttemptAt <= now ? toRecord(row) : undefined;
}

export async function findBulletin(id: string): Promise<Bulletin | undefined> {
  const row = await database().delivery.findUnique({ where: { id }, select: { bulletin: true } });
  return fromJson(row?.bulletin ?? null) as Bulletin | undefined;
}

export async function recordOutcome(id: string, outcome: Outcome): Promise<void> {
  await database().delivery.updateMany({ where: { id, state: "pending" }, data: outcomeColumns(outcome) });
}

/** Ends the back-off of a target's messages. */
export async function hastenDeliveries(targetId: string, now: Date): Promise<void> {
  await database().delivery.updateMany({
    where: { state: "pending", targetId },
    data: { nextAttemptAt: now },
  });
}

export async function newestDeliveries(
  where: { clusterId?: string; targetId?: string; state?: DeliveryState },
  take: number,
): Promise<DeliveryRecord[]> {
  const orderBy = [{ createdAt: "desc" }, { id: "desc" }] satisfies Prisma.DeliveryOrderByWithRelationInput[];
  return (await database().delivery.findMany({ where, orderBy, take, ...LISTED })).map(toRecord);
}

/** Those that have ended and are older than this, and all of the clusters that were removed. */
export async function deleteOldDeliveries(before: Date): Promise<void> {
  const named = await database().delivery.groupBy({ by: ["clusterId"] });
  const present = new Set((await database().cluster.findMany({ select: { id: true } })).map(({ id }) => id));
  const removed = named.flatMap(({ clusterId }) => (clusterId && !present.has(clusterId) ? clusterId : []));
  await database().delivery.deleteMany({
    where: { OR: [{ state: { not: "pending" }, createdAt: { lt: before } }, { clusterId: { in: removed } }] },
  });
}
