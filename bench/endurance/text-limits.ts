import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { CASE } from "@/e2e/durability/cluster";
import type { Answer, Server } from "@/e2e/durability/server";
import { type Limit, MEGABYTE, refusal } from "./limit";

const TEXT_BYTES = 2 * MEGABYTE;
const ERROR = "\nWarning  BackOff  kubelet  Back-off restarting failed container app in pod checkout-7d9f\n";

/** Lines with characters of three bytes, so that a limit on characters would not pass for one on bytes. */
function padded(end: string, bytes: number): string {
  const line = "# 请求已处理 GET /orders took 12 ms and the queue was empty again by then\n";
  const room = bytes - Buffer.byteLength(end);
  const width = Buffer.byteLength(line);
  return line.repeat(Math.floor(room / width)) + "\n".repeat(room % width) + end;
}

/** A limit on a kubeconfig: `grow` makes one of the given size. */
function ofKubeconfig(
  name: string,
  most: number,
  grow: (text: string, size: number) => string,
  status: number,
  says: RegExp,
): Limit {
  const sending = (size: number, ...[server, cluster]: Parameters<Limit["at"]>): Promise<Answer<unknown>> =>
    server.ask("POST", "/api/v1/clusters", { name, kubeconfig: grow(cluster.kubeconfig("token"), size) });
  return {
    name,
    at: async (...world) => {
      const { status: given, text } = await sending(most, ...world);
      assert.equal(given, 201, text);
    },
    past: async (...world) => refusal(await sending(most + 1, ...world), status),
    says,
  };
}

/** Strangers' searches, all at once. At least `burst` are answered, and no more than have accrued besides. */
async function flood(
  server: Server,
  query: string,
  { sent, burst, perSecond }: Record<"sent" | "burst" | "perSecond", number>,
): Promise<Answer<unknown>[]> {
  // What an earlier flood took has come back by then.
  await sleep((burst / perSecond) * 1000);
  const began = performance.now();
  const answers = await Promise.all(
    Array.from({ length: sent }, () => server.ask("POST", "/api/v1/search", { query }, {})),
  );
  const answered = answers.filter(({ status }) => status === 200).length;
  assert.ok(
    answered >= burst && answered <= burst + (perSecond * (performance.now() - began)) / 1000,
    `${answered} were answered.`,
  );
  return answers.filter(({ status }) => status !== 200);
}

function ofStrangers(name: string, query: string, burst: number, perSecond: number): Limit {
  return {
    name,
    at: async (server) => {
      await flood(server, query, { sent: burst, burst, perSecond });
    },
    past: async (server) => {
      const refused = await flood(server, query, { sent: 4 * burst, burst, perSecond });
      assert.ok(refused.every(({ headers }) => headers.has("retry-after")));
      return refused.map((answer) => refusal(answer, 429))[0] ?? "";
    },
    says: /20 queries and 2 MB a second/,
  };
}

export const TEXT_LIMITS: Limit[] = [
  {
    name: "A pasted search, 2 MB",
    at: async (server) => {
      const { matches } = await server.api<{ matches: { case: string }[] }>("POST", "/api/v1/search", {
        query: padded(ERROR, TEXT_BYTES),
      });
      assert.equal(matches[0]?.case, CASE);
    },
    past: async (server) =>
      refusal(await server.ask("POST", "/api/v1/search", { query: padded(ERROR, TEXT_BYTES + 1) }), 413),
    says: /2 MB/,
  },
  {
    name: "A write-up, 2 MB",
    at: async (server) => {
      const text = padded(ERROR, TEXT_BYTES);
      const { slug } = await server.api<{ slug: string }>("POST", "/api/v1/write-ups", { text });
      const { original } = await server.api<{ original: string }>(
        "GET",
        `/api/v1/write-ups/${slug}/original`,
      );
      assert.ok(original === text, "Its text has changed.");
    },
    past: async (server) =>
      refusal(await server.ask("POST", "/api/v1/write-ups", { text: padded(ERROR, TEXT_BYTES + 1) }), 413),
    says: /2 MB/,
  },
  ofKubeconfig("A kubeconfig, 2 MB", TEXT_BYTES, padded, 413, /2 MB/),
  ofKubeconfig(
    "A kubeconfig, 200 levels",
    200,
    (text, levels) => `${text}preferences: ${"{a: ".repeat(levels - 1)}1${"}".repeat(levels - 1)}\n`,
    400,
    /200 levels/,
  ),
  ofKubeconfig(
    "A kubeconfig, 1,000 YAML aliases",
    1000,
    (text, aliases) => `${text}preferences: [&a 1${", *a".repeat(aliases)}]\n`,
    400,
    /too many YAML aliases/,
  ),
  ofStrangers("Strangers' searches, 300 at once", "CrashLoopBackOff", 300, 20),
  ofStrangers("Strangers' searches, 8 MB at once", padded(ERROR, TEXT_BYTES), 4, 1),
];
