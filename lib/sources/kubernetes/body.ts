import { pipeline, Readable } from "node:stream";
import { constants, createGunzip, gunzipSync } from "node:zlib";
import { codeOf } from "./error-code";

/** A page of a list is smaller than this, packed. */
const MOST_PACKED_AT_ONCE = 2 * 1024 * 1024;
const GZIP_TRAILER_BYTES = 4;
const OPENING_BYTES = 1024;

export interface Body {
  /** Its first bytes, a character each. */
  opening: string;
  /** Call it once. It decodes on demand, since a body that is too large is mostly thrown away. `prune` may work in place. */
  text: (prune?: (bytes: Buffer) => Buffer) => string;
  /** It reached the limit, and the rest was left unread. */
  truncated: boolean;
}

export async function readBody(body: Readable, isGzip: boolean, mostBytes: number): Promise<Body> {
  try {
    return bodyOf(isGzip ? await unpack(body, mostBytes) : await readPast(body, mostBytes), mostBytes);
  } finally {
    body.on("error", () => undefined).destroy();
  }
}

function bodyOf(bytes: Buffer | undefined, mostBytes: number): Body {
  return {
    opening: bytes?.toString("latin1", 0, OPENING_BYTES) ?? "",
    truncated: (bytes?.length ?? 0) > mostBytes,
    text(prune = (whole) => whole) {
      if (!bytes) throw new Error("A body was read twice.");
      const text = prune(bytes.subarray(0, mostBytes)).toString();
      // The promises that waited for it are old, and would keep the bytes until a full collection.
      bytes = undefined;
      return text;
    },
  };
}

/** Reads to the end, or just past the limit. */
async function readPast(stream: Readable, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > mostBytes) break;
  }
  return Buffer.concat(chunks);
}

/** Unpacked as they arrive, pages would live long enough to pile up until a full collection: 60 MB at 10,000 pods. */
async function unpack(body: Readable, mostBytes: number): Promise<Buffer> {
  const head = await readPast(body, MOST_PACKED_AT_ONCE);
  const isWhole = head.length <= MOST_PACKED_AT_ONCE;
  const atOnce = isWhole && unpackAtOnce(head, mostBytes);
  if (atOnce) return atOnce;

  async function* packed(): AsyncIterable<Buffer> {
    yield head;
    if (!isWhole) yield* body;
  }
  // The pipeline hands an error of either stream to the reader.
  const unpacked = pipeline(
    Readable.from(packed()),
    createGunzip({ chunkSize: 256 * 1024 }),
    () => undefined,
  );
  return readPast(unpacked, mostBytes).finally(() => unpacked.destroy());
}

/** Gives nothing when the result would pass the limit. */
function unpackAtOnce(packed: Buffer, mostBytes: number): Buffer | undefined {
  // The trailer's size only saves copies, so it need not be true.
  const told =
    packed.length < GZIP_TRAILER_BYTES ? 0 : packed.readUInt32LE(packed.length - GZIP_TRAILER_BYTES);
  if (told > mostBytes) return undefined;
  try {
    return gunzipSync(packed, { chunkSize: told + constants.Z_MIN_CHUNK, maxOutputLength: mostBytes });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}
