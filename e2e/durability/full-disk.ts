// The data folder, the temporary folder and the log of errors share one disk, which something else fills.
import assert from "node:assert/strict";
import { closeSync, copyFileSync, openSync, readdirSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { ZipFile } from "yazl";
import type { Received } from "@/lib/sources/kubernetes/testing/stand-in-server";
import { CASE, POD_LIST, podList, withCluster } from "./cluster";
import { Ledger, WRITES } from "./ledger";
import { cpuSecondsOf } from "./processes";
import { checkIntegrity, readAllBack, readBack } from "./read-back";
import { drawn } from "./seeded";
import { type Answer, AS_ADMIN, type Launch, Server, until } from "./server";
import { type SmallDisk, withSmallDisk } from "./small-disk";

const ADMIN = { email: "admin@example.com", password: "a long enough passphrase" };
const MOST_ROOM_LEFT = 200 * 1024;

export interface Filled {
  acknowledged: Ledger["acknowledged"];
  refused: number;
  /** Of a core, for the server and its worker together, while the disk was full and nobody asked anything. */
  idleShare: number;
}

/** Fills the disk and frees it again so many times, under one server and one worker. */
export function fillWhileServing(times: number, seed: number, idleSeconds = 0): Promise<Filled> {
  return withCluster((cluster) =>
    onSmallDisk(async (server, disk, launch) => {
      const ledger = new Ledger(server, cluster, seed);
      const errorsTo = openSync(join(disk.path, "log"), "a");
      await server.start({ ...launch, errorsTo }).finally(() => closeSync(errorsTo));
      const cookie = await createAdmin(server);
      await ledger.begin();
      const pids = server.processes();

      let idleShare = 0;
      for (let time = 0; time < times; time++) {
        const { token } = await server.api<{ token: string }>("POST", "/api/v1/tokens", { name: "unused" });
        const release = await holdRun(ledger);
        disk.fill(drawn(MOST_ROOM_LEFT, seed, time));
        await writeUntilRefused(ledger);
        release();

        await readBack(ledger, { mayWrite: false });
        await server.api("GET", "/api/v1/clusters", undefined, { authorization: `Bearer ${token}` });
        assert.match((await server.ask("GET", "/clusters", undefined, { cookie })).text, /cluster-1\b/);
        await server.api("GET", "/api/health");
        if (time === 0) await tryOtherWrites(server, disk);
        if (time === 0 && idleSeconds > 0) idleShare = await shareOfCore(pids, idleSeconds);

        disk.free();
        for (const write of WRITES) assert.equal(await ledger.write(write), "acknowledged");
        assert.equal((await server.run(ledger.base.clusterId, { cases: [CASE] })).status, "affected");
        await readBack(ledger);
      }
      assert.deepEqual(server.processes(), pids, "The server or its worker did not last.");

      disk.fill();
      await server.kill();
      await server.start(launch);
      await readBack(ledger, { mayWrite: false });
      disk.free();
      await readAllBack(ledger);
      await server.stop();
      // SQLite cannot open it by the path from outside.
      for (const name of readdirSync(disk.path).filter((each) => each.startsWith("casebook.db")))
        copyFileSync(join(disk.path, name), join(server.dataDir, name));
      await checkIntegrity(server.dataDir);
      return { acknowledged: ledger.acknowledged, refused: ledger.refusals.length, idleShare };
    }),
  );
}

/** Starts with more and more room, from none. Each start must say that the disk is full, until one works. Gives how many did not. */
export function startOnFullDisk(step: number): Promise<number> {
  return onSmallDisk(async (server, disk, launch) => {
    let refusals = 0;
    disk.fill();
    while (!(await server.tryToStart(launch))) {
      assert.equal(server.exitCode, 2);
      assert.match(server.output, /is full|no space left/);
      assert.doesNotMatch(server.output, /^\s+at /m);
      disk.fill(++refusals * step);
    }
    disk.free();
    await server.api("POST", "/api/v1/clusters", { name: "first", pushOnly: true });
    return refusals;
  });
}

function onSmallDisk<T>(use: (server: Server, disk: SmallDisk, launch: Launch) => Promise<T>): Promise<T> {
  return Server.lend((server) =>
    withSmallDisk(server.dataDir, (disk) =>
      use(server, disk, { through: disk.enter, env: { TMPDIR: server.dataDir, CASEBOOK_RUN_LEASE: "2" } }),
    ),
  );
}

/** Gives the cookie of their sign-in. */
async function createAdmin(server: Server): Promise<string> {
  const token = await until("the link", () => /setup\?token=(\S+)/.exec(server.output)?.[1]);
  const { headers } = await server.ask("POST", "/api/v1/setup", { token, ...ADMIN }, {});
  return headers.getSetCookie()[0]?.split(";")[0] ?? "";
}

/** Starts a run that waits for its pods until the function that this gives is called. */
async function holdRun(ledger: Ledger): Promise<() => void> {
  const waiting: (() => void)[] = [];
  ledger.cluster.answers[POD_LIST] = (response: ServerResponse, { query }: Received) =>
    // A test of the connection asks for one pod.
    query.limit === "1" ? podList() : void waiting.push(() => response.end(JSON.stringify(podList())));
  await ledger.write("run");
  await until("the run to ask for pods", () => waiting.length);
  return () => {
    ledger.cluster.answers[POD_LIST] = podList();
    for (const answer of waiting) answer();
  };
}

/** A small write may still fit where a large one did not, so each kind goes on until it is refused. */
async function writeUntilRefused(ledger: Ledger): Promise<void> {
  await Promise.all(
    WRITES.map(async (write) => {
      let fate = await ledger.write(write);
      while (fate === "acknowledged") fate = await ledger.write(write);
      assert.equal(fate, "refused");
    }),
  );
  ledger.refusals.forEach(assertNoRoom);
}

async function tryOtherWrites(server: Server, disk: SmallDisk): Promise<void> {
  disk.fill();
  const signIn = await server.ask("POST", "/api/v1/session", ADMIN, {});
  if (signIn.status !== 204) assertNoRoom(signIn);

  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(JSON.stringify(podList())), "pods.json");
  zip.end();
  const body = await buffer(zip.outputStream);
  const upload = await fetch(`${server.url}/api/v1/dumps`, { method: "POST", headers: AS_ADMIN, body });
  assertNoRoom({ status: upload.status, headers: upload.headers, text: await upload.text() });
}

function assertNoRoom({ status, headers, text }: Omit<Answer<unknown>, "body">): void {
  assert.deepEqual([status, headers.get("content-type")], [507, "application/problem+json"], text);
  assert.match(text, /disk .*is full/);
}

async function shareOfCore(pids: readonly number[], seconds: number): Promise<number> {
  const used = (): number => pids.reduce((sum, pid) => sum + cpuSecondsOf(pid), 0);
  const before = used();
  await sleep(seconds * 1000);
  return (used() - before) / seconds;
}
