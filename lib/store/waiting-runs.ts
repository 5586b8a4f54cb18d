import type { Run } from "@/generated/prisma/client";
import { database } from "./database";

const MOST_LOOKED_AT = 200;
const SELECT = {
  id: true,
  state: true,
  clusterId: true,
  namespaces: true,
  drawnFrom: true,
  attempts: true,
  createdAt: true,
} as const;

/** A run that has not ended, with the columns that say what it reads, as they are stored. */
export type UnendedRun = Pick<Run, keyof typeof SELECT>;

/** This run if it is queued, or else those that are, the oldest first. */
export function queuedRuns(id?: string): Promise<UnendedRun[]> {
  const where = { id, state: "queued" };
  return database().run.findMany({
    where,
    select: SELECT,
    orderBy: { createdAt: "asc" },
    take: MOST_LOOKED_AT,
  });
}

/** The runs, on their first attempt, that read the same clusters and namespaces as this one. The oldest come first. */
export async function runsReadingAlike({
  clusterId,
  namespaces,
  drawnFrom,
}: UnendedRun): Promise<UnendedRun[]> {
  const inState = (state: string, attempts: number, take: number): Promise<UnendedRun[]> =>
    database().run.findMany({
      where: { clusterId, namespaces, drawnFrom, state, attempts },
      select: SELECT,
      orderBy: { createdAt: "asc" },
      take,
    });
  // Apart, so that a crowd that is being served cannot hide those who wait. One of it shows that a read is under way.
  const waiting = await inState("queued", 0, MOST_LOOKED_AT);
  return [...(await inState("running", 1, 1)), ...waiting];
}
