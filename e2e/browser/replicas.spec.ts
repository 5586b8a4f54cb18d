// Real replicas on a real PostgreSQL. The cluster is a stand-in, since it must hold its answer for as long as it is told.
import { once } from "node:events";
import { stat } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import pg from "pg";
import { authority, listOf, standInServer, TOKEN } from "@/lib/sources/kubernetes/testing/stand-in-server";
import { newDatabase, type PostgresServer, startPostgres } from "@/lib/testing/postgres-server";
import { Casebook } from "./support/casebook";

test.describe.configure({ mode: "serial" });

const SCOPE = { cases: ["node-not-ready"] };
const NEW_SECRET = "the secret that they are all given later";
const ERROR = "ledger-sync: quorum journal checksum drifted beyond tolerance";

let postgres: PostgresServer;
let env: Record<string, string>;
let first: Casebook;
let second: Casebook;
let runs: string;
let slug: string;
let held: ServerResponse[] | undefined;

const cluster = standInServer({
  "/api/v1/nodes": (response) => (held ? void held.push(response) : listOf([])),
});

function release() {
  for (const response of held ?? []) response.end(JSON.stringify(listOf([])));
  held = undefined;
}

/** Gives the path of the new cluster's runs. */
async function register(name: string) {
  const server = `https://127.0.0.1:${(cluster.server.address() as AddressInfo).port}`;
  const given = { name, server, ca: authority.cert, token: TOKEN };
  const { body } = await first.api("POST", "/api/v1/clusters", given);
  return `/api/v1/clusters/${body.id}/runs`;
}

const queue = async (at: Casebook, path = runs) =>
  (await at.api<{ id: string }>("POST", path, SCOPE)).body.id;
const ended = (at: Casebook, id: string) => at.runWhen(id, ({ finishedAt }) => finishedAt !== null);
const bestMatch = async (at: Casebook) =>
  (await at.api<{ matches: { case: string }[] }>("POST", "/api/v1/search", { query: ERROR })).body.matches[0]
    ?.case;

async function mostAttempts() {
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  return (await client.query('SELECT max(attempts) FROM "Run"').finally(() => client.end())).rows[0].max;
}

test.beforeAll(async () => {
  postgres = await startPostgres();
  env = {
    DATABASE_URL: await newDatabase(postgres.socket),
    CASEBOOK_SECRET: "the secret that every replica shares",
    CASEBOOK_RUN_LEASE: "5",
    // Nothing can be made under a file.
    CASEBOOK_DATA_DIR: join(import.meta.filename, "data"),
  };
  await once(cluster.server.listen(0, "127.0.0.1"), "listening");
  [first, second] = await Promise.all([Casebook.start(env), Casebook.start(env)]);
});

test.afterAll(async () => {
  await Promise.all([first?.dispose(), second?.dispose()]);
  cluster.server.close().closeAllConnections();
  await postgres?.dispose();
});

test("of two replicas that start together one migrates, and neither needs a data folder", async () => {
  expect((first.output + second.output).match(/Database (migrated|up to date)/g)?.sort()).toEqual([
    "Database migrated",
    "Database up to date",
  ]);
  runs = await register("prod");
  expect(await second.run(runs, SCOPE)).toMatchObject({ state: "done" });
});

test("search on one sees a write-up that was published on the other", async () => {
  const before = await bestMatch(second);
  const text = `# The ledger's journal drifts\n\n## Symptom\n\n\`\`\`\nERROR ${ERROR}\n\`\`\`\n\n## Fix\n\nReplay the journal.\n`;
  slug = (await first.api<{ slug: string }>("POST", "/api/v1/write-ups", { text, publish: true })).body.slug;
  expect(before).not.toBe(slug);
  expect(await bestMatch(second)).toBe(slug);
});

test("when one is killed in the middle of its runs, the other finishes them all", async () => {
  // A replica makes four reads at most, so of five clusters each has some.
  const paths = [runs, ...(await Promise.all(["a", "b", "c", "d"].map(register)))];
  held = [];
  const ids = await Promise.all(paths.map((path) => queue(first, path)));
  await expect.poll(() => held?.length, { timeout: 180_000 }).toBeGreaterThanOrEqual(ids.length);
  await first.stop("SIGKILL");
  release();

  for (const id of ids) expect(await ended(second, id)).toMatchObject({ state: "done", error: null });
  expect(await mostAttempts()).toBeGreaterThan(1);
});

test("a replica outlives a restart of the database, and so does the run that it had in hand", async () => {
  held = [];
  const id = await queue(second);
  await expect.poll(() => held?.length, { timeout: 180_000 }).toBeGreaterThan(0);
  await postgres.stop();
  release();
  expect((await second.api("GET", "/api/health/live")).status).toBe(200);
  expect(await second.api("GET", "/api/health")).toMatchObject({
    status: 503,
    body: { code: "postgres.outage" },
  });
  await expect.poll(() => second.output, { timeout: 180_000 }).toContain("Failed task");

  await postgres.start();
  expect(await ended(second, id)).toMatchObject({ state: "done" });
  expect(second.output).not.toContain("is being started again");
});

test("a server that is told to stop hands its run back, and a worker alone finishes it", async () => {
  held = [];
  const id = await queue(second);
  await expect.poll(() => held?.length, { timeout: 180_000 }).toBeGreaterThan(0);
  await second.stop();
  release();

  await second.launch({ ...env, CASEBOOK_WORKER: "false" });
  expect((await second.api("GET", `/api/v1/runs/${id}`)).body).toMatchObject({ state: "queued" });
  await first.launchWorker(env);
  expect(await ended(second, id)).toMatchObject({ state: "done" });
});

test("rotating the secret stops those that have the old one, and a backup then moves all to SQLite", async () => {
  const printed = await first.commandWith({ ...env, CASEBOOK_NEW_SECRET: NEW_SECRET }, "rotate-secret");
  expect(printed).toContain("Re-sealed 5 ");
  await expect.poll(() => [first.pid, second.pid]).toEqual([0, 0]);
  expect(second.output).toContain("The secret was changed");
  await expect(first.launchWorker(env)).rejects.toThrow("sealed with another secret");

  const [file, secret] = [join(first.dataDir, "backup.jsonl.gz"), { CASEBOOK_SECRET: NEW_SECRET }];
  await first.commandWith({ ...env, ...secret }, "backup", file);
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  await second.commandWith(secret, "restore", file);
  await second.launch(secret);
  expect(await second.run(runs, SCOPE)).toMatchObject({ state: "done" });
  expect(await bestMatch(second)).toBe(slug);
  expect(printed + first.output + second.output).not.toMatch(/planted|the secret that/);
});
