import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, inject, vi } from "vitest";
import { oncePerProcess } from "@/lib/once-per-process";
import { closeDatabase, database } from "@/lib/store/database";
import { sqliteAdapter } from "@/lib/store/sqlite";
import { migrate } from "@/lib/store/migrate";
import { TABLES } from "@/lib/store/tables";
import { newDatabase } from "./postgres-server";
import type {} from "./postgres-setup";

export const TEST_SECRET = "the secret of the tests on PostgreSQL";

export interface TestDatabase {
  /** The data folder, where a test may keep files of its own. */
  readonly folder: string;
}

/**
 * An empty, migrated database and a data folder for each test, or one for the whole file.
 * It is PostgreSQL in the `postgres` project, which runs every `*.db.test.ts` again, and otherwise SQLite.
 */
export function useTestDatabase(scope: "test" | "file" = "test"): TestDatabase {
  const current = { folder: "", url: "" };
  const point = (): void => {
    vi.stubEnv("DATABASE_URL", current.url);
    vi.stubEnv("CASEBOOK_SECRET", current.url && TEST_SECRET);
    vi.stubEnv("CASEBOOK_DATA_DIR", current.folder);
  };
  (scope === "test" ? beforeEach : beforeAll)(async () => {
    current.folder = mkdtempSync(join(tmpdir(), "casebook-test-"));
    current.url = await ownPostgres();
    point();
    if (current.url) await emptyPostgres();
    else
      writeFileSync(join(current.folder, "casebook.db"), await oncePerProcess("empty SQLite", emptySqlite));
  });
  // A test may undo every stub, these included.
  beforeEach(point);
  (scope === "test" ? afterEach : afterAll)(async () => {
    vi.unstubAllEnvs();
    point();
    if (!current.url) await closeDatabase();
    vi.unstubAllEnvs();
    rmSync(current.folder, { recursive: true });
  });
  return current;
}

/** One copy of the template for each process. Emptying it is quicker than copying it again. */
async function ownPostgres(): Promise<string> {
  const server = inject("postgres");
  if (!server) return "";
  return oncePerProcess(`own database ${server.socket}`, () =>
    newDatabase(server.socket, `TEMPLATE ${server.template}`),
  );
}

async function emptyPostgres(): Promise<void> {
  const tables = [...TABLES.map(({ name }) => `"${name}"`), "graphile_worker._private_jobs"];
  const deletions = tables.map((table) => `DELETE FROM ${table};`).join(" ");
  await database().$executeRawUnsafe(`DO $$ BEGIN SET CONSTRAINTS ALL DEFERRED; ${deletions} END $$`);
}

async function emptySqlite(): Promise<Buffer> {
  const folder = mkdtempSync(join(tmpdir(), "casebook-test-"));
  const file = join(folder, "casebook.db");
  await migrate(file);
  const connection = await sqliteAdapter(file).connect();
  await connection.executeScript("PRAGMA wal_checkpoint(TRUNCATE)");
  await connection.dispose();
  const bytes = readFileSync(file);
  rmSync(folder, { recursive: true });
  return bytes;
}
