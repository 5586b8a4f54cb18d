import type { Prisma, WriteUp as Row } from "@/generated/prisma/client";
import { newId } from "@/lib/access/tokens";
import type { WriteUp } from "@/lib/write-ups/write-up";
import { database } from "./database";
import { fromJson, toJson } from "./json";
import { type NewRevision, revisionRow } from "./write-up-revisions";
import { claim, newStamp, plain } from "./write-up-writes";

export type WriteUpRecord = Omit<Row, "original">;

const LARGE = { original: true } as const;

export async function findWriteUp(slug: string): Promise<WriteUpRecord | undefined> {
  return (await database().writeUp.findUnique({ where: { slug: plain(slug) }, omit: LARGE })) ?? undefined;
}

export function allWriteUps(): Promise<WriteUpRecord[]> {
  return database().writeUp.findMany({ omit: LARGE, orderBy: [{ updatedAt: "desc" }, { slug: "asc" }] });
}

export async function findOriginal(slug: string): Promise<string | undefined> {
  const row = await database().writeUp.findUnique({ where: { slug: plain(slug) }, select: LARGE });
  return fromJson(row?.original ?? null) as string | undefined;
}

export interface Beginning {
  original?: string;
  published?: boolean;
  archived?: boolean;
}

/** All of them, or false and none if a slug is taken. */
export function insertWriteUps(
  author: string,
  fresh: readonly (Beginning & { writeUp: WriteUp })[],
): Promise<boolean> {
  const rows = fresh.map(({ writeUp, original, published = false, archived = false }) => {
    const revision = revisionRow({ number: 1, kind: "import", author, writeUp }, newId());
    const head = {
      slug: revision.slug,
      ...headOf(writeUp, revision),
      ...(published && { publishedRevision: 1, publishedId: revision.id }),
      archived,
      original: toJson(original),
    };
    return { head, revision: { ...revision, wasPublished: published } };
  });
  return claim(
    database().writeUp.createMany({ data: rows.map(({ head }) => head) }),
    database().writeUpRevision.createMany({ data: rows.map(({ revision }) => revision) }),
    ...(fresh.some(({ published }) => published) ? [newStamp()] : []),
  );
}

export interface WholeWriteUp extends WriteUpRecord {
  original?: string;
  /** Its first revision, while it has no other. */
  untouched?: WriteUp;
}

/** Those of these slugs that exist. */
export async function findWholeWriteUps(slugs: string[]): Promise<Map<string, WholeWriteUp>> {
  const rows = await database().writeUp.findMany({ where: { slug: { in: slugs } } });
  const firsts = await database().writeUpRevision.findMany({
    where: { number: 1, slug: { in: rows.flatMap(({ slug, revision }) => (revision === 1 ? slug : [])) } },
    select: { slug: true, content: true },
  });
  const contents = new Map(firsts.map(({ slug, content }) => [slug, content]));
  return new Map(
    rows.map((row) => {
      const original = fromJson(row.original) as string | undefined;
      const untouched = fromJson(contents.get(row.slug) ?? null) as WriteUp | undefined;
      return [row.slug, { ...row, original, untouched }];
    }),
  );
}

/** False if someone else has added a revision of that number, and so has saved in between. */
export function addRevision(next: NewRevision): Promise<boolean> {
  const revision = revisionRow(next, newId());
  const adding = database().writeUpRevision.create({ data: revision, select: { id: true } });
  if (next.kind === "set-aside") return claim(adding);
  return claim(adding, change(revision.slug, headOf(next.writeUp, revision)));
}

export async function publishRevision(
  slug: string,
  { id, number }: { id: string; number: number },
): Promise<void> {
  await claim(
    change(slug, { publishedRevision: number, publishedId: id }),
    database().writeUpRevision.updateMany({ where: { id }, data: { wasPublished: true } }),
    newStamp(),
  );
}

export async function withdrawWriteUp(slug: string): Promise<void> {
  await claim(change(slug, { publishedRevision: null, publishedId: null }), newStamp());
}

export async function setArchived(slug: string, archived: boolean): Promise<void> {
  await claim(change(slug, { archived }), newStamp());
}

/** False unless it is archived. */
export async function deleteArchived(slug: string): Promise<boolean> {
  return (await database().writeUp.deleteMany({ where: { slug, archived: true } })).count === 1;
}

/** The ids of the revisions that are in force, the last changed first. */
export async function publishedIds(): Promise<string[]> {
  const rows = await database().writeUp.findMany({
    where: { archived: false, publishedId: { not: null } },
    select: { publishedId: true },
    orderBy: [{ updatedAt: "desc" }, { slug: "asc" }],
  });
  return rows.flatMap(({ publishedId }) => publishedId ?? []);
}

function change(slug: string, data: Partial<Row>): Prisma.PrismaPromise<unknown> {
  return database().writeUp.updateMany({ where: { slug }, data });
}

function headOf(
  { title }: WriteUp,
  { number, author, createdAt }: ReturnType<typeof revisionRow>,
): Pick<Row, "revision" | "title" | "updatedBy" | "updatedAt"> {
  return { revision: number, title: plain(title), updatedBy: author, updatedAt: createdAt };
}
