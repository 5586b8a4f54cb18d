import type { Prisma, Run } from "@/generated/prisma/client";
import { newId } from "@/lib/access/tokens";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import type { Message } from "@/lib/i18n/message";
import { readSettings } from "@/lib/settings";
import type { KindProgress } from "@/lib/sources/kubernetes/progress";
import { database } from "./database";
import { toJson } from "./json";
import { type RunRecord, toRunRecord } from "./runs";
import { storedVerdict } from "./verdict";

// Each change of state is one conditional update, so a worker and a person who cancels cannot both win. A worker's
// updates also name its claim, so one that was only paused, and has been replaced, changes nothing when it wakes.

export interface Claim {
  id: string;
  holder: string;
  attempts: number;
}

export type Job = RunRecord & Claim & { paste?: string };

/** A running run, as it was when it was looked at. */
export type Lease = Pick<Run, "id" | "holder" | "attempts" | "leaseEndsAt">;

const QUEUED = { state: "queued", holder: null, leaseEndsAt: null, progress: "[]" };

/** It grows with each attempt, in case the last worker was only too busy to renew it. */
function leaseEnd(attempts: number): Date {
  return new Date(Date.now() + readSettings().runLeaseMs * attempts);
}

function held({ id, holder }: { id: string; holder?: string }): Prisma.RunWhereInput {
  return { id, holder, state: "running" };
}

function ended(failure: Message | undefined): Prisma.RunUpdateManyMutationInput {
  return {
    state: failure ? "failed" : "done",
    failure: toJson(failure),
    paste: null,
    holder: null,
    leaseEndsAt: null,
    finishedAt: new Date(),
  };
}

async function change(
  where: Prisma.RunWhereInput,
  data: Prisma.RunUpdateManyMutationInput,
): Promise<boolean> {
  return (await database().run.updateMany({ where, data })).count === 1;
}

/** Takes this run if it is still queued, or else the oldest that is. */
export async function claimRun(id?: string): Promise<Job | undefined> {
  for (;;) {
    const row = await database().run.findFirst({
      where: { id, state: "queued" },
      orderBy: { createdAt: "asc" },
    });
    if (!row) return undefined;
    const claim = { holder: newId(), attempts: row.attempts + 1 };
    const data = { ...claim, state: "running", leaseEndsAt: leaseEnd(claim.attempts) };
    if (await change({ id: row.id, state: "queued", attempts: row.attempts }, data)) {
      return { ...toRunRecord({ ...row, ...data }), ...claim, paste: row.paste ?? undefined };
    }
  }
}

/** Adds to a claim those of these runs that still wait for their first attempt, and gives all that it then holds. */
export async function claimAlongside({ holder }: Claim, ids: string[]): Promise<Job[]> {
  await database().run.updateMany({
    where: { id: { in: ids }, state: "queued", attempts: 0 },
    data: { holder, attempts: 1, state: "running", leaseEndsAt: leaseEnd(1) },
  });
  const rows = await database().run.findMany({
    where: { holder, state: "running" },
    orderBy: { createdAt: "asc" },
  });
  return rows.map((row) => ({
    ...toRunRecord(row),
    ...{ holder, attempts: row.attempts, paste: row.paste ?? undefined },
  }));
}

/** Records progress and extends the lease, for every run under this claim. False once it holds none. */
export async function renewLease({ holder, attempts }: Claim, progress: KindProgress[]): Promise<boolean> {
  const { count } = await database().run.updateMany({
    where: { holder, state: "running" },
    data: { progress: JSON.stringify(progress), leaseEndsAt: leaseEnd(attempts) },
  });
  return count > 0;
}

/**
 * A run that failed may still have a diagnosis: every case `unknown`, or what a paste alone shows.
 * False if it had already ended, or `holder` no longer holds it.
 */
export function finishRun(
  id: string,
  outcome: { diagnosis?: Diagnosis; failure?: Message; progress: KindProgress[] },
  holder?: string,
): Promise<boolean> {
  const { diagnosis, failure, progress } = outcome;
  const verdict = diagnosis && storedVerdict(diagnosis);
  return change(held({ id, holder }), { ...ended(failure), ...verdict, progress: JSON.stringify(progress) });
}

/** For a worker that is told to stop. It does not count against the run. */
export function handBackRun(claim: Claim): Promise<boolean> {
  return change(held(claim), { ...QUEUED, attempts: claim.attempts - 1 });
}

/** False if it had already ended. */
export function cancelUnfinishedRun(id: string, reason: Message): Promise<boolean> {
  return change({ id, state: { in: ["queued", "running"] } }, { ...ended(reason), cancelled: true });
}

export function currentLeases(): Promise<Lease[]> {
  const select = { id: true, holder: true, attempts: true, leaseEndsAt: true };
  return database().run.findMany({ where: { state: "running" }, select });
}

/** Queues the run again, or fails it for this reason. False if the lease was renewed meanwhile. */
export function breakLease(lease: Lease, failure?: Message): Promise<boolean> {
  return change({ ...lease, state: "running" }, failure ? ended(failure) : QUEUED);
}
