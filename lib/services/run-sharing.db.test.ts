import type { ServerResponse } from "node:http";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { useAzureStandIn } from "@/e2e/azure-fixture";
import type { Caller } from "@/lib/access/caller";
import { type Answer, listOf, startStandIn } from "@/lib/sources/kubernetes/testing/stand-in";
import { insertCluster } from "@/lib/store/clusters";
import { database } from "@/lib/store/database";
import { currentLeases } from "@/lib/store/run-queue";
import { findRun, insertRun } from "@/lib/store/runs";
import { queuedRuns, runsReadingAlike } from "@/lib/store/waiting-runs";
import { useTestDatabase } from "@/lib/testing/database";
import { memberOf } from "@/lib/testing/team";
import { sealAzure, sealConnection } from "./credentials";
import { awaitIfQuick, QUICK_RUN_MS } from "./quick-runs";
import { claimTogether, delayOfRead, gather, LONGEST_WAIT_MS } from "./run-gathering";
import { carryOut } from "./run-jobs";
import { takeRuns } from "./run-taking";
import { cancelRun, getRunWithDiagnosis, startRun } from "./runs";

useTestDatabase();

const NODES = "/api/v1/nodes";
const NODE_CASE = { cases: ["node-not-ready"] };
const OTHER_CASE = { cases: ["container-config-missing"] };
const nodesThatAre = (status: string) => {
  const conditions = [{ type: "Ready", status, lastTransitionTime: "2020-01-01T00:00:00Z" }];
  return { ...listOf([]), items: [{ metadata: { name: "worker-1" }, status: { conditions } }] };
};
let member: Caller;

beforeEach(async () => {
  vi.stubEnv("CASEBOOK_RUN_LEASE", "3600");
  member = await memberOf("member", "viewer");
});

async function register(nodes: Answer = nodesThatAre("False")) {
  const standIn = await startStandIn({ [NODES]: nodes });
  const { connection } = standIn;
  const access = { server: connection.server, canWrite: false, cases: [] };
  const kubernetes = { method: "token" as const, credentials: sealConnection(connection, "lab"), access };
  await insertCluster({ id: "lab", name: "lab", kubernetes, testedAt: new Date() });
  return standIn;
}

/** The first list of nodes shows a fault, and is held until `release`. By the next, the fault is mended. */
async function registerHeld() {
  let held: ServerResponse | undefined;
  const standIn = await register((response) => (held ? nodesThatAre("True") : (held = response)));
  return {
    ...standIn,
    reached: () => eventually(() => expect(held).toBeDefined()),
    release: () => held?.end(JSON.stringify(nodesThatAre("False"))),
  };
}

const eventually = (probe: () => unknown) => vi.waitFor(probe, { timeout: 200_000, interval: 20 });
const start = async (request = {}) =>
  (await startRun(member, { source: "cluster", clusterId: "lab" }, request)).id;

async function ended(id: string) {
  await eventually(async () => expect((await findRun(id))?.finishedAt).toBeDefined());
  return getRunWithDiagnosis(member, id);
}

async function withTwoWorkers<T>(work: () => Promise<T>) {
  const handBack = new AbortController();
  const stoppers = await Promise.all([takeRuns(handBack.signal), takeRuns(handBack.signal)]);
  return work().finally(() => {
    handBack.abort();
    return Promise.all(stoppers.map((stop) => stop()));
  });
}

async function carryOutTogether(ids: string[]) {
  const [first, ...others] = await claimTogether(ids);
  await carryOut(first, new AbortController().signal, others);
}

test("twenty runs on several articles cost the requests of one, and each gives what it would alone", async () => {
  const { requests } = await register();
  const asks = [{}, NODE_CASE, OTHER_CASE];
  const alone = [];
  for (const ask of asks.toReversed()) {
    requests.length = 0;
    const id = await start(ask);
    await carryOutTogether([id]);
    alone.unshift((await ended(id)).diagnosis);
  }
  const ofOneFullRun = requests.splice(0).length;

  const ids = [];
  for (let at = 0; at < 20; at++) ids.push(await start(asks[at % 3]));
  const together = await withTwoWorkers(() => Promise.all(ids.map(ended)));

  expect(requests).toHaveLength(ofOneFullRun);
  expect(alone[1]?.results[0].status).toBe("affected");
  together.forEach(({ run, diagnosis }, at) => {
    expect(run).toMatchObject({ state: "done", cases: asks[at % 3].cases });
    expect(diagnosis?.results).toEqual(alone[at % 3]?.results);
    expect(diagnosis?.surroundings).toEqual(alone[at % 3]?.surroundings);
  });
});

test("those who ask during a read never get it, and share the next", async () => {
  const cluster = await registerHeld();
  const early = await start(NODE_CASE);
  const reading = carryOutTogether([early]);
  await cluster.reached();
  const late = [await start(NODE_CASE), await start(NODE_CASE), await start(NODE_CASE)];
  const runs = await withTwoWorkers(async () => {
    cluster.release();
    await reading;
    return Promise.all([early, ...late].map(ended));
  });
  expect(runs.map(({ run }) => run.status)).toEqual(["affected", "clear", "clear", "clear"]);
  expect(cluster.requestsFor(NODES)).toHaveLength(2);
});

