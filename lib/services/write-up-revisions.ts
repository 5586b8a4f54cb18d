import type { Caller } from "@/lib/access/caller";
import { type RevisionRecord, revisionsOf } from "@/lib/store/write-up-revisions";
import type { Difference } from "@/lib/write-ups/difference";
import { writeUpDifference } from "@/lib/write-ups/write-up-difference";
import type { WriteUp } from "@/lib/write-ups/write-up";
import { putOnTop } from "./write-up-saves";
import { editable, editorsView, revisionOf, type WriteUpView } from "./write-ups";

export type Revision = Omit<RevisionRecord, "id">;

export interface RevisionDetail extends Revision {
  writeUp: WriteUp;
  /** The revision that `difference` starts from. The first has none. */
  against: number | null;
  difference: Difference;
}

/** The newest first. */
export async function listRevisions(caller: Caller, slug: string): Promise<Revision[]> {
  await editable(caller, slug);
  return (await revisionsOf(slug)).map(described);
}

/** By default it is compared with the revision before it. */
export async function getRevision(
  caller: Caller,
  slug: string,
  number: number,
  other?: number,
): Promise<RevisionDetail> {
  const all = await listRevisions(caller, slug);
  const revision = await revisionOf(slug, number);
  const against =
    other ?? all.find((each) => each.number < number && each.kind !== "set-aside")?.number ?? null;
  const before = against === null ? undefined : (await revisionOf(slug, against)).writeUp;
  const { writeUp } = revision;
  return { ...described(revision), writeUp, against, difference: writeUpDifference(before, writeUp) };
}

/** It comes back as a new revision, which is not published by itself. */
export async function restoreRevision(caller: Caller, slug: string, number: number): Promise<WriteUpView> {
  const record = await editable(caller, slug);
  const { writeUp } = await revisionOf(slug, number);
  return editorsView(record, await putOnTop(caller, writeUp, "restore"));
}

function described({ number, kind, author, createdAt, wasPublished }: RevisionRecord): Revision {
  return { number, kind, author, createdAt, wasPublished };
}
