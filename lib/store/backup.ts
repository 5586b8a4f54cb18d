import type { Prisma } from "@/generated/prisma/client";
import { readSettings } from "@/lib/settings";
import type { Entry } from "./backup-file";
import { database, inTransaction, UNHURRIED } from "./database";
import { overwriteSecretCheck } from "./sealed-values";
import { modelOf, type Row, rowsOf, type Table, TABLES } from "./tables";

/** A server may fill these before anyone uses it, so they do not make a database one that is in use. */
const BOOKKEEPING = ["SecretCheck", "OneTimeLink", "PeopleLock", "CatalogueStamp"];
const BATCH = { rows: 200, characters: 4_000_000 };

/** Lends every row as it was at one moment, while others go on writing. */
export function readWholeDatabase<T>(
  read: (entries: AsyncIterable<Entry>, secretFingerprint: string | undefined) => Promise<T>,
): Promise<T> {
  // Each of SQLite's transactions sees one moment already.
  const isolation = readSettings().postgres && { isolationLevel: "RepeatableRead" as "Serializable" };
  return database().$transaction(
    async (transaction) => {
      const check = await transaction.secretCheck.findFirst();
      return read(everyRow(transaction), check?.fingerprint);
    },
    { ...UNHURRIED, ...isolation },
  );
}

async function* everyRow(transaction: Prisma.TransactionClient): AsyncGenerator<Entry> {
  for (const table of TABLES)
    for await (const row of rowsOf(transaction, table)) yield { table: table.name, row };
}

/** Replaces every row in one transaction, and gives their number. Nothing, if the database is in use and must not be. */
export function replaceWholeDatabase(
  entries: AsyncIterable<Entry>,
  { mayBeInUse, secretFingerprint }: { mayBeInUse: boolean; secretFingerprint: string },
): Promise<number | undefined> {
  return inTransaction(async (transaction) => {
    await takeOver(transaction);
    if (!mayBeInUse && (await isInUse(transaction))) return undefined;
    for (const table of TABLES) await modelOf(transaction, table).deleteMany();
    let rows = 0;
    for await (const { table, data } of batchesOf(entries)) {
      await modelOf(transaction, table).createMany({ data });
      rows += data.length;
    }
    await overwriteSecretCheck(secretFingerprint, transaction);
    await checkForeignKeys(transaction);
    return rows;
  }, UNHURRIED);
}

/** Keeps other writers out, and puts off checking foreign keys until the end. */
async function takeOver(transaction: Prisma.TransactionClient): Promise<void> {
  const { postgres } = readSettings();
  if (postgres) {
    const tables = TABLES.map(({ name }) => `"${postgres.schema}"."${name}"`).join(", ");
    await transaction.$executeRawUnsafe(`LOCK ${tables} IN EXCLUSIVE MODE`);
    await transaction.$executeRaw`SET CONSTRAINTS ALL DEFERRED`;
  } else {
    // Any write takes SQLite's one lock, even a write of nothing.
    await transaction.$executeRaw`DELETE FROM "SecretCheck" WHERE false`;
    await transaction.$executeRaw`PRAGMA defer_foreign_keys = ON`;
  }
}

/** The commit would check them too, but one that fails leaves SQLite locked. */
async function checkForeignKeys(transaction: Prisma.TransactionClient): Promise<void> {
  if (readSettings().postgres) return;
  const [broken] = await transaction.$queryRaw<{ table: string; parent: string }[]>`
    SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1`;
  if (broken)
    throw new Error(`A row of ${broken.table} points at one of ${broken.parent} that is not there.`);
}

async function isInUse(transaction: Prisma.TransactionClient): Promise<boolean> {
  for (const table of TABLES.filter(({ name }) => !BOOKKEEPING.includes(name))) {
    if ((await modelOf(transaction, table).count()) > 0) return true;
  }
  return false;
}

async function* batchesOf(entries: AsyncIterable<Entry>): AsyncGenerator<{ table: Table; data: Row[] }> {
  let batch: { table: Table; data: Row[]; characters: number } | undefined;
  for await (const { table: name, row } of entries) {
    const isFull = batch && (batch.data.length >= BATCH.rows || batch.characters >= BATCH.characters);
    if (batch && (isFull || batch.table.name !== name)) {
      yield batch;
      batch = undefined;
    }
    batch ??= { table: tableNamed(name), data: [], characters: 0 };
    batch.data.push(row);
    for (const value of Object.values(row)) if (typeof value === "string") batch.characters += value.length;
  }
  if (batch) yield batch;
}

function tableNamed(name: string): Table {
  const table = TABLES.find((each) => each.name === name);
  if (!table) throw new Error(`There is no table ${name}.`);
  return table;
}
