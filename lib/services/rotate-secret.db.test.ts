import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, inject, test, vi } from "vitest";
import { seal, unseal } from "@/lib/access/seal";
import { fingerprintOf, keyFor, loadSecret, setSecretAside } from "@/lib/access/secret";
import { database } from "@/lib/store/database";
import { readMigrations } from "@/lib/store/migrations";
import { changeSecret } from "@/lib/store/sealed-values";
import { modelOf, TABLES } from "@/lib/store/tables";
import { useTestDatabase } from "@/lib/testing/database";
import { everyModelsRows, fillEveryModel } from "@/lib/testing/every-model";
import { giveUpLostSecret, rotateSecret } from "./rotate-secret";
import { requireCurrentSecret, verifySecret } from "./secret-check";

const ITS_ENTRY = { action: "database.secret-rotated", actorId: "command" };
const own = useTestDatabase();

const OLD = "the secret of these tests";
/** `hunter2`, under that secret, for `cluster/a`. */
const FIRST_FORMAT = "v1.dzUIFlju7j5hdwSD.eFmQAzyApaZ1s__7KarDHw.UsMRxD1mWw";

const runUnder = (secret: string) => vi.stubEnv("CASEBOOK_SECRET", secret);
const addCluster = (id: string, kubernetes: string) =>
  database().cluster.create({ data: { id, name: id, kubernetes, testedAt: new Date() } });
const credentialsOf = async (id: string) =>
  unseal((await database().cluster.findUniqueOrThrow({ where: { id } })).kubernetes!, `cluster/${id}`);

/** A process remembers former keys, so each test has a new secret of its own. */
let NEW: string;

beforeEach(({ task }) => {
  NEW = `the new secret of ${task.id}`;
  runUnder(OLD);
  vi.stubEnv("CASEBOOK_NEW_SECRET", NEW);
});

