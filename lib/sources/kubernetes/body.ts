import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

export interface Body {
  /** Decoded on demand, since one that is too large is mostly thrown away. `prune` may work in place. */
  text: (prune?: (bytes: Buffer) => Buffer) => string;
  /** It reached the limit, and the rest was left unread. */
  truncated: boolean;
}

export async function readBody(body: Readable, isGzip: boolean, mostBytes: number): Promise<Body> {
  // The pipeline hands an error of either stream to the loop below.
  const stream = isGzip ? pipeline(body, createGunzip({ chunkSize: 256 * 1024 }), () => undefined) : body;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > mostBytes) break;
  }
  return {
    text: (prune = (bytes) => bytes) => prune(Buffer.concat(chunks, Math.min(size, mostBytes))).toString(),
    truncated: size > mostBytes,
  };
}
