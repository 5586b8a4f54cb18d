import type { Prisma } from "@/generated/prisma/client";
import { inTransaction } from "./database";

export type Transaction = Prisma.TransactionClient;

const LOCK = "people";
const PATIENCE = { maxWait: 20_000, timeout: 20_000 };

/**
 * Changes to who may sign in take turns, on every replica: each first writes the same row, which either database
 * keeps locked until the transaction ends. So what `work` reads still holds when it writes.
 */
export function withPeopleLocked<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
  return inTransaction(async (transaction) => {
    const takenAt = new Date();
    await transaction.peopleLock.upsert({
      where: { id: LOCK },
      create: { id: LOCK, takenAt },
      update: { takenAt },
    });
    return work(transaction);
  }, PATIENCE);
}
