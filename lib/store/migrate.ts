import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { defineMessages, type Term, term } from "@/lib/i18n/message";
import { isProblem, Problem } from "@/lib/i18n/problem";
import { APPLIED, HISTORY, type Migration, pendingOf, readMigrations, recordOf } from "./migrations";
import { noRoomIn } from "./no-room";
import { sqliteAdapter } from "./sqlite";

const say = defineMessages("migrate", {
  unopenable: {
    en: "The database {file} cannot be opened ({cause}). Nothing was changed.",
    "zh-Hans": "无法打开数据库 {file}（{cause}）。未做任何改动。",
  },
  noRoom: {
    en: "The database {file} cannot be opened, because its disk is full. Make room there, and start again; nothing was lost.",
    "zh-Hans": "磁盘已满，无法打开数据库 {file}。请腾出空间后重新启动；数据没有丢失。",
  },
  uncopied: {
    en: "The database needs a migration, but could not be copied to {copy} first ({cause}). Nothing was changed.",
    "zh-Hans": "数据库需要迁移，但无法先将它复制到 {copy}（{cause}）。未做任何改动。",
  },
});

type Connection = Awaited<ReturnType<PrismaLibSql["connect"]>>;

export interface Migrated {
  migrations: string[];
  /** Where the database was copied to beforehand. */
  copy?: string;
}

/** Applies each pending migration to an SQLite file, whole or not at all. */
export async function migrate(file: string, folder?: string): Promise<Migrated> {
  // A first start that was killed may have left this journal, which only a writer can roll back.
  if (existsSync(`${file}-journal`)) await (await open(file)).dispose();
  const applied = await appliedToFile(file);
  const pending = pendingOf(readMigrations(folder), applied, file);
  const connection = await open(file);
  try {
    const copy =
      applied.length > 0 && pending[0] ? await copyBefore(connection, file, pending[0]) : undefined;
    for (const migration of pending) await apply(connection, migration);
    return { migrations: pending.map(({ name }) => name), copy };
  } catch (error) {
    throw !isProblem(error) && noRoomIn(error) ? unopenable(file, error) : error;
  } finally {
    await connection.dispose();
  }
}

/** The file is opened read-only: even closing it otherwise would fold its journal in. */
export async function appliedToFile(file: string): Promise<string[]> {
  if (!existsSync(file)) return [];
  const connection = await new PrismaLibSql({ url: ":memory:" }).connect();
  try {
    await connection.executeScript(
      `PRAGMA busy_timeout = 10000; ATTACH ${quoted(`${pathToFileURL(file).href}?mode=ro`)} AS stored`,
    );
    const tables = await firstColumn(connection, "SELECT name FROM stored.sqlite_master");
    const applied = tables.includes("_prisma_migrations") ? await firstColumn(connection, APPLIED) : [];
    await connection.executeScript("DETACH stored");
    return applied;
  } catch (error) {
    throw unopenable(file, error);
  } finally {
    await connection.dispose();
  }
}

async function open(file: string): Promise<Connection> {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
    const connection = await sqliteAdapter(file).connect();
    // Keys are off: rebuilding a table would otherwise cascade into the rows that point at it.
    await connection.executeScript(`PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; ${HISTORY};`);
    return connection;
  } catch (error) {
    throw unopenable(file, error);
  }
}

/** Gives the copy's file. */
async function copyBefore(connection: Connection, file: string, migration: Migration): Promise<string> {
  const copy = `${file}.before-${migration.name}`;
  const unfinished = `${copy}.${process.pid}.part`;
  try {
    const descriptor = openSync(unfinished, "w", 0o600);
    try {
      await connection.executeScript(`VACUUM INTO ${quoted(unfinished)}`);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    // Whoever has applied it meanwhile made a copy first, and this one may be too late.
    if (!(await isApplied(connection, migration))) renameSync(unfinished, copy);
    return copy;
  } catch (error) {
    throw new Problem("invalid", say.uncopied({ copy, cause: causeOf(error) }), { cause: error });
  } finally {
    rmSync(unfinished, { force: true });
  }
}

async function apply(connection: Connection, migration: Migration): Promise<void> {
  try {
    await connection.executeScript(`BEGIN IMMEDIATE;\n${migration.sql}\n;${recordOf(migration)}; COMMIT;`);
  } catch (error) {
    // A worker that started beside the server may have got there first.
    if (!(await isApplied(connection, migration))) throw error;
  }
}

async function isApplied(connection: Connection, { name }: Migration): Promise<boolean> {
  return (await firstColumn(connection, APPLIED)).includes(name);
}

async function firstColumn(connection: Connection, sql: string): Promise<string[]> {
  const { rows } = await connection.queryRaw({ sql, args: [], argTypes: [] });
  return rows.map(([value]) => String(value));
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

function unopenable(file: string, error: unknown): Problem {
  if (noRoomIn(error)) return new Problem("no-room", say.noRoom({ file }), { cause: error });
  return new Problem("invalid", say.unopenable({ file, cause: causeOf(error) }), { cause: error });
}

function causeOf(error: unknown): Term {
  return term(error instanceof Error ? error.message : String(error));
}
