import { PrismaPg } from "@prisma/adapter-pg";
import { PrismaClient as PostgresClient } from "@/generated/derived/postgres/client";
import { type Prisma, PrismaClient } from "@/generated/prisma/client";
import { isProblem } from "@/lib/i18n/problem";
import { oncePerProcess } from "@/lib/once-per-process";
import type { Postgres } from "@/lib/postgres-url";
import { readSettings } from "@/lib/settings";
import { noRoomIn } from "./no-room";
import { explainOutage, newPool } from "./postgres";
import { sameOnBoth } from "./same-on-both";
import { sqliteAdapter } from "./sqlite";

const MOST_CONNECTIONS = 8;
/** Prisma's own 2 and 5 seconds are too few for a busy server. */
const transactionOptions = { maxWait: 15_000, timeout: 60_000 };

/** For a transaction that walks the whole database. */
export const UNHURRIED = { timeout: 24 * 3_600_000 };

export function database(): PrismaClient {
  const { postgres, databaseFile } = readSettings();
  return oncePerProcess(`database ${postgres?.url ?? databaseFile}`, () => {
    const client = postgres
      ? postgresClient(postgres)
      : new PrismaClient({ adapter: sqliteAdapter(databaseFile), transactionOptions });
    return client.$extends({
      query: {
        $allOperations: ({ model, args, query }) => query(sameOnBoth<unknown>(model, args)).catch(explain),
      },
    }) as unknown as PrismaClient;
  });
}

/** Its first statement must be a write, if any is: SQLite waits for the lock only then. */
export function inTransaction<T>(
  work: (transaction: Prisma.TransactionClient) => Promise<T>,
  options: { maxWait?: number; timeout: number },
): Promise<T> {
  // The commit is no operation, so its failure has not been explained yet.
  return database().$transaction(work, options).catch(explain);
}

function explain(error: unknown): never {
  throw isProblem(error) ? error : (noRoomIn(error) ?? explainOutage(error));
}

/** It is generated from the same models, so SQLite's types describe it. */
function postgresClient(postgres: Postgres): PrismaClient {
  const adapter = new PrismaPg(newPool(postgres, MOST_CONNECTIONS), { schema: postgres.schema });
  return new PostgresClient({ adapter, transactionOptions }) as unknown as PrismaClient;
}

export async function pingDatabase(): Promise<void> {
  await database().$queryRaw`SELECT 1`;
}

export async function closeDatabase(): Promise<void> {
  await database().$disconnect();
}
