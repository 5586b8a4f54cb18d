import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { closeDatabase, database } from "./database";
import { sqliteAdapter } from "./sqlite";
import { migrate } from "./migrate";
import { readMigrations } from "./migrations";

let folder: string;
let file: string;
let migrations: string;

function addMigration(name: string, sql: string) {
  mkdirSync(join(migrations, name), { recursive: true });
  writeFileSync(join(migrations, name, "migration.sql"), sql);
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "casebook 数据 #%-"));
  file = join(folder, "casebook.db");
  migrations = join(folder, "migrations");
  cpSync("prisma/migrations", migrations, { recursive: true });
  vi.stubEnv("DATABASE_URL", "");
  vi.stubEnv("CASEBOOK_DATA_DIR", folder);
});

afterEach(async () => {
  await closeDatabase();
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

async function namesIn(path: string) {
  const connection = await sqliteAdapter(path).connect();
  const query = { sql: "SELECT name FROM sqlite_master", args: [], argTypes: [] };
  return (await connection.queryRaw(query).finally(() => connection.dispose())).rows.flat();
}

test("migrations are applied once, and a new database is not copied", async () => {
  expect(await migrate(file)).toEqual({ migrations: readMigrations().map(({ name }) => name) });
  expect(await migrate(file)).toEqual({ migrations: [] });
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("a migration that fails leaves nothing of itself, and can be tried again", async () => {
  addMigration("99990101000000_half", "CREATE TABLE half (id TEXT); NOT SQL;");
  await expect(migrate(file, migrations)).rejects.toThrow("syntax error");
  addMigration("99990101000000_half", "CREATE TABLE half (id TEXT);");
  expect((await migrate(file, migrations)).migrations).toEqual(["99990101000000_half"]);
});

test("the database is copied before a migration, with what is still in its journal", async () => {
  await migrate(file);
  await database().cluster.create({ data: { id: "prod", name: "in the journal", testedAt: new Date() } });
  addMigration("99990101000000_later", "CREATE TABLE later (id TEXT);");
  const { copy = "" } = await migrate(file, migrations);

  expect(copy).toBe(`${file}.before-99990101000000_later`);
  expect(statSync(copy).mode & 0o777).toBe(0o600);
  expect(readFileSync(copy, "latin1")).toContain("in the journal");
  expect(await namesIn(copy)).not.toContain("later");
  expect(await namesIn(file)).toContain("later");
});

test("of two starts at once, the later does not replace the copy with one that is migrated", async () => {
  await migrate(file);
  addMigration("99990101000000_later", "CREATE TABLE later (id TEXT);");
  const connect = PrismaLibSql.prototype.connect;
  // The second connection is opened once it has seen what is pending. The other start does all its work just then.
  const spy = vi
    .spyOn(PrismaLibSql.prototype, "connect")
    .mockImplementationOnce(connect)
    .mockImplementationOnce(async function (this: PrismaLibSql) {
      spy.mockRestore();
      await migrate(file, migrations);
      return this.connect();
    });
  await migrate(file, migrations);
  expect(await namesIn(`${file}.before-99990101000000_later`)).not.toContain("later");
});

test("a database that cannot be copied is not migrated", async () => {
  await migrate(file);
  addMigration("99990101000000_later", "CREATE TABLE later (id TEXT);");
  mkdirSync(`${file}.before-99990101000000_later`);
  await expect(migrate(file, migrations)).rejects.toThrow("could not be copied");
  expect(await namesIn(file)).not.toContain("later");
});

test("a database from a newer version is refused, and it and its journal stay the same byte for byte", async () => {
  addMigration("99990101000000_newer", "CREATE TABLE newer (id TEXT);");
  await migrate(file, migrations);
  await database().cluster.create({ data: { id: "prod", name: "prod", testedAt: new Date() } });
  // As a crash would leave them, and open to no other connection.
  const crashed = join(folder, "crashed.db");
  for (const suffix of ["", "-wal"]) cpSync(file + suffix, crashed + suffix);
  const bytes = () => ["", "-wal"].map((suffix) => readFileSync(crashed + suffix, "base64"));
  const before = bytes();

  await expect(migrate(crashed)).rejects.toThrow(/newer Casebook.*99990101000000_newer/);
  expect(before[1]).not.toBe("");
  expect(bytes()).toEqual(before);
});

test("a file that is no database is named, and left as it is", async () => {
  const text = "This is a note, and not a database.\n".repeat(50);
  writeFileSync(file, text);
  await expect(migrate(file)).rejects.toThrow(`The database ${file} cannot be opened`);
  expect(readFileSync(file, "utf8")).toBe(text);
});
