import { expect, it } from "vitest";
import { kinds } from "@/lib/snapshot/kinds";
import { Logs } from "@/lib/snapshot/logs";
import { need, needLogs } from "@/lib/snapshot/needs";
import { readDump } from "@/lib/sources/dumps/read-dump";
import { snapshotFileOf } from "@/lib/sources/dumps/snapshot-file";
import { givenOf } from "@/lib/testing/read-files";
import { readCluster } from "./read-cluster";
import { LOG_LIMITS } from "./read-logs";
import { type Answer, listOf, startStandIn } from "./testing/stand-in";

const AT = "2025-01-02T03:04:05.123456789Z";
const logOf = (pod: string) => `/api/v1/namespaces/shop/pods/${pod}/log`;
const logs = needLogs({
  id: "errors",
  pods: need(kinds.Pod),
  select: () => [{ container: "app", previous: true }],
  sinceSeconds: 600,
  keep: (line) => line.startsWith("E "),
});
const text =
  (content: string): Answer =>
  (response) =>
    response.end(content);

async function readTail(answer: Answer) {
  const spec = { containers: [{ env: [{ name: "DB_PASSWORD", value: "planted" }] }] };
  const pods = { kind: "PodList", items: [{ metadata: { name: "api", namespace: "shop" }, spec }] };
  const { connection, requestsFor } = await startStandIn({ "/api/v1/pods": pods, [logOf("api")]: answer });
  return {
    tail: (await readCluster(connection, [logs])).logs[0]!,
    query: requestsFor(logOf("api"))[0]?.query,
  };
}

it("keeps the lines that are wanted, with their times, scrubbed", async () => {
  const { tail, query } = await readTail(text(`${AT} I fine\n${AT} E no login with planted\r\n${AT}\n`));
  expect(tail).toEqual({
    need: "errors",
    pod: { kind: "Pod", namespace: "shop", name: "api" },
    container: "app",
    previous: true,
    state: "read",
    lines: [{ at: AT, text: "E no login with [redacted]" }],
  });
  expect(query).toMatchObject({
    container: "app",
    previous: "true",
    timestamps: "true",
    sinceSeconds: "600",
  });
});

it.each<[string, Answer, string, number]>([
  ["an empty log", text(""), "read", 0],
  ["a log that just fits", text(`${AT} I\n`.repeat(LOG_LIMITS.lines)), "read", 0],
  ["too many lines", text(`${AT} I\n`.repeat(LOG_LIMITS.lines + 1)), "cut-short", 0],
  [
    "too many wanted lines",
    text(`${AT} E x\n`.repeat(LOG_LIMITS.keptLines + 1)),
    "cut-short",
    LOG_LIMITS.keptLines,
  ],
  ["too many bytes", text(`${AT} E x\n${AT} E ${"x".repeat(LOG_LIMITS.bytes)}`), "cut-short", 1],
  ["the kubelet's excuse", text("unable to retrieve container logs for containerd://1"), "failed", 0],
  ["a denial", 403, "denied", 0],
  ["a container that has not started", 400, "failed", 0],
  ["a node that is down", 500, "failed", 0],
])("knows %s", async (_, answer, state, count) => {
  const { tail } = await readTail(answer);
  expect([tail.state, tail.lines.length]).toEqual([state, count]);
});

it.each([
  [500, 1],
  [502, 2],
])("after a %i, has asked %i times", async (status, times) => {
  const server = await startStandIn({ "/api/v1/pods": listOf(["api"]), [logOf("api")]: status });
  await readCluster(server.connection, [logs]);
  expect(server.requestsFor(logOf("api"))).toHaveLength(times);
});

it("does not blame the container for a load balancer's page", async () => {
  expect((await readTail(text("<html>"))).tail.problem?.id).toBe("cluster.notKubernetes");
});

it.each([
  [500, []],
  [502, ["failed"]],
])(
  "takes a %i in a log that a check can do without for these gaps, live and from a file: %j",
  async (status, states) => {
    const server = await startStandIn({ "/api/v1/pods": listOf(["api"]), [logOf("api")]: status });
    const live = await readCluster(server.connection, [logs]);
    const file = givenOf({ "snapshot.json": [...snapshotFileOf(live, [logs])].join("") });
    for (const snapshot of [live, await readDump([file], [logs])]) {
      const gaps: string[] = [];
      new Logs(snapshot, { ...logs, optional: true }, ({ state }) => gaps.push(state)).all();
      expect(gaps).toEqual(states);
    }
  },
);

it("reads only so many containers, and says which it left", async () => {
  const names = Array.from({ length: LOG_LIMITS.containers + 2 }, (_, index) => `pod-${index}`);
  const answers = Object.fromEntries(names.map((name) => [logOf(name), text("")]));
  const { connection, requests } = await startStandIn({ "/api/v1/pods": listOf(names), ...answers });
  const snapshot = await readCluster(connection, [logs]);
  expect(requests.filter(({ path }) => path.endsWith("/log"))).toHaveLength(LOG_LIMITS.containers);
  expect(snapshot.logs.slice(-3).map(({ state }) => state)).toEqual(["read", "cut-short", "cut-short"]);
  expect(new Logs(snapshot, logs, () => undefined).all()).toHaveLength(LOG_LIMITS.containers);
});

it("outlives a check whose choice of containers throws", async () => {
  const { connection } = await startStandIn({ "/api/v1/pods": listOf(["api"]) });
  const select = () => {
    throw new TypeError("no spec");
  };
  expect(await readCluster(connection, [{ ...logs, select }])).toMatchObject({
    reads: [{ state: "read" }],
    logs: [],
  });
});
