import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readBody } from "./body";

function arriving(bytes: Buffer) {
  const count = Math.ceil(bytes.length / 65_536);
  const chunks = Array.from({ length: count }, (_, at) => bytes.subarray(at * 65_536, (at + 1) * 65_536));
  return Readable.from(chunks, { objectMode: false });
}

const small = "集群 ".repeat(100);
const large = randomBytes(2_500_000).toString("base64");

describe.each([
  ["small", small],
  ["large", large],
])("a %s body", (_, text) => {
  const size = Buffer.byteLength(text);
  const packed = gzipSync(text, { level: 1 });

  it.each([true, false])("is whole at its limit, and cut one byte under it (packed: %s)", async (isGzip) => {
    const read = (most: number) => readBody(arriving(isGzip ? packed : Buffer.from(text)), isGzip, most);
    const [whole, cut] = [await read(size), await read(size - 1)];
    expect([whole.truncated, whole.text() === text]).toEqual([false, true]);
    expect([cut.truncated, cut.text() === text.slice(0, -1)]).toEqual([true, true]);
  });

  it("fails when its packing is torn", async () => {
    await expect(readBody(arriving(packed.subarray(0, -20)), true, 1e8)).rejects.toThrow("unexpected end");
  });

  it("is held to the limit when its trailer understates it", async () => {
    const body = await readBody(arriving(Buffer.concat([packed, gzipSync("")])), true, 100);
    expect([body.truncated, Buffer.byteLength(body.text()) <= 102]).toEqual([true, true]);
  });
});

it("closes a stream that it leaves unread", async () => {
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(1000)) });
  await readBody(endless, false, 5000);
  expect(endless.destroyed).toBe(true);
});
