// A text that is compressed once, though a few values in it change each time that it is sent.
import { constants, crc32, deflateRawSync } from "node:zlib";

const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LAST_BLOCK = Buffer.from([3, 0]);
const WINDOW_BYTES = 32 * 1024;
/** No UTF-8 has this byte, so the compressor never refers back into a hole that is filled with it. */
const UNMATCHED = 0xff;

/** Gives the text as gzip, with these values in place of the first ones. Each must be as long as the one that it replaces. */
export type ZippedTemplate = (values: readonly string[]) => Buffer;

/** The values are ASCII, and too random to occur in the text by chance. */
export function zippedTemplate(text: Buffer, values: readonly string[]): ZippedTemplate {
  const { length } = text;
  const sizes = values.map((value) => value.length);
  const holes = values
    .flatMap((value, which) => placesOf(value, text).map((at) => ({ at, end: at + value.length, which })))
    .sort((a, b) => a.at - b.at);
  const blanked = (byte: number): Buffer =>
    holes.reduce((bytes, { at, end }) => bytes.fill(byte, at, end), Buffer.from(text));

  const source = blanked(UNMATCHED);
  const pieces = [0, ...holes.map(({ end }) => end)].map((start, index) => {
    const deflated = deflateRawSync(source.subarray(start, holes[index]?.at), {
      dictionary: source.subarray(Math.max(0, start - WINDOW_BYTES), start),
      finishFlush: constants.Z_SYNC_FLUSH,
    });
    // A copy, or each would hold on to the compressor's whole buffer.
    return new Uint8Array(deflated);
  });
  // A CRC is linear, so that of the whole follows from this one and that of the values alone.
  const sumOfRest = crc32(blanked(0)) ^ crc32(Buffer.alloc(length));
  return filling({ length, sizes, holes, pieces, sumOfRest });
}

interface Parts {
  length: number;
  sizes: number[];
  holes: { at: number; which: number }[];
  pieces: Uint8Array[];
  sumOfRest: number;
}

/** Apart from the function above, so that what it gives does not keep the text in memory. */
function filling({ length, sizes, holes, pieces, sumOfRest }: Parts): ZippedTemplate {
  return (values) => {
    if (values.map((value) => value.length).join() !== sizes.join())
      throw new Error("The values do not fit the template's holes.");
    const valuesAlone = Buffer.alloc(length);
    for (const { at, which } of holes) valuesAlone.write(values[which] ?? "", at, "latin1");
    const trailer = Buffer.alloc(8);
    trailer.writeInt32LE(sumOfRest ^ crc32(valuesAlone));
    trailer.writeUInt32LE(length, 4);

    const stored = values.map(storedBlock);
    const blocks = pieces.flatMap((piece, index) => [piece, stored[holes[index]?.which ?? -1] ?? LAST_BLOCK]);
    return Buffer.concat([GZIP_HEADER, ...blocks, trailer]);
  };
}

function placesOf(value: string, text: Buffer): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) places.push(at);
  return places;
}

/** Deflate's block for bytes that are left as they are (RFC 1951, 3.2.4). */
function storedBlock(value: string): Buffer {
  const block = Buffer.alloc(5 + value.length);
  block.writeUInt16LE(value.length, 1);
  block.writeUInt16LE(~value.length & 0xffff, 3);
  block.write(value, 5, "latin1");
  return block;
}
