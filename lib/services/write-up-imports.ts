// Many files at once: raw notes become drafts, and an export comes back as it was.
import { setImmediate as breathe } from "node:timers/promises";
import { z } from "zod";
import { type Caller, requireRole } from "@/lib/access/caller";
import { formatPlain } from "@/lib/i18n/format";
import type { Language } from "@/lib/i18n/languages";
import { isProblem, Problem } from "@/lib/i18n/problem";
import { logFault } from "@/lib/log";
import { validateTeamCheck } from "@/lib/team-checks/validate";
import { readDocument, type TeamNote } from "@/lib/write-ups/document";
import { isOriginalFile } from "@/lib/write-ups/folder";
import { proposeFromText } from "@/lib/write-ups/import/propose";
import { decodeFile, readText } from "@/lib/write-ups/import/read-text";
import { writeUpSchema } from "@/lib/write-ups/write-up";
import { audit } from "./audit";
import { getTeamNote, saveTeamNote } from "./team-notes";
import { type Arrival, type Stored, storeOne, storePlainOnes } from "./write-up-arrivals";
import { UNPUBLISHED } from "./write-up-exports";
import { say } from "./write-up-messages";
import { type FileUpload, type UploadedFile, uploadedFiles } from "./write-up-uploads";

export const importQuerySchema = z.object({
  /** Of the file, when it is the whole body. */
  name: z.string().min(1).max(200).default("upload"),
  publish: z.stringbool().default(false),
});

export interface ImportedFile extends Partial<Omit<Stored, "outcome">> {
  path: string;
  outcome: Stored["outcome"] | "skipped" | "failed";
  isNote?: true;
  /** Why it failed. */
  detail?: string;
}

type Outcome = Omit<ImportedFile, "path">;
type Contents = ReadonlyMap<string, Uint8Array | undefined>;

/** What is stored in one transaction, during which no other process can write to SQLite. */
const BATCH = { files: 100, bytes: 2 ** 22 };

/** `publish` is for files that give no state of their own. */
export async function importFiles(
  caller: Caller,
  upload: FileUpload,
  { publish, language }: { publish: boolean; language: Language },
): Promise<ImportedFile[]> {
  requireRole(caller, "editor");
  const files = await uploadedFiles(upload);
  const contents = new Map(files.map(({ path, content }) => [path, content]));
  const slugs = new Set<string>();
  const failed = (error: unknown): Outcome => {
    if (!isProblem(error)) logFault("importing a write-up", error);
    return {
      outcome: "failed",
      detail: formatPlain(isProblem(error) ? error.detail : say.unreadable(), language),
    };
  };

  const results: ImportedFile[] = [];
  for (const batch of batchesOf(
    files.filter(({ path, content }) => !content || !isCompanion(path, contents)),
  )) {
    const read = new Map<UploadedFile, Arrival | Outcome>();
    for (const file of batch) {
      read.set(file, await takeIn(caller, file, contents, publish).catch(failed));
      await breathe();
    }
    const arrivals = [...read.values()].filter((each) => "writeUp" in each);
    // After a fault each is tried by itself, so that the one at fault is named.
    const stored = await storePlainOnes(caller, arrivals, slugs).catch(() => undefined);
    for (const [{ path }, each] of read) {
      const outcome =
        "writeUp" in each ? (stored?.get(each) ?? (await storeOne(caller, each, slugs).catch(failed))) : each;
      results.push({ path, ...outcome });
      await breathe();
    }
  }
  const count = (wanted: Outcome["outcome"]): number =>
    results.filter(({ outcome }) => outcome === wanted).length;
  await audit(caller, "write-up.imported", {
    details: { created: count("created"), updated: count("updated") },
  });
  return results;
}

function* batchesOf(files: readonly UploadedFile[]): Generator<UploadedFile[]> {
  let [start, bytes] = [0, 0];
  for (const [index, { content }] of files.entries()) {
    bytes += content?.length ?? 0;
    const end = index + 1;
    if (end < files.length && end - start < BATCH.files && bytes < BATCH.bytes) continue;
    yield files.slice(start, end);
    [start, bytes] = [end, 0];
  }
}

/** An export's original text or unpublished changes, which are read with their write-up. */
function isCompanion(path: string, contents: Contents): boolean {
  if (isOriginalFile(path)) return contents.get(path.replace(/\.original\.txt$/, ".md")) !== undefined;
  return path.endsWith(UNPUBLISHED) && contents.get(path.slice(0, -UNPUBLISHED.length)) !== undefined;
}

/** A write-up is only read. Any other file is dealt with here. */
async function takeIn(
  caller: Caller,
  { path, content, fault }: UploadedFile,
  contents: Contents,
  publish: boolean,
): Promise<Arrival | Outcome> {
  if (fault) throw new Problem("invalid", fault);
  if (!content) return { outcome: "skipped" };
  const { text } = readText(content, path);
  const read = readDocument(text, path);
  if (read && "note" in read) return importNote(caller, read.note);

  const { writeUp: found, state = publish ? "published" : "draft" } = read ?? proposeFromText(text, path);
  const writeUp = writeUpSchema.parse(found);
  if (state === "published" && writeUp.check) validateTeamCheck(writeUp.check);
  const companion = (name: string): string | undefined => {
    const bytes = name === path ? undefined : contents.get(name);
    return bytes && decodeFile(bytes, name).text;
  };
  const original = companion(path.replace(/\.md$/, ".original.txt")) ?? (read ? undefined : text);
  const later = readDocument(companion(path + UNPUBLISHED) ?? "", path + UNPUBLISHED);
  const latest = later && "writeUp" in later ? later.writeUp : writeUp;
  return { writeUp, latest, state, original, isOwnFormat: read !== undefined };
}

async function importNote(caller: Caller, { case: slug, markdown }: TeamNote): Promise<Outcome> {
  const before = await getTeamNote(caller, slug);
  if (before.markdown === markdown) return { outcome: "unchanged", slug, isNote: true };
  await saveTeamNote(caller, slug, { markdown, baseRevision: before.revision });
  return { outcome: before.markdown ? "updated" : "created", slug, isNote: true };
}
