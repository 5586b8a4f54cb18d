import assert from "node:assert/strict";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { Readable } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import { CASE, CRASHING, podList, podOf } from "@/e2e/durability/cluster";
import { AS_ADMIN, type Server } from "@/e2e/durability/server";
import type { RunJson } from "@/lib/http/run-json";
import { assertFound, type Limit, MEGABYTE, refusal } from "./limit";
import { BLOCK, END, gzipped, member, tarOfSize } from "./tar";

const GIGABYTE = 1024 * MEGABYTE;
const pods = (): Buffer => member("pods.json", JSON.stringify(podList()));

/** It declares no length unless told to, so the server has to count. */
async function upload(
  server: Server,
  chunks: Iterable<Buffer>,
  headers: object = {},
): Promise<{ status: number; text: string }> {
  const sending = request(`${server.url}/api/v1/dumps?case=${CASE}`, {
    method: "POST",
    agent: false,
    headers: { ...AS_ADMIN, ...headers },
  });
  Readable.from(chunks).pipe(sending);
  const [response] = (await once(sending, "response")) as [IncomingMessage];
  const text = await textOf(response);
  sending.on("error", () => undefined).destroy();
  return { status: response.statusCode ?? 0, text };
}

async function assertTaken(server: Server, chunks: Iterable<Buffer>): Promise<void> {
  const { status, text } = await upload(server, chunks);
  assert.equal(status, 201, text);
  assertFound(await server.ended((JSON.parse(text) as RunJson).id));
}

function* manyEntries(count: number): Generator<Buffer> {
  for (let from = 1; from < count; from += 1000) {
    const length = Math.min(1000, count - from);
    yield Buffer.concat(Array.from({ length }, (_, at) => member(`notes/${from + at}.txt`, "ok\n")));
  }
  yield Buffer.concat([pods(), END]);
}

function ofNesting(form: string, prefix: string): Limit {
  const nested = (levels: number): Buffer[] => {
    const deep = `${"[".repeat(levels - 1)}1${"]".repeat(levels - 1)}`;
    const fields = Object.entries(podOf(CRASHING)).map(([name, value]) => [name, JSON.stringify(value)]);
    const lines = [...fields, ["extra", deep]].map(
      ([name, value]) => `${prefix}${String(name)}${prefix}: ${String(value)}`,
    );
    return [Buffer.from(form === "JSON" ? `{${lines.join(",")}}` : `${lines.join("\n")}\n`)];
  };
  return {
    name: `A dump, 200 levels of ${form}`,
    at: (server) => assertTaken(server, nested(200)),
    past: async (server) => refusal(await upload(server, nested(201)), 400),
    says: /200 levels/,
  };
}

export const UPLOAD_LIMITS: Limit[] = [
  ofNesting("JSON", '"'),
  ofNesting("YAML", ""),
  {
    name: "A dump, 1 GB as sent",
    at: (server) => assertTaken(server, tarOfSize(GIGABYTE, pods())),
    past: async (server) => {
      // One that declares its length is refused before it has been sent.
      refusal(await upload(server, [pods()], { "content-length": GIGABYTE + 1 }), 413);
      return refusal(await upload(server, [...tarOfSize(GIGABYTE, pods()), Buffer.alloc(1)]), 413);
    },
    says: /1 GB at most/,
  },
  {
    name: "A dump, 8 GB unpacked",
    at: (server) => assertTaken(server, gzipped(tarOfSize(8 * GIGABYTE, pods()))),
    past: async (server) =>
      refusal(await upload(server, gzipped(tarOfSize(8 * GIGABYTE + BLOCK, pods()))), 413),
    says: /8 GB at most/,
  },
  {
    name: "A dump, 200,000 entries",
    at: (server) => assertTaken(server, manyEntries(200_000)),
    past: async (server) => refusal(await upload(server, manyEntries(200_001)), 413),
    says: /200,000 files at most/,
  },
];
