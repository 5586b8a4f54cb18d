import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { migrate } from "./migrate";
import { noRoomIn } from "./no-room";
import { sqliteAdapter } from "./sqlite";

let folder: string;

async function connect() {
  const connection = await sqliteAdapter(join(folder, "test.db"), 0).connect();
  onTestFinished(() => connection.dispose());
  return connection;
}

const ask = async (where: Pick<Awaited<ReturnType<typeof connect>>, "queryRaw">, sql: string) =>
  (await where.queryRaw({ sql, args: [], argTypes: [] })).rows.flat();

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), "casebook-sqlite-"));
  await (await connect()).executeScript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text TEXT)");
});

afterEach(() => rmSync(folder, { recursive: true }));

test.each(["", "RETURNING text"])(
  "a write after one that met a lock is committed (%j)",
  async (returning) => {
    const [holder, waiter] = [await connect(), await connect()];
    const holding = await holder.startTransaction();
    await ask(holding, "INSERT INTO notes VALUES ('first')");
    await expect(ask(waiter, `INSERT INTO notes VALUES ('refused') ${returning}`)).rejects.toThrow();
    await holding.commit();

    await ask(waiter, `INSERT INTO notes VALUES ('acknowledged') ${returning}`);
    await ask(holder, "INSERT INTO notes VALUES ('last')");
    expect(await ask(holder, "SELECT text FROM notes")).toEqual(["first", "acknowledged", "last"]);
    expect([await ask(waiter, "PRAGMA synchronous"), await ask(waiter, "PRAGMA fullfsync")]).toEqual([
      [2],
      [1],
    ]);
  },
);

test("a transaction that runs out of room stores nothing, however it goes on", async () => {
  const connection = await connect();
  await ask(connection, "PRAGMA max_page_count = 4");
  const failing = await connection.startTransaction();
  await ask(failing, "INSERT INTO notes VALUES ('before')");
  const error = await ask(failing, "INSERT INTO notes VALUES (zeroblob(100000))").catch(noRoomIn);
  expect(error).toMatchObject({ kind: "no-room", detail: { id: "disk.full" } });
  await expect(ask(failing, "INSERT INTO notes VALUES ('after')")).rejects.toThrow();
  await expect(failing.commit()).rejects.toThrow();

  const next = await connection.startTransaction();
  await ask(next, "INSERT INTO notes VALUES ('next')");
  await failing.rollback();
  await next.commit();
  expect(await ask(await connect(), "SELECT text FROM notes")).toEqual(["next"]);
});

test.runIf(process.platform === "linux")("transactions leave no files open", async () => {
  const connection = await connect();
  const before = readdirSync("/proc/self/fd").length;
  for (let count = 0; count < 100; count++) {
    const transaction = await connection.startTransaction();
    await ask(transaction, "SELECT text FROM notes");
    await transaction.commit();
  }
  expect(readdirSync("/proc/self/fd").length).toBeLessThan(before + 10);
});

test("a database that was left with a rollback journal is migrated", async () => {
  const connection = await sqliteAdapter(join(folder, "cut.db")).connect();
  await connection.executeScript("PRAGMA cache_size = 1");
  const transaction = await connection.startTransaction();
  await ask(transaction, "CREATE TABLE spilled AS SELECT zeroblob(1000000)");
  for (const end of ["", "-journal"])
    copyFileSync(join(folder, `cut.db${end}`), join(folder, `left.db${end}`));
  await transaction.rollback();
  await connection.dispose();
  expect((await migrate(join(folder, "left.db"))).migrations).not.toEqual([]);
});
