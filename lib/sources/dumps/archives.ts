// Each sort of archive, as a stream of its members. Only a zip touches the disk, since its index is at its end.
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { crc32, createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { type Entry as ZipEntry, openPromise, type ZipFile } from "yauzl";
import { Problem } from "@/lib/i18n/problem";
import { codeOf, say } from "./messages";

type Chunks = AsyncIterable<Uint8Array>;

export interface Member {
  name: string;
  /** Not a folder, a link or a device. */
  isFile: boolean;
  modifiedAt: number;
  chunks: Chunks;
}

const TAR_BLOCK = 512;
const UNIX_TYPE = 0o170000;
const UNIX_LINK = 0o120000;

/** Gives all that lies before a tear, and then throws. */
export async function* gunzipped(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const gunzip = createGunzip({ chunkSize: 256 * 1024 });
  // One write at a time: zlib drops the output of a last chunk that it finds to end early.
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) {
      await new Promise((resolve) => gunzip.write(chunk, resolve));
      if (gunzip.destroyed) return;
    }
    gunzip.end();
  };
  feed().catch((error: unknown) => gunzip.destroy(error as Error));
  try {
    yield* gunzip as Chunks;
  } catch (error) {
    const buffered = gunzip.read() as Buffer | null;
    if (buffered) yield buffered;
    throw error;
  }
}

export async function* untarred(chunks: Chunks): AsyncGenerator<Member> {
  let failure: Error | undefined;
  // The parser drops what it holds when its source fails, so a failure waits until that has been read.
  async function* upToFailure(): AsyncGenerator<Uint8Array> {
    let last = Buffer.alloc(0);
    try {
      for await (const chunk of chunks) {
        last = Buffer.concat([last, chunk.subarray(-TAR_BLOCK)]).subarray(-TAR_BLOCK);
        yield chunk;
      }
      // Cut between two members, a tar is sound but for the empty block that ends it.
      if (last.some(Boolean)) failure = new Error("The tar has no end.");
    } catch (error) {
      failure = error as Error;
    }
  }
  const tar = extract();
  const source = Readable.from(upToFailure(), { objectMode: false });
  source.pipe(tar);
  try {
    for await (const member of tar) {
      const { name, type, mtime } = member.header;
      const rest = (member as Chunks)[Symbol.asyncIterator]();
      // Reads take turns, since an archive inside this one may have left one waiting.
      let last: Promise<IteratorResult<Uint8Array>> | undefined;
      const next = (): Promise<IteratorResult<Uint8Array>> =>
        (last = last?.then(() => rest.next()) ?? rest.next());
      // Without `return`, a reader that stops early cannot destroy the archive's stream.
      const content = { [Symbol.asyncIterator]: () => ({ next }) };
      yield { name, isFile: type === "file", modifiedAt: Number(mtime), chunks: content };
      while (!(await next()).done);
    }
  } catch (error) {
    failure ??= error as Error;
  } finally {
    source.destroy();
  }
  if (failure) throw failure;
}

export async function* unzipped(chunks: Chunks): AsyncGenerator<Member> {
  const folder = await mkdtemp(join(tmpdir(), "casebook-zip-")).catch(explainSpooling);
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true }).catch(() => undefined);
  let zip: ZipFile | undefined;
  try {
    const spool = join(folder, "spool");
    await pipeline(chunks, createWriteStream(spool, { mode: 0o600 })).catch(explainSpooling);
    // No name is ever used as a path, so one that yauzl would refuse as unsafe can be read like any other.
    zip = await openPromise(spool, { decodeStrings: false, autoClose: false });
    // Where an open file can lose its name, it does so now, and not even a crash leaves it behind.
    await remove();
    for await (const member of zip.eachEntry()) {
      const name = member.fileNameRaw.toString().replaceAll("\\", "/");
      const isLink = ((member.externalFileAttributes >>> 16) & UNIX_TYPE) === UNIX_LINK;
      const content = contentOf(zip, member);
      try {
        const modifiedAt = Number(member.getLastModDate());
        yield { name, isFile: !isLink && !name.endsWith("/"), modifiedAt, chunks: content };
      } finally {
        await content.return(undefined);
      }
    }
  } finally {
    zip?.close();
    await remove();
  }
}

/** A sound zip must not be called damaged for want of room. */
function explainSpooling(error: unknown): never {
  throw /^E(NOSPC|DQUOT)$/.test(codeOf(error)) ? new Problem("no-room", say.noRoomForZip()) : error;
}

/** yauzl does not compare checksums. */
async function* contentOf(zip: ZipFile, member: ZipEntry): AsyncGenerator<Uint8Array> {
  let checksum = 0;
  for await (const chunk of (await zip.openReadStreamPromise(member)) as Chunks) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== member.crc32) throw new Error("The checksum differs.");
}
