// Tars of any size, made as they are sent. Their bulk is zeros, which are compressed only once.
import { gzipSync } from "node:zlib";
import { MEGABYTE } from "./limit";

export const BLOCK = 512;
const ZEROS = Buffer.alloc(4 * MEGABYTE);
export const END = Buffer.alloc(2 * BLOCK);

function header(name: string, size: number): Buffer {
  const block = Buffer.alloc(BLOCK);
  const octal = (value: number, at: number, digits: number): number =>
    block.write(value.toString(8).padStart(digits, "0"), at);
  block.write(name);
  octal(0o644, 100, 7);
  octal(size, 124, 11);
  octal(Math.floor(Date.now() / 1000), 136, 11);
  // The checksum counts as spaces in itself, and the 0 after it marks a plain file.
  block.write(`${" ".repeat(8)}0`, 148);
  block.write("ustar\u000000", 257);
  octal(
    block.reduce((sum, byte) => sum + byte),
    148,
    7,
  );
  return block;
}

export function member(name: string, text: string): Buffer {
  const content = Buffer.from(text);
  return Buffer.concat(
    [header(name, content.length), content],
    BLOCK * (1 + Math.ceil(content.length / BLOCK)),
  );
}

/** A tar of just so many bytes: a core dump, and then the last member. */
export function* tarOfSize(bytes: number, last: Buffer): Generator<Buffer> {
  const size = bytes - BLOCK - last.length - END.length;
  yield header("core", size);
  for (let left = size; left > 0; left -= ZEROS.length)
    yield left >= ZEROS.length ? ZEROS : ZEROS.subarray(0, left);
  yield Buffer.concat([last, END]);
}

/** Gzip's members may follow one another. */
export function* gzipped(chunks: Iterable<Buffer>): Generator<Buffer> {
  const zeros = gzipSync(ZEROS);
  for (const chunk of chunks) yield chunk === ZEROS ? zeros : gzipSync(chunk);
}
