// Casebook.api() holds every spec's calls to the OpenAPI document. Here each operation succeeds once, so none goes unchecked.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { expect, test } from "@playwright/test";
import { needsOfFullRun } from "@/lib/diagnosis/surroundings";
import { DAY } from "@/lib/diagnosis/time";
import { builtInCases } from "@/lib/services/catalogue";
import { readRecording } from "@/lib/sources/dumps/recording";
import { snapshotFileOf } from "@/lib/sources/dumps/snapshot-file";
import { authority, standInServer, TOKEN } from "@/lib/sources/kubernetes/testing/stand-in-server";
import { ACCESS, ROWS } from "./support/access-table";
import { type Credentials, join, SEEDED_CASE, World } from "./support/access-world";
import { AS_ADMIN, Casebook } from "./support/casebook";
import { PASSWORD } from "./support/pages";

const POD = { apiVersion: "v1", kind: "Pod", metadata: { name: "api", namespace: "shop" } };
const podOn = (image: string) => JSON.stringify({ ...POD, spec: { containers: [{ name: "api", image }] } });
const CHECK = { on: "events", pattern: "Failed", message: "It failed" };

let casebook: Casebook;

test.beforeAll(async () => {
  casebook = await Casebook.start();
});
test.afterAll(() => casebook.dispose());

async function operations() {
  return Object.entries((await casebook.contract()).document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      route: `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, "[$1]")}`,
    })),
  );
}

test("each operation names the least role that roles.spec.ts finds", async () => {
  for (const { route, "x-least-role": least } of await operations())
    expect.soft(least.replace("uploader", "anyone"), route).toBe([ACCESS[route]].flat()[0]);
});

test("an answer that departs from the document is caught", async () => {
  const contract = await casebook.contract();
  const run = await casebook.run("/api/v1/runs", { source: "recording" });
  const headers = new Headers({ "content-type": "application/json" });
  const check =
    (body: object, status = 200) =>
    () =>
      contract.check({ method: "GET", path: "/api/v1/runs/1", status, headers, body });
  const [result] = run.results!;
  const withEvidence = (evidence: object) => ({
    ...run,
    results: [{ ...result, findings: [{ ...result.findings[0], evidence: [evidence] }] }],
  });

  expect(check(withEvidence({ type: "note", note: "" }))()).toBe("getRun");
  expect(check(withEvidence({ type: "note", note: "", more: 1 }))).toThrow("additional properties");
  expect(check({ ...run, state: "paused" })).toThrow("allowed values");
  expect(check({ ...run, id: undefined })).toThrow("required property 'id'");
  expect(check(run, 201)).toThrow("status is not documented");
  expect(check(run, 404)).toThrow("not documented");
});

test("each operation succeeds as the document says", async () => {
  const world = new World(casebook);
  const call = async (method: string, path: string, sent?: unknown, as: Credentials = AS_ADMIN) => {
    const { status, body } = await casebook.api<Record<string, string>>(
      method,
      await world.fill(`/api/v1${path}`),
      sent,
      as,
    );
    expect.soft(status, `${method} ${path}: ${JSON.stringify(body)}`).toBeLessThan(400);
    return body;
  };

  const token = new URL(await casebook.setupLink()).searchParams.get("token");
  await call("POST", "/setup", { token, email: "first@example.com", password: PASSWORD }, {});
  await call("POST", "/session", { email: "first@example.com", password: PASSWORD }, {});
  const member = await join(casebook, "member@example.com", "viewer");
  await call("PATCH", "/account", { name: "Member" }, member);
  await call("POST", "/account/password", { currentPassword: PASSWORD, newPassword: `${PASSWORD}!` }, member);

  // One stand-in plays an API server and a Rancher.
  const answers = {
    "/v3/clusters": { type: "collection", data: [{ id: "c-1", name: "edge" }] },
    "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews": { status: { allowed: true } },
  };
  const { server } = standInServer(answers);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const login = { token: TOKEN, ca: authority.cert };
  try {
    const { id } = await call("POST", "/clusters", { name: "stand-in", server: url, ...login });
    await call("POST", `/clusters/${id}/test`);
    await call("POST", "/check-trials", { clusterId: id, check: CHECK });
    await call("POST", "/rancher/clusters", { url, ...login });
    await call("POST", "/rancher/imports", { url, ...login, clusterIds: ["c-1"] });
    const kubeconfig = {
      "current-context": "a",
      clusters: [{ name: "a", cluster: { server: url } }],
      users: [{ name: "a", user: { token: TOKEN } }],
      contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
    };
    await call("POST", "/kubeconfig-contexts", { kubeconfig: JSON.stringify(kubeconfig) });

    // From here on it never answers, so that the run is still there to cancel.
    Object.assign(answers, { "*": () => undefined });
    const started = await call("POST", `/clusters/${id}/runs`, { cases: [SEEDED_CASE] });
    await call("POST", `/runs/${started.id}/cancel`);
  } finally {
    server.close().closeAllConnections();
  }

  const pusher = await call("POST", "/clusters", { name: "private", pushOnly: true });
  const upload = await call("POST", `/clusters/${pusher.id}/upload-tokens`, { name: "cron" });
  const needs = needsOfFullRun(builtInCases);
  const snapshot = { ...(await readRecording(needs)), takenAt: new Date().toISOString() };
  await call("POST", "/snapshots", [...snapshotFileOf(snapshot, needs)].join(""), {
    authorization: `Bearer ${upload.token}`,
  });
  await call("GET", "/push-manifest?image=registry.example.com/casebook:1&url=https://casebook.example.com");

  const dump = await call("POST", `/dumps?name=pod.json&case=${SEEDED_CASE}`, podOn("api:1"));
  await call("GET", `/runs/${dump.id}`);
  await call("DELETE", `/runs/${dump.id}`);
  await call("POST", "/compare", { good: podOn("api:1"), bad: podOn("api:2") });
  await call("POST", "/clusters/[id]/mutes", {
    case: SEEDED_CASE,
    reason: "Known",
    until: new Date(Date.now() + DAY).toISOString(),
  });
  await call("PUT", "/cases/[slug]/note", { markdown: "Ask the platform team." });
  await call("POST", "/write-ups/from-finding", {
    runId: await world.one("runs"),
    findingId: await world.one("findings"),
  });
  await call("POST", "/write-ups/import?name=outage.md", "# Another outage\n\nIt passed too.");
  await call("PATCH", "/write-ups/[slug]", { baseRevision: 1, check: CHECK });
  const { slug } = await call("POST", "/write-ups", { text: "# A mistake\n\nNothing happened." });
  await call("POST", `/write-ups/${slug}/archive`);
  await call("DELETE", `/write-ups/${slug}`);

  // The access table's own samples do for the rest. Lists come last but for deletions, so that they hold something.
  const all = await operations();
  for (const turn of [/^(POST|PUT|PATCH)/, /^GET/, /^DELETE/]) {
    for (const { route, method, path, query, body = {} } of ROWS) {
      const id = all.find((each) => each.route === route)?.operationId;
      if (!id || !turn.test(method) || (method !== "GET" && casebook.succeeded.has(id))) continue;
      const filled = await world.fill(path, method === "DELETE" && path.endsWith("]") ? AS_ADMIN : undefined);
      await casebook.api(method, await world.withQuery(filled, query), method === "GET" ? undefined : body);
    }
  }
  expect(
    all.filter(({ operationId }) => !casebook.succeeded.has(operationId)).map(({ route }) => route),
  ).toEqual([]);
});
