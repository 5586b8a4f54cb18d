import { posix } from "node:path";
import { isProblem, Problem } from "@/lib/i18n/problem";
import { otherFormOf } from "../azure/files/other-forms";
import { gunzipped, untarred, unzipped } from "./archives";
import { aside, type Entry, peek, unknowable, type Unread } from "./entry";
import { say } from "./messages";

export const GIGABYTE = 2 ** 30;
export const LIMITS = { sentBytes: GIGABYTE, unpackedBytes: 8 * GIGABYTE, entries: 200_000, layers: 6 };

const GZIP = /^1f8b/;
const ZIP = /^504b0(?:304|506)/;
const TAR = /^.{514}7573746172/;
/** xz, zstd, bzip2, 7z and rar. */
const OTHER_ARCHIVE = /^(?:fd377a585a|28b52ffd|425a683.3141|377abcaf|52617221)/;
/** macOS's extra entries, and any other hidden file. */
const HIDDEN = /(?:^|\/)(?:\.(?!\.?\/)|__MACOSX\/)/;

/** Opens the archives among some files, told by their first bytes, and holds them all to the limits. */
export class Unpacker {
  readonly #limits: typeof LIMITS;
  /** Each layer of packing is counted by itself, as are the plain files that come out. */
  readonly #bytes = new Map<number | "plain", number>();
  #entries = 0;
  /** A file that was given counts as one entry, which its first member takes over if it is an archive. */
  #hasSpareEntry = false;

  constructor(limits = LIMITS) {
    this.#limits = limits;
  }

  /** The plain files in an entry. It throws a Problem past a limit. */
  async *filesIn(entry: Entry, layer = 0): AsyncGenerator<Entry | Unread, void, void> {
    if (layer === 0) {
      this.#countEntry();
      this.#hasSpareEntry = true;
    }
    const { path: file } = entry;
    const { head, chunks } = await peek(entry.chunks, 512);
    const magic = head.toString("hex");
    if (OTHER_ARCHIVE.test(magic)) return yield unknowable(say.otherArchive({ file }));
    if (![GZIP, ZIP, TAR].some((form) => form.test(magic)))
      return yield { ...entry, chunks: this.#counted(chunks, "plain") };

    const binaryPlan = ZIP.test(magic) && otherFormOf(head.toString("latin1"), file);
    if (binaryPlan) return yield aside(binaryPlan);
    if (layer >= this.#limits.layers)
      return yield unknowable(say.archiveTooDeep({ file, most: this.#limits.layers }));
    const packed = this.#counted(chunks, layer);
    if (GZIP.test(magic)) return yield* this.filesIn({ ...entry, chunks: gunzipped(packed) }, layer + 1);
    try {
      for await (const { name, isFile, ...member } of (ZIP.test(magic) ? unzipped : untarred)(packed)) {
        if (this.#hasSpareEntry) this.#hasSpareEntry = false;
        else this.#countEntry();
        if (isFile && !HIDDEN.test(name))
          yield* this.filesIn({ ...member, path: file + posix.normalize(`/${name}`) }, layer + 1);
      }
    } catch (error) {
      if (isProblem(error)) throw error;
      yield unknowable(say.archiveTorn({ file }));
    }
  }

  async *#counted(chunks: AsyncIterable<Uint8Array>, layer: number | "plain"): AsyncGenerator<Uint8Array> {
    const most = this.#limits.unpackedBytes;
    for await (const chunk of chunks) {
      const bytes = (this.#bytes.get(layer) ?? 0) + chunk.length;
      if (bytes > most) throw new Problem("too-large", say.tooLargeUnpacked({ gigabytes: most / GIGABYTE }));
      this.#bytes.set(layer, bytes);
      yield chunk;
    }
  }

  #countEntry(): void {
    if (++this.#entries > this.#limits.entries)
      throw new Problem("too-large", say.tooManyEntries({ most: this.#limits.entries }));
  }
}
