import type { Message } from "@/lib/i18n/message";
import { isLostRace } from "./constraints";
import { database } from "./database";
import { toJson } from "./json";
import { BULK, type RunRecord, toRunRecord } from "./runs";

/** The newest first. */
export async function latestPushedRuns(clusterId: string, take: number): Promise<RunRecord[]> {
  const rows = await database().run.findMany({
    where: { clusterId, isPushed: true },
    orderBy: { createdAt: "desc" },
    take,
    omit: BULK,
  });
  return rows.map(toRunRecord);
}

export async function hasRoutineEntryAfter(clusterId: string, at: Date): Promise<boolean> {
  return (await database().historyEntry.count({ where: { clusterId, isRoutine: true, at: { gt: at } } })) > 0;
}

/** A failed run in place of a snapshot that never came. It does nothing if the id is taken or the cluster has gone. */
export async function insertMissedPush(run: {
  id: string;
  clusterId: string;
  createdBy: string;
  createdAt: Date;
  failure: Message;
}): Promise<void> {
  const ended = {
    source: "cluster",
    state: "failed",
    failure: toJson(run.failure),
    finishedAt: run.createdAt,
  };
  try {
    await database().run.createMany({ data: { ...run, ...ended } });
  } catch (error) {
    if (!isLostRace(error)) throw error;
  }
}
