// What is read beside the lists and the logs.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { writeRecording } from "@/e2e/lab/write-recording";
import { caseForProblem } from "@/lib/report/problem-case";
import { faultKindOf, ServerConnection } from "@/lib/snapshot/connection";
import { kinds } from "@/lib/snapshot/kinds";
import { connectionNeed, need, needCustomResources, needMetrics } from "@/lib/snapshot/needs";
import { validitiesIn } from "@/lib/snapshot/validity";
import { readFolders } from "../dumps/read-folders";
import { explainFault } from "./faults";
import type { KindProgress } from "./progress";
import { readCluster } from "./read-cluster";
import { CUSTOM_LIMITS } from "./read-custom";
import { METRICS_LIMITS } from "./read-metrics";
import { issue } from "./testing/certificates";
import { closedPort, startProxy } from "./testing/loopback";
import { type Answer, authority, inTurn, listOf, startStandIn } from "./testing/stand-in";

const ISSUED = { notBefore: "2020-01-01T00:00:00Z", notAfter: expect.stringMatching(/^20\d\d-.*Z$/) };
const PASSWORD = "planted-lighthouse";

const metrics = needMetrics({ etcd_size: ["cluster"], etcd_errors: [] });
const page =
  (...lines: string[]): Answer =>
  (response) =>
    response.end(["# TYPE apiserver_request_total counter", ...lines, ""].join("\n"));

const custom = needCustomResources({ except: /^tokens\./ });
const DATABASES = "/apis/acme.test/v2/databases";
const database = (name: string, conditions: unknown) => ({
  apiVersion: "acme.test/v2",
  kind: "Database",
  metadata: { name, namespace: "shop", annotations: { note: PASSWORD } },
  spec: { password: PASSWORD },
  status: { login: PASSWORD, conditions },
});
const failing = database("a", [
  { type: "Ready", status: false, message: `password=${PASSWORD}`, more: PASSWORD },
]);
const operator: Record<string, Answer> = {
  "/apis/apiextensions.k8s.io/v1/customresourcedefinitions": listOf(
    ["databases", "queues", "tokens", "retired"].map((plural) => `${plural}.acme.test`),
  ),
  "/apis": { groups: [{ name: "acme.test", versions: [{ version: "v2" }] }] },
  "/apis/acme.test/v2": {
    resources: ["databases", "queues", "tokens"].map((name) => ({ name, namespaced: true })),
  },
  [DATABASES]: { kind: "DatabaseList", items: [failing, database("b", { not: "a list" })] },
  "/apis/acme.test/v2/queues": 403,
};

async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), "casebook-extras-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

describe("the connection", () => {
  it("gives the dates of its certificates, through a proxy and unverified too", async () => {
    const { connection } = await startStandIn();
    const { cert: clientCertificate, key: clientKey } = issue("client", { issuer: authority });
    const { url: proxy } = await startProxy(connection.server);
    const shake = async (more: object) =>
      (await readCluster({ ...connection, ...more }, [connectionNeed])).handshake;
    const usual = { at: expect.any(String), server: ISSUED, authorities: [ISSUED] };
    expect(await shake({ clientCertificate, clientKey })).toEqual({ ...usual, client: ISSUED });
    expect(await shake({ proxy })).toEqual(usual);
    expect(await shake({ insecureSkipTlsVerify: true })).toEqual({ ...usual, authorities: undefined });
  });

  it("says why it failed, and which article explains that", async () => {
    const host = `127.0.0.1:${await closedPort()}`;
    const snapshot = await readCluster({ type: "direct", server: `https://${host}` }, [
      connectionNeed,
      metrics,
    ]);
    expect(new ServerConnection(snapshot)).toMatchObject({ host, fault: "refused", handshake: undefined });
    expect(caseForProblem(snapshot.source.problem)).toBe("apiserver-unreachable");
    expect(snapshot.metrics?.state).toBe("failed");
  });

  it("has a kind for every fault that can keep it from being made", () => {
    const unplaced = Object.values(explainFault).filter((make) => !faultKindOf(make()));
    expect(unplaced).toEqual([explainFault.tooLarge]);
  });
});

it("keeps a CA bundle's dates, and nothing else of it", async () => {
  const old = issue("old", { expired: true });
  const bundles = [btoa(old.cert + old.key + authority.cert), btoa(PASSWORD), ""];
  const webhooks = bundles.map((caBundle) => ({ clientConfig: { caBundle } }));
  const { connection } = await startStandIn({
    "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations": {
      kind: "List",
      items: [{ metadata: { name: "policy" }, webhooks }],
    },
  });
  const { reads } = await readCluster(connection, [
    need(kinds.ValidatingWebhookConfiguration, { fields: ["webhooks"] }),
  ]);
  const kept = (reads[0]?.objects[0] as unknown as { webhooks: typeof webhooks }).webhooks;
  const [dates, ...others] = kept.map(({ clientConfig }) => clientConfig.caBundle);
  expect(dates?.length).toBeLessThan(100);
  expect(validitiesIn(dates)).toEqual([{ ...ISSUED, notAfter: "2020-01-02T00:00:00Z" }, ISSUED]);
  expect(others).toEqual(["no certificate", ""]);
});

