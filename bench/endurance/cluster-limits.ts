import assert from "node:assert/strict";
import type { ServerResponse } from "node:http";
import { gzipSync } from "node:zlib";
import { CASE, type Cluster, CRASHING, POD_LIST, podList } from "@/e2e/durability/cluster";
import type { Server } from "@/e2e/durability/server";
import { MINUTE } from "@/lib/diagnosis/time";
import type { RunJson } from "@/lib/http/run-json";
import type { Answer, Received } from "@/lib/sources/kubernetes/testing/stand-in-server";
import { assertFound, assertUnknown, type Limit, MEGABYTE } from "./limit";

async function runWith(server: Server, cluster: Cluster, pods: Answer): Promise<RunJson> {
  cluster.answers[POD_LIST] = podList();
  const { id } = await server.api("POST", "/api/v1/clusters", {
    name: "large",
    kubeconfig: cluster.kubeconfig("token"),
  });
  cluster.answers[POD_LIST] = pods;
  return server.run(id, { cases: [CASE] });
}

function pagesOf(pods: number): Answer {
  return (_: ServerResponse, { query }: Received) => {
    const from = Number(query.continue ?? 0);
    const to = Math.min(pods, from + Number(query.limit));
    const names = Array.from({ length: to - from }, (__, at) =>
      from + at === pods - 1 ? CRASHING : `pod-${from + at}`,
    );
    return podList(names, to < pods ? String(to) : "");
  };
}

/** Spaces, and then the list. */
function responseOf(bytes: number): Answer {
  return (response: ServerResponse) => {
    const list = JSON.stringify(podList());
    const spaces = gzipSync(" ".repeat(MEGABYTE));
    const whole = Math.floor((bytes - list.length) / MEGABYTE);
    const end = gzipSync(list.padStart(bytes - whole * MEGABYTE));
    response
      .setHeader("content-encoding", "gzip")
      .end(Buffer.concat([...Array<Buffer>(whole).fill(spaces), end]));
  };
}

/** It is never silent for long, so only the run's own deadline can end it. */
function lasting(milliseconds: number): Answer {
  return (response: ServerResponse) => {
    const dripping = setInterval(() => response.write(" "), 5000);
    const ending = setTimeout(() => response.end(JSON.stringify(podList())), milliseconds);
    return response.on("close", () => [dripping, ending].forEach(clearTimeout));
  };
}

export const RUN_TIME: Limit = {
  name: "A run, 5 minutes",
  at: async (...world) => assertFound(await runWith(...world, lasting(4.75 * MINUTE))),
  past: async (...world) => {
    const run = await runWith(...world, lasting(5.25 * MINUTE));
    assert.ok(Date.parse(run.finishedAt ?? "") - Date.parse(run.createdAt) < 5.25 * MINUTE);
    return assertUnknown(run);
  },
  says: /5 minutes|300 seconds/,
};

export const CLUSTER_LIMITS: Limit[] = [
  {
    name: "A response, 256 MB unpacked",
    at: async (...world) => assertFound(await runWith(...world, responseOf(256 * MEGABYTE))),
    past: async (...world) => assertUnknown(await runWith(...world, responseOf(256 * MEGABYTE + 1))),
    says: /256 MB/,
  },
  {
    name: "A cluster, 150,000 pods",
    at: async (...world) => assertFound(await runWith(...world, pagesOf(150_000))),
    past: async (...world) => assertUnknown(await runWith(...world, pagesOf(150_001))),
    says: /limit of 150,000/,
  },
];