test("a sealed value is re-sealed in whichever column it is, and nothing else changes", async () => {
  await verifySecret();
  await fillEveryModel();
  const rows = await everyModelsRows();
  const planted = [];
  const foreignKeys = readMigrations().flatMap(({ sql }) => sql.match(/(?<=FOREIGN KEY \(")\w+/g) ?? []);
  for (const table of TABLES.filter(({ name }) => name !== "SecretCheck")) {
    const where = Object.fromEntries(table.key.map((column) => [column, rows[table.name][1][column]]));
    // Keys, and the columns that point at them, cannot hold one.
    const columns = table.columns.filter(
      ({ name, type }) => type === "String" && ![...table.key, ...foreignKeys].includes(name),
    );
    const data = Object.fromEntries(
      columns.map(({ name }) => [name, JSON.stringify({ sealed: seal(name, table.name) })]),
    );
    await modelOf(database(), table).updateMany({ where, data });
    planted.push(...columns.map(({ name }) => [table.name, name]));
  }
  const masked = ({ SecretCheck, ...rest }) => JSON.stringify(rest).replace(/sealed2\.[\w.-]+/g, "…");
  const before = masked(await everyModelsRows());

  expect(await rotateSecret()).toEqual({ resealed: planted.length, unreadable: 0 });
  expect(await database().auditEntry.deleteMany({ where: ITS_ENTRY })).toEqual({ count: 1 });
  const after = await everyModelsRows();
  const opened = () =>
    planted.map(([table, column]) => unseal(JSON.parse(after[table][1][column]).sealed, table));
  expect(opened().filter(Boolean)).toEqual([]);
  runUnder(NEW);
  expect(opened()).toEqual(planted.map(([, column]) => column));
  expect(masked(after)).toBe(before);
});

test("a value in the first format is re-sealed, and one under some other secret is left and counted", async () => {
  const foreign = seal("x", "cluster/b", keyFor("sealing", "some other secret"));
  await addCluster("a", FIRST_FORMAT);
  await addCluster("b", foreign);
  expect(await rotateSecret()).toEqual({ resealed: 1, unreadable: 1 });
  runUnder(NEW);
  expect(await credentialsOf("a")).toBe("hunter2");
  expect(await database().cluster.count({ where: { kubernetes: foreign } })).toBe(1);
});

test("a server that still has the old secret is told to stop, and what it sealed meanwhile is not lost", async () => {
  await rotateSecret();
  await addCluster("late", seal("hunter2", "cluster/late"));
  await expect(requireCurrentSecret()).rejects.toThrow("changed while this process was running");
  await expect(rotateSecret()).rejects.toThrow("already under");

  runUnder(NEW);
  await verifySecret();
  expect(await credentialsOf("late")).toBe("hunter2");
  vi.stubEnv("CASEBOOK_NEW_SECRET", `${NEW}, and then a third`);
  expect(await rotateSecret()).toEqual({ resealed: 1, unreadable: 0 });
});

test("a rotation that fails midway leaves all under the old secret", async () => {
  await verifySecret();
  for (const id of ["a", "b"]) await addCluster(id, seal("hunter2", `cluster/${id}`));
  const before = await everyModelsRows();
  const rotation = changeSecret(fingerprintOf(OLD), { fingerprint: "new", formerKey: null }, async (cell) => {
    if (cell.firstOwners.includes("cluster/b")) throw new Error("cut off");
    await cell.replace("re-sealed");
  });
  await expect(rotation).rejects.toThrow("cut off");
  expect(await everyModelsRows()).toEqual(before);
});

test.each([true, false])(
  "a wrong secret is refused and changes nothing (started before: %s)",
  async (started) => {
    await addCluster("a", FIRST_FORMAT);
    if (started) await verifySecret();
    const before = await everyModelsRows();
    runUnder("a wrong secret, if a long one");
    await expect(verifySecret()).rejects.toThrow(
      "sealed with another secret than the one in CASEBOOK_SECRET",
    );
    await expect(rotateSecret()).rejects.toThrow("sealed with another secret");
    expect(await everyModelsRows()).toEqual(before);

    await giveUpLostSecret();
    expect(await database().auditEntry.findMany({ where: ITS_ENTRY })).toMatchObject([
      { details: '{"secretLost":true}' },
    ]);
    await verifySecret();
    expect((await everyModelsRows()).Cluster).toEqual(before.Cluster);
  },
);

test("a secret from the environment is not rotated to one that nobody knows", async () => {
  vi.stubEnv("CASEBOOK_NEW_SECRET", "");
  await expect(rotateSecret()).rejects.toThrow("Give the new one in CASEBOOK_NEW_SECRET");
});

describe.skipIf(inject("postgres"))("with the secret in the data folder", () => {
  beforeEach(async () => {
    runUnder("");
    vi.stubEnv("CASEBOOK_NEW_SECRET", "");
    await verifySecret();
    await addCluster("a", seal("hunter2", "cluster/a"));
  });

  /** As a new process would find it: the same database, and a folder that this one has not read. */
  function turnToNewFolder() {
    const folder = join(own.folder, "next");
    mkdirSync(folder);
    vi.stubEnv("DATABASE_URL", `file:${join(own.folder, "casebook.db")}`);
    vi.stubEnv("CASEBOOK_DATA_DIR", folder);
    return join(folder, "secret");
  }

  test("the file gets a new secret, and the old one is kept for earlier backups", async () => {
    const old = loadSecret();
    const { formerFile = "" } = await rotateSecret();
    expect(readFileSync(formerFile, "utf8")).toBe(`${old}\n`);
    expect(statSync(join(own.folder, "secret")).mode & 0o777).toBe(0o600);

    cpSync(join(own.folder, "secret"), turnToNewFolder());
    expect(loadSecret()).not.toBe(old);
    expect(await credentialsOf("a")).toBe("hunter2");
  });

  test("the next start finishes a rotation that was cut off before it replaced the file", async () => {
    const old = loadSecret();
    await rotateSecret();
    const next = loadSecret();
    const file = turnToNewFolder();
    writeFileSync(file, old);
    setSecretAside(next);

    await verifySecret();
    expect(readFileSync(file, "utf8")).toBe(`${next}\n`);
    expect(await credentialsOf("a")).toBe("hunter2");
  });

  test("a missing file is named, and no new secret takes its place", async () => {
    const file = turnToNewFolder();
    await expect(verifySecret()).rejects.toThrow(`there is no ${file}`);
    expect(existsSync(file)).toBe(false);
  });
});
