import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { PrismaClient } from "@/generated/prisma/client";
import { loadSecret } from "@/lib/access/secret";
import { readSettings } from "@/lib/settings";
import { readWholeDatabase } from "@/lib/store/backup";
import { closeDatabase, database } from "@/lib/store/database";
import { sqliteAdapter } from "@/lib/store/sqlite";
import { useTestDatabase } from "@/lib/testing/database";
import { everyModelsRows, fillEveryModel } from "@/lib/testing/every-model";
import { issueOneTimeLink } from "./accounts";
import { backUp, restore } from "./backup";
import { verifySecret } from "./secret-check";

const own = useTestDatabase();

beforeEach(verifySecret);

const addCluster = (id: string, client = database()) =>
  client.cluster.create({ data: { id, name: id, testedAt: new Date() } });
const restoreFrom = (bytes: Buffer, options = {}) => restore(Readable.from([bytes]), "a.gz", options);
const edited = (bytes: Buffer, edit: (text: string) => string) => gzipSync(edit(String(gunzipSync(bytes))));

async function backup() {
  const output = new PassThrough();
  return (await Promise.all([buffer(output), backUp(output)]))[0];
}

/** Takes out the one entry that a restore must have left in the audit log. */
async function rowsBesideItsEntry() {
  const where = { action: "database.restored", actorId: "command", actorName: "casebook restore" };
  expect(await database().auditEntry.deleteMany({ where })).toEqual({ count: 1 });
  return everyModelsRows();
}

/** Turns to a data folder that does not exist yet, and gives the way back. */
function turnToNewSqlite(secret: string) {
  const { DATABASE_URL, CASEBOOK_SECRET, CASEBOOK_DATA_DIR } = process.env;
  const point = (env: object) => Object.entries(env).forEach(([name, value]) => vi.stubEnv(name, value));
  point({ DATABASE_URL: "", CASEBOOK_SECRET: secret, CASEBOOK_DATA_DIR: join(own.folder, "new") });
  return async () => {
    await closeDatabase();
    point({ DATABASE_URL, CASEBOOK_SECRET, CASEBOOK_DATA_DIR });
  };
}

test("rows of every model go whole into a new SQLite database, and from there back into this one", async () => {
  await fillEveryModel();
  const [before, first] = [await everyModelsRows(), await backup()];
  expect(Object.keys(before).filter((model) => before[model].length === 0)).toEqual([]);

  const turnBack = turnToNewSqlite(loadSecret());
  expect((await restoreFrom(first)).rows).toBe(Object.values(before).flat().length);
  expect(await rowsBesideItsEntry()).toEqual(before);
  const second = await backup();
  await turnBack();

  await database().user.deleteMany();
  await addCluster("added since");
  await restoreFrom(second, { force: true });
  expect(await rowsBesideItsEntry()).toEqual(before);
});

test("it shows one moment, while others write", async () => {
  const { postgres, databaseFile } = readSettings();
  const other = postgres ? database() : new PrismaClient({ adapter: sqliteAdapter(databaseFile) });
  if (!postgres) onTestFinished(() => other.$disconnect());
  await addCluster("before");
  const seen = await readWholeDatabase(async (entries) => {
    await addCluster("meanwhile", other);
    const names = [];
    for await (const { table, row } of entries) if (table === "Cluster") names.push(row.name);
    return names;
  });
  expect([seen, await database().cluster.count()]).toEqual([["before"], 2]);
});

test("a database that was only started counts as empty, and one with data is refused", async () => {
  await addCluster("prod");
  const bytes = await backup();
  await database().cluster.deleteMany();
  await issueOneTimeLink();
  await restoreFrom(bytes);
  await addCluster("added since");
  await expect(restoreFrom(bytes)).rejects.toThrow("already holds data");
  expect(await database().cluster.count()).toBe(2);
});

test("a file that is torn, foreign or newer is refused, and even with force nothing changes", async () => {
  await addCluster("prod");
  await database().run.create({ data: { id: "r", source: "cluster", clusterId: "prod", createdBy: "x" } });
  const bytes = await backup();
  await addCluster("added since");
  const before = await everyModelsRows();

  const without = (line: RegExp) => edited(bytes, (text) => text.replace(line, ""));
  const changed = (from: string, to: string) => edited(bytes, (text) => text.replace(from, to));
  const cases: [Buffer, string][] = [
    [bytes.subarray(0, 20), "cut short"],
    [bytes.subarray(0, -30), "cut short"],
    [bytes.subarray(0, -1), "cut short"],
    [Buffer.concat([bytes.subarray(0, -8), Buffer.alloc(8)]), "damaged"],
    [without(/^\{"end".*\n/m), "cut short"],
    [without(/^\{"table":"Run".*\n/m), "cut short"],
    [Buffer.from("SQLite format 3\0"), "not a Casebook backup"],
    [gzipSync("a note\n"), "not a Casebook backup"],
    [changed('"version":1', '"version":2'), "format 2, from a newer Casebook"],
    [
      changed('"migrations":[', '"migrations":["9999_next",'),
      "newer Casebook (it has the migration 9999_next",
    ],
    [changed('"clusterId":"prod"', '"clusterId":"gone"'), "did not take the rows"],
    [changed('"name":"prod"', '"name":null'), "did not take the rows"],
  ];
  for (const [file, message] of cases)
    await expect(restoreFrom(file, { force: true })).rejects.toThrow(message);
  expect(await everyModelsRows()).toEqual(before);
  await addCluster("still writable");
});

test("a backup from before a column was added gives it its default", async () => {
  await database().run.create({ data: { id: "r", source: "paste", createdBy: "x", attempts: 2 } });
  await restoreFrom(
    edited(await backup(), (text) => text.replace('"attempts":2,', "")),
    { force: true },
  );
  expect(await database().run.findMany()).toMatchObject([{ id: "r", attempts: 0 }]);
});

test.each([
  ["quite another secret", "sealed with another secret"],
  ["", "does not hold the secret"],
])(
  "under the secret %j it is refused before anything is made, unless that is lost",
  async (secret, message) => {
    await addCluster("prod");
    const bytes = await backup();
    const turnBack = turnToNewSqlite(secret);
    await expect(restoreFrom(bytes)).rejects.toThrow(message);
    expect(readdirSync(own.folder)).not.toContain("new");

    await restoreFrom(bytes, { secretLost: true });
    await verifySecret();
    expect(await database().cluster.count()).toBe(1);
    await turnBack();
  },
);