test("a read goes on when the run that began it is cancelled", async () => {
  const cluster = await registerHeld();
  const ids = [await start(NODE_CASE), await start(NODE_CASE)];
  const reading = carryOutTogether(ids);
  await cluster.reached();
  await cancelRun(member, ids[0]);
  const [{ leaseEndsAt }] = await currentLeases();
  await eventually(async () => expect((await currentLeases())[0].leaseEndsAt).not.toEqual(leaseEndsAt));
  cluster.release();
  await reading;
  expect(await ended(ids[0])).toMatchObject({ run: { cancelled: true }, diagnosis: undefined });
  expect((await ended(ids[1])).run).toMatchObject({ state: "done", status: "affected" });
});

test("a read stops once all of its runs are cancelled", async () => {
  const cluster = await registerHeld();
  const ids = [await start(NODE_CASE), await start(NODE_CASE)];
  const reading = carryOutTogether(ids);
  await cluster.reached();
  for (const id of ids) await cancelRun(member, id);
  await expect(reading).resolves.toBeUndefined();
});

test("a paste counts in its own run alone, and a run that cannot be judged fails alone", async () => {
  await register(listOf([]));
  const paste = (node: string) => `${node}   NotReady   <none>   41d   v1.31.2`;
  const gone = {
    id: "gone",
    source: "cluster" as const,
    clusterId: "lab",
    cases: ["withdrawn"],
    createdBy: "x",
  };
  const ids = [
    (await insertRun(gone)).id,
    await start({ ...NODE_CASE, paste: "of no use" }),
    await start({ ...NODE_CASE, paste: paste("from-ann") }),
    await start({ ...NODE_CASE, paste: paste("from-bob") }),
    await start(NODE_CASE),
  ];
  await carryOutTogether(ids);
  const [failed, ...runs] = await Promise.all(ids.map(ended));
  expect(failed.run.failure?.id).toBe("catalogue.noSuchCase");
  const traces = runs.map(({ diagnosis }) => [
    ...new Set(JSON.stringify(diagnosis).match(/from-\w+|pasteUnused/g)),
  ]);
  expect(traces).toEqual([["pasteUnused"], ["from-ann"], ["from-bob"], []]);
  expect(runs.map(({ diagnosis }) => diagnosis?.usedPaste)).toEqual([false, true, true, false]);
});

test("runs of other namespaces, or that may see other linked clusters, do not share a read", async () => {
  await register();
  const queue = (id: string, scope = {}) =>
    insertRun({ id, source: "cluster", clusterId: "lab", createdBy: "x", ...scope });
  await queue("plain");
  await queue("narrow", { namespaces: ["shop"] });
  await queue("linked", { drawnFrom: ["local"] });
  await queue("alike", NODE_CASE);
  const [plain] = await queuedRuns("plain");
  expect((await gather(plain, () => false)).sort()).toEqual(["alike", "plain"]);
});

test("a read waits for a lull and for the read before it, but not for ever", () => {
  const run = (state: string, at: number, namespaces: string | null = null) => ({
    state,
    createdAt: new Date(at),
    namespaces,
  });
  expect(delayOfRead([run("queued", 0), run("queued", 100)], 0, 100)).toBe(250);
  expect(delayOfRead([run("queued", 0, "[]")], 0, 0)).toBe(30);
  expect(delayOfRead([run("queued", 0), run("queued", 2000)], 0, 2000)).toBe(0);
  expect(delayOfRead([run("running", 0), run("queued", 0)], 0, 3000)).toBeGreaterThan(0);
  expect(delayOfRead([run("running", 0), run("queued", 0)], 0, LONGEST_WAIT_MS)).toBe(0);
});

test("a run that waits is seen behind any number that are being served", async () => {
  await register();
  const id = await start(NODE_CASE);
  const row = await database().run.findUniqueOrThrow({ where: { id } });
  const served = { ...row, state: "running", attempts: 1, createdAt: new Date(0) };
  await database().run.createMany({
    data: Array.from({ length: 201 }, (_, at) => ({ ...served, id: `served-${at}` })),
  });
  const alike = await runsReadingAlike((await queuedRuns(id))[0]);
  expect(alike.map(({ state }) => state)).toEqual(["running", "queued"]);
});

test("a page waits for a young run in some namespaces, and for no other", async () => {
  await register();
  const [whole, narrow] = [await start(NODE_CASE), await start({ ...NODE_CASE, namespaces: ["shop"] })];
  const stoppedClock = () => 0;
  await awaitIfQuick(member, whole, stoppedClock);
  await awaitIfQuick(member, narrow, () => Date.now() + QUICK_RUN_MS);

  const stateAfter = awaitIfQuick(member, narrow, stoppedClock).then(
    async () => (await findRun(narrow))?.state,
  );
  await carryOutTogether([narrow]);
  expect(await stateAfter).toBe("done");
});

describe("a run of an Azure case", () => {
  const standIn = useAzureStandIn("healthy");

  test("does not wait for another's read of the nodes", async () => {
    const cluster = await registerHeld();
    const azure = JSON.stringify({
      credentials: sealAzure(standIn().target(), "lab"),
      access: { denied: [] },
    });
    await database().cluster.update({ where: { id: "lab" }, data: { azure } });
    const ids = [await start(NODE_CASE), await start({ cases: ["aks-operation-failed"] })];
    const reading = carryOutTogether(ids);
    await cluster.reached();
    const meanwhile = await findRun(ids[1]);
    cluster.release();
    await reading;
    expect(meanwhile?.state).toBe("done");
  });
});
