import { gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { kinds } from "@/lib/snapshot/kinds";
import { type Need, need } from "@/lib/snapshot/needs";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { ApiClient } from "./api-client";
import { endpointOf } from "./endpoint";
import { listAll } from "./list";
import { MOST_CONNECTIONS } from "./pool";
import type { KindProgress } from "./progress";
import { readCluster, type ReadOptions } from "./read-cluster";
import { type Answer, inTurn, listOf, startStandIn } from "./testing/stand-in";

const PODS = "/api/v1/pods";
const pods = need(kinds.Pod);
const firstPage = listOf(["a"], { next: "page 2" });

function summarise({ reads }: Snapshot) {
  return reads.map(({ namespace, fieldSelector, state, problem, objects }) =>
    [namespace, fieldSelector, state, problem?.id, ...objects.map(({ metadata }) => metadata.name)]
      .filter(Boolean)
      .join(" "),
  );
}

async function read(answers: Record<string, Answer>, needs: Need[] = [pods], options?: ReadOptions) {
  const server = await startStandIn(answers);
  const snapshot = await readCluster(server.connection, needs, options);
  return { ...server, snapshot, reads: summarise(snapshot) };
}

const throttle =
  (seconds: string): Answer =>
  (response) =>
    response.writeHead(429, { "retry-after": seconds }).end();
const gzipped =
  (bytes: Buffer): Answer =>
  (response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(bytes);

describe("a list", () => {
  it("has its next page asked for before this one is parsed, and uses none of it after a fault", async () => {
    const torn: Answer = (response) =>
      response.end('{"kind":"PodList","metadata":{"continue":"2"},"items":[');
    const server = await startStandIn({ [PODS]: inTurn(torn, listOf(["b"])) });
    const client = await ApiClient.open(await endpointOf(server.connection), AbortSignal.timeout(300_000));
    const request = { root: "/api/v1", kind: kinds.Pod, metadataOnly: false };
    const sink = { admit: vi.fn(), onCount: vi.fn() };
    expect(await listAll(client, request, sink)).toMatchObject({ state: "failed", objects: [] });
    await vi.waitFor(() => expect(server.requestsFor(PODS)[1]?.query.continue).toBe("2"), 200_000);
    expect(sink.admit).not.toHaveBeenCalled();
  });

  const packed = gzipSync(JSON.stringify(listOf(["a"])));

  it.each<[string, Answer, string]>([
    ["goes on past an empty page", inTurn(firstPage, listOf([], { next: "3" }), listOf(["b"])), "read a b"],
    ["of metadata may have null for no items", { kind: "PartialObjectMetadataList", items: null }, "read"],
    ["of whole objects may not", { kind: "PodList", items: null }, "failed cluster.notKubernetes"],
    ["is not another kind's", { kind: "ServiceList", items: [] }, "failed cluster.notKubernetes"],
    [
      "is not another group's",
      { kind: "PodList", apiVersion: "acme.test/v1", items: [] },
      "failed cluster.notKubernetes",
    ],
    ["may be packed", gzipped(packed), "read a"],
    ["starts again once it expires", inTurn(firstPage, 410, listOf(["b"])), "read b"],
    [
      "starts again only once",
      inTurn(firstPage, 410, firstPage, 410, listOf(["b"])),
      "cut-short list.expired a",
    ],
    [
      "keeps the first try if the second fails",
      inTurn(firstPage, 410, 500),
      "cut-short cluster.serverError a",
    ],
    ["ends when its token repeats", firstPage, "cut-short list.looping a"],
    [
      "ends when a page repeats under a fresh token",
      inTurn(firstPage, listOf(["a"], { next: "fresh" }), listOf(["b"])),
      "cut-short list.looping a",
    ],
    [
      "ends when fresh tokens lead to nothing",
      inTurn(firstPage, (_, { query }) => listOf([], { next: `${query.continue}.` })),
      "cut-short list.endless a",
    ],
    ["waits when it is throttled", inTurn(throttle("0"), throttle("0"), 429, listOf(["a"])), "read a"],
    ["does not wait for ever", throttle("0"), "failed cluster.throttled"],
    ["does not wait for an hour", inTurn(throttle("3600"), listOf([])), "failed cluster.throttled"],
    ["survives one lost connection", inTurn((response) => response.destroy(), listOf(["a"])), "read a"],
    ["is not retried after a 401", inTurn(401, listOf([])), "failed cluster.unauthorized"],
    ["is cut short by a denial midway", inTurn(firstPage, 403), "cut-short cluster.forbidden a"],
    ["is not empty for being 404", 404, "failed cluster.unexpectedStatus"],
    ["is not a page of HTML", (response) => response.end("<html>"), "failed cluster.notKubernetes"],
    [
      "is not half of its JSON",
      (response) => response.end('{"kind":"List","items":['),
      "failed cluster.notKubernetes",
    ],
    ["is not half of its gzip", gzipped(packed.subarray(0, -4)), "failed cluster.notKubernetes"],
    ["is not a Status", { kind: "Status", items: [] }, "failed cluster.notKubernetes"],
    ["is not whole without items", { kind: "PodList" }, "failed cluster.notKubernetes"],
    [
      "is not whole with a stray entry",
      { kind: "List", items: [{ metadata: { name: "a" } }, 7] },
      "cut-short list.nameless a",
    ],
  ])("%s", async (_, answer, expected) => {
    expect((await read({ [PODS]: answer })).reads).toEqual([expected]);
  });

  it("stops unpacking at the limit", async () => {
    const megabyte = gzipSync(Buffer.alloc(1024 * 1024, " "));
    const { reads } = await read({ [PODS]: gzipped(Buffer.concat(Array(257).fill(megabyte))) });
    expect(reads).toEqual(["failed cluster.tooLarge"]);
  });

  it("is asked for by GET, packed, a page at a time", async () => {
    const { requests, requestsFor } = await read({ [PODS]: inTurn(firstPage, listOf([])) });
    expect(requestsFor(PODS).map(({ query }) => query)).toEqual([
      { limit: "500" },
      { limit: "500", continue: "page 2" },
    ]);
    expect(new Set(requests.map(({ method, headers }) => `${method} ${headers["accept-encoding"]}`))).toEqual(
      new Set(["GET gzip"]),
    );
  });

  it.each<[Need[], boolean]>([
    [[pods, need(kinds.Pod, { fields: ["metadata.finalizers"] })], true],
    [[pods, need(kinds.Pod, { fields: ["status.phase"] })], false],
    [[pods, need(kinds.Event)], false],
  ])("is of metadata alone only where that is enough to judge and to scrub (%#)", async (needs, expected) => {
    const asked = (await read({}, needs)).requestsFor(PODS);
    expect(asked.map(({ headers }) => headers.accept?.includes("PartialObjectMetadataList"))).toEqual([
      expected,
    ]);
  });
});

describe("discovery", () => {
  const drivers = [need(kinds.CSIDriver)];
  const V1 = "/apis/storage.k8s.io/v1";
  const groups = { groups: [{ name: "storage.k8s.io", versions: [{ version: "v1beta1" }] }] };
  const beta = {
    [`${V1}beta1`]: { resources: [{ name: "csidrivers" }] },
    [`${V1}beta1/csidrivers`]: listOf(["a"]),
  };

  it.each<[string, Record<string, Answer>, string]>([
    ["finds another version", { [V1]: 404, "/apis": groups, ...beta }, "read a"],
    [
      "believes the list of groups",
      { [V1]: 404, "/apis": { groups: [{ name: "apps", versions: [] }] } },
      "not-served",
    ],
    [
      "does not believe that there are no groups",
      { [V1]: 404, "/apis": { groups: [] } },
      "failed cluster.notKubernetes",
    ],
    [
      "does not believe that a version is empty",
      { [V1]: { resources: [] }, "/apis": groups },
      "failed cluster.notKubernetes",
    ],
    [
      "does not take another group's answer",
      { [V1]: { groupVersion: "apps/v1", resources: [{ name: "deployments" }] }, "/apis": groups },
      "failed cluster.notKubernetes",
    ],
    ["does not believe a bare 404", { [V1]: 404 }, "failed cluster.unexpectedStatus"],
    [
      "does not take an outage for absence",
      { [V1]: 503, "/apis": { groups: [] } },
      "failed cluster.serverError",
    ],
    ["does not take a denial for absence", { [V1]: 403 }, "failed cluster.forbidden"],
  ])("%s", async (_, answers, expected) => {
    expect((await read(answers, drivers)).reads).toEqual([expected]);
  });

  it("does not believe that a server has no pods", async () => {
    expect((await read({ "/api/v1": { resources: [] } })).reads).toEqual(["failed cluster.notKubernetes"]);
  });

  it("asks once, and only about the groups that are needed", async () => {
    const { requests } = await read({}, [...drivers, need(kinds.VolumeAttachment)]);
    const paths = ["/api/v1", V1, `${V1}/csidrivers`, `${V1}/volumeattachments`, "/version"];
    expect(requests.map(({ path }) => path).sort()).toEqual(paths);
  });
});

describe("the plan", () => {
  const systemPods = need(kinds.Pod, { namespace: "kube-system" });
  const podsIn = (namespace: string) => `/api/v1/namespaces/${namespace}/pods`;

  it("reads the broadest list alone", async () => {
    const warnings = need(kinds.Event, { where: { type: "Warning" } });
    expect((await read({}, [systemPods, pods, pods])).reads).toEqual(["read"]);
    expect((await read({}, [warnings, need(kinds.Event)])).reads).toEqual(["read"]);
    const narrow = await read({}, [warnings]);
    expect(narrow.reads).toEqual(["type=Warning read"]);
    expect(narrow.requestsFor("/api/v1/events")[0]?.query.fieldSelector).toBe("type=Warning");
  });

  it("falls back on a need's namespace, the context's and the token's", async () => {
    const { connection } = await startStandIn({
      [PODS]: 403,
      [podsIn("casebook")]: 403,
      [podsIn("shop")]: listOf(["a"]),
    });
    const tokenIn = (namespace: string) => `x.${btoa(`{"sub":"system:serviceaccount:${namespace}:me"}`)}.x`;
    const both = { ...connection, namespace: "shop", token: tokenIn("casebook") };
    expect(summarise(await readCluster(both, [pods, systemPods]))).toEqual([
      "denied",
      "kube-system read",
      "shop read a",
    ]);
    expect(summarise(await readCluster({ ...connection, token: tokenIn("shop") }, [pods]))).toEqual([
      "denied",
      "shop read a",
    ]);
  });

  it("keeps to its scope, apart from kinds that have no namespace", async () => {
    const answers = { [podsIn("a")]: listOf(["x"]), [podsIn("b")]: 403, "/api/v1/namespaces": 403 };
    const { reads, snapshot } = await read(answers, [pods, systemPods, need(kinds.Node)], {
      namespaces: ["a", "b", "a"],
    });
    expect(reads).toEqual(["a read x", "b denied", "read"]);
    expect(snapshot.namespaces).toEqual(["a", "b"]);
  });

  it.each<[string, Answer, Need[], string[], number]>([
    ["is empty", listOf(["shop"]), [pods], ["shop read"], 0],
    ["is missing", listOf([]), [pods], ["shop failed scope.missing"], 0],
    ["has no ServiceAccount", 403, [need(kinds.ServiceAccount)], ["shop failed scope.unconfirmed"], 0],
    ["cannot be confirmed", 403, [pods], ["shop read"], 1],
  ])("knows a namespace that %s", async (_, answer, needs, expected, notes) => {
    const { reads, snapshot } = await read({ "/api/v1/namespaces": answer }, needs, { namespaces: ["shop"] });
    expect(reads).toEqual(expected);
    expect(snapshot.source.notes ?? []).toHaveLength(notes);
  });

  it("refuses a namespace that could change the path", async () => {
    await expect(read({}, [pods], { namespaces: ["../secrets"] })).rejects.toThrow(/not a namespace name/);
  });

  it("has only so many requests under way", async () => {
    let open = 0;
    let most = 0;
    const slowly: Answer = (response) => {
      most = Math.max(most, ++open);
      setTimeout(() => {
        open--;
        response.end(JSON.stringify(listOf(["a"])));
      }, 20);
    };
    const namespaces = Array.from({ length: 40 }, (_, index) => `n${index}`);
    const { reads } = await read(
      Object.fromEntries(namespaces.map((name) => [podsIn(name), slowly])),
      [pods],
      { namespaces },
    );
    expect(reads).toEqual(namespaces.map((name) => `${name} read a`));
    expect(most).toBeLessThanOrEqual(MOST_CONNECTIONS);
  });
});

describe("a run", () => {
  it("keeps what it read by the deadline", async () => {
    const deadlineMs = 123_456;
    const timers = vi.spyOn(globalThis, "setTimeout");
    const onProgress = ([first, , last]: KindProgress[]) => {
      const ring = timers.mock.calls.find(([, delay]) => delay === deadlineMs)?.[0];
      if (first?.count === 1 && last?.state === "read") ring!();
    };
    const hang = () => undefined;
    const answers = { [PODS]: inTurn(firstPage, hang), "/api/v1/nodes": hang };
    const { reads } = await read(answers, [pods, need(kinds.Node), need(kinds.Job)], {
      deadlineMs,
      onProgress,
    });
    timers.mockRestore();
    expect(reads).toEqual(["cut-short read.deadline a", "cut-short read.deadline", "read"]);
  });

  it("throws the reason when it is cancelled, and hangs up", async () => {
    const cancel = new AbortController();
    const reason = new Error("cancelled");
    let closed: Promise<unknown> | undefined;
    const answer: Answer = (response) => {
      closed = new Promise((resolve) => response.on("close", resolve));
      cancel.abort(reason);
    };
    await expect(read({ [PODS]: answer }, [pods], { signal: cancel.signal })).rejects.toBe(reason);
    await closed;
    await expect(read({}, [pods], { signal: cancel.signal })).rejects.toBe(reason);
  });

  it("reports its progress", async () => {
    const seen: KindProgress[][] = [];
    await read({ [PODS]: inTurn(firstPage, listOf(["b"])) }, [pods], {
      onProgress: (rows) => seen.push(rows),
    });
    expect(seen.flat().map(({ state, count }) => `${state} ${count}`)).toEqual([
      "waiting 0",
      "reading 0",
      "reading 1",
      "reading 2",
      "read 2",
    ]);
  });

  it("describes its source", async () => {
    const { snapshot, connection } = await read({});
    const { server } = connection;
    expect(snapshot.source).toEqual({
      type: "cluster",
      name: new URL(server).host,
      server,
      serverVersion: "v1.30.1",
    });
    expect((await readCluster({ ...connection, context: "prod" }, [])).source.name).toBe("prod");
    expect((await readCluster({ ...connection, context: "prod" }, [], { name: "own" })).source.name).toBe(
      "own",
    );
  });

  it("goes by the server's clock where the two disagree", async () => {
    const date = "Sat, 03 Feb 2001 12:00:00 GMT";
    const { snapshot } = await read({
      [PODS]: (response) => response.writeHead(200, { date }).end(JSON.stringify(listOf([]))),
    });
    expect(snapshot.takenAt).toMatch(/^2001-02-03T12:/);
    expect(snapshot.source.notes).toMatchObject([{ id: "read.clock" }]);
  });

  it.each([200, 502])("does not go by the clock of a load balancer's page (%i)", async (status) => {
    const headers = { date: "Sat, 03 Feb 2001 12:00:00 GMT", "content-type": "text/html" };
    const { snapshot } = await read({
      [PODS]: (response) => response.writeHead(status, headers).end("<html>"),
    });
    expect(snapshot.takenAt).not.toMatch(/^2001/);
  });
});