describe("the metrics", () => {
  const read = async (answer: Answer) =>
    (await readCluster((await startStandIn({ "/metrics": answer })).connection, [metrics])).metrics;

  it("are cut down to the series and labels that are named", async () => {
    const lines = [
      'etcd_size{at="a\\",b",cluster="0"} 2.1e+09',
      "etcd_size_limit 1",
      "etcd_errors 3",
      "etcd_errors NaN",
    ];
    expect((await read(page(...lines)))?.samples).toEqual([
      { name: "etcd_size", labels: { cluster: "0" }, value: 2.1e9 },
      { name: "etcd_errors", labels: {}, value: 3 },
    ]);
  });

  it.each<[string, Answer]>([
    ["denied", 403],
    ["failed", 404],
    ["failed", (response) => response.end("<html>")],
    ["failed", (response) => response.end("# TYPE apiserver_request_total counter\netcd_si")],
    ["cut-short", page(...Array<string>(METRICS_LIMITS.samples + 1).fill("etcd_errors 1"))],
  ])("can be %s", async (state, answer) => {
    expect((await read(answer))?.state).toBe(state);
  });
});

describe("custom resources", () => {
  it("are read where they are granted, and keep metadata and conditions alone", async () => {
    const { connection, requests } = await startStandIn(operator);
    let rows: KindProgress[] = [];
    const snapshot = await readCluster(connection, [custom], { onProgress: (latest) => (rows = latest) });
    expect(snapshot.customResources).toMatchObject([
      {
        resource: "databases.acme.test",
        state: "read",
        objects: [{ status: { conditions: [{ status: "false" }] } }],
      },
      { resource: "queues.acme.test", state: "denied" },
      { resource: "retired.acme.test", state: "not-served" },
    ]);
    expect(JSON.stringify(snapshot)).not.toContain(PASSWORD);
    expect(requests.filter(({ path }) => path.endsWith("/tokens"))).toEqual([]);
    expect(rows.at(-1)).toEqual({ resource: "custom resources", state: "read", count: 1 });
  });

  it.each([
    ["cut-short", CUSTOM_LIMITS.pages, [failing]],
    ["read", 1, Array<object>(CUSTOM_LIMITS.pageSize).fill(database("report", undefined))],
  ])("end an endless list as %s after %i pages", async (state, pages, items) => {
    const server = await startStandIn({
      ...operator,
      [DATABASES]: (_, { query }) => {
        const next = `${query.continue}.`;
        const fresh = items.map((item) => ({ ...item, metadata: { name: next } }));
        return { kind: "List", metadata: { continue: next }, items: fresh };
      },
    });
    const { customResources } = await readCluster(server.connection, [custom]);
    expect([customResources?.[0]?.state, server.requestsFor(DATABASES).length]).toEqual([state, pages]);
  });

  const opening = { kind: "DatabaseList", metadata: { continue: "more" }, items: [failing] };
  it.each<[string, Answer, string, string?]>([
    [
      "a list with a name of its own",
      { kind: "Shelf", apiVersion: "acme.test/v2", items: [failing] },
      "read",
    ],
    ["null for no items", { kind: "DatabaseList", items: null }, "read"],
    [
      "another group's list",
      { kind: "PodList", apiVersion: "v1", items: [] },
      "failed",
      "cluster.notKubernetes",
    ],
    ["a page that repeats", opening, "cut-short", "list.looping"],
    ["a list that expires", inTurn(opening, 410), "cut-short", "custom.expired"],
    ["a denial midway", inTurn(opening, 403), "cut-short", "cluster.forbidden"],
  ])("know %s", async (_, answer, state, cause) => {
    const { connection } = await startStandIn({ ...operator, [DATABASES]: answer });
    expect((await readCluster(connection, [custom])).customResources?.[0]).toMatchObject({
      state,
      ...(cause && { problem: { params: { problem: { id: cause } } } }),
    });
  });

  it("are found in files", async () => {
    const file = join(await temporaryFolder(), "databases.json");
    await writeFile(file, JSON.stringify({ kind: "List", items: [failing] }));
    const { customResources } = await readFolders([file], [custom]);
    expect(customResources).toMatchObject([
      { resource: "database.acme.test", objects: [{ kind: "Database" }] },
    ]);
  });
});

it("a recording carries them all, and the kinds that were not served", async () => {
  const { connection } = await startStandIn({
    ...operator,
    "/metrics": page("etcd_errors 3"),
    "/apis/cert-manager.io/v1": 404,
  });
  const needs = [connectionNeed, metrics, custom, need(kinds.Certificate)];
  const live = await readCluster(connection, needs);
  const folder = await temporaryFolder();
  await writeRecording(folder, live, needs);
  const { handshake, metrics: samples, customResources } = live;
  const recorded = await readFolders([folder], needs);
  expect([recorded.handshake, recorded.metrics, recorded.customResources]).toEqual([
    handshake,
    samples,
    customResources,
  ]);
  expect(recorded.reads).toContainEqual({
    resource: "certificates.cert-manager.io",
    state: "not-served",
    objects: [],
  });
});
