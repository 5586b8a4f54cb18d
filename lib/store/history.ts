import type { Prisma } from "@/generated/prisma/client";
import type { Changes } from "@/lib/diagnosis/diagnosis";
import type { Entry, Memory, Tally } from "@/lib/history/entry";
import type { RunNews } from "@/lib/history/news";
import type { Coverage } from "@/lib/history/readability";
import type { Tracked } from "@/lib/history/tracked";
import { isLostRace } from "./constraints";
import { database } from "./database";
import { findingKey, replacingFindings } from "./history-findings";
import { fromJson, toJson } from "./json";

const TRANSACTION_MS = 60_000;

export interface NewEntry extends Omit<Entry, "news"> {
  runId: string;
  clusterId: string;
  /** One more than that of the entry that it builds on. */
  sequence: number;
  at: string;
  isFull: boolean;
  isRoutine: boolean;
  drawnFrom?: string[];
  news?: RunNews;
}

/** A run as lists and charts show it. */
export interface EntrySummary {
  runId: string;
  at: Date;
  isFull: boolean;
  coverage: Coverage;
  drawnFrom?: string[];
  tally: Tally;
}

export async function lastEntry(clusterId: string): Promise<{ sequence: number; memory: Memory }> {
  const row = await database().historyEntry.findFirst({
    where: { clusterId },
    orderBy: { sequence: "desc" },
    select: { sequence: true, memory: true },
  });
  return { sequence: row?.sequence ?? 0, memory: row ? (fromJson(row.memory) as Memory) : {} };
}

/** All of it or nothing. False if another process has added to the cluster's history meanwhile. */
export async function addEntry(
  { tally, memory, changes, news, drawnFrom, ...entry }: NewEntry,
  findings: readonly Tracked[],
  measures: readonly { id: string; value: number }[],
): Promise<boolean> {
  const { runId, clusterId, at } = entry;
  const data = {
    ...entry,
    tally: JSON.stringify(tally),
    memory: JSON.stringify(memory),
    changes: toJson(changes),
    drawnFrom: toJson(drawnFrom),
    news: toJson(news),
    isAnnounced: news === undefined,
  };
  const measurements = measures.map(({ id, value }) => ({
    ...{ id: `${runId}/${id}`, runId, at, value },
    findingKey: findingKey(clusterId, id),
  }));
  try {
    await database().$transaction(
      [
        // Prisma would cache this batch with all its rows, and a thousand like it. One that opens with raw SQL it does not.
        database().$queryRaw`SELECT 1`,
        database().historyEntry.createMany({ data }),
        ...replacingFindings(clusterId, findings),
        database().measurement.createMany({ data: measurements }),
        markRecorded(runId),
      ],
      { timeout: TRANSACTION_MS, maxWait: TRANSACTION_MS },
    );
    return true;
  } catch (error) {
    if (isLostRace(error)) return false;
    throw error;
  }
}

export function markRecorded(id: string): Prisma.PrismaPromise<unknown> {
  return database().run.updateMany({ where: { id }, data: { isRecorded: true } });
}

/** The oldest first. */
export async function unrecordedRunIds(take: number): Promise<string[]> {
  const rows = await database().run.findMany({
    where: { isRecorded: false, clusterId: { not: null }, finishedAt: { not: null } },
    orderBy: { createdAt: "asc" },
    select: { id: true },
    take,
  });
  return rows.map(({ id }) => id);
}

/** In the order in which it was recorded. */
export async function unannouncedNews(): Promise<RunNews[]> {
  const rows = await database().historyEntry.findMany({
    where: { isAnnounced: false },
    orderBy: { sequence: "asc" },
    select: { news: true },
  });
  return rows.map(({ news }) => fromJson(news) as RunNews);
}

export async function markAnnounced(runId: string): Promise<void> {
  await database().historyEntry.updateMany({ where: { runId }, data: { isAnnounced: true, news: null } });
}

export async function findChanges(runId: string): Promise<Changes | undefined> {
  const row = await database().historyEntry.findUnique({ where: { runId }, select: { changes: true } });
  return fromJson(row?.changes ?? null) as Changes | undefined;
}

export function entriesOfRuns(runIds: string[]): Promise<EntrySummary[]> {
  return newestEntries({ runId: { in: runIds } });
}

export function entriesAfter(clusterId: string, at: string, take: number): Promise<EntrySummary[]> {
  // Given a time as text, Prisma would cache a plan for each one.
  return newestEntries({ clusterId, at: { gt: new Date(at) } }, take);
}

export function routineEntriesSince(clusterId: string, since: Date): Promise<EntrySummary[]> {
  return newestEntries({ clusterId, isRoutine: true, at: { gte: since } });
}

/** Of the runs of one sort that could judge something. */
export function latestJudgingEntries(
  clusterId: string,
  sort: "isFull" | "isRoutine",
  take: number,
): Promise<EntrySummary[]> {
  return newestEntries({ clusterId, [sort]: true, coverage: { not: "none" } }, take);
}

/** The oldest of them first. */
async function newestEntries(where: Prisma.HistoryEntryWhereInput, take?: number): Promise<EntrySummary[]> {
  const rows = await database().historyEntry.findMany({
    where,
    orderBy: { at: "desc" },
    select: { runId: true, at: true, isFull: true, coverage: true, drawnFrom: true, tally: true },
    take,
  });
  return rows.reverse().map((row) => ({
    ...row,
    coverage: row.coverage as Coverage,
    drawnFrom: fromJson(row.drawnFrom) as string[] | undefined,
    tally: fromJson(row.tally) as Tally,
  }));
}
