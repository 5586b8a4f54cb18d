// One write-up or team note as a Markdown file with front matter.
import { z } from "zod";
import { Problem } from "@/lib/i18n/problem";
import type { Signature } from "@/lib/knowledge/article";
import { signatureSchema } from "@/lib/knowledge/signature-schema";
import { isRecord } from "@/lib/snapshot/objects";
import { parseFrontMatter, partFrontMatter, type Source, withFrontMatter } from "./front-matter";
import { describe } from "./import/describe";
import { slugOfPath } from "./import/slug";
import { say } from "./messages";
import { slugSchema, WRITE_UP_STATES, type WriteUp, writeUpSchema, type WriteUpState } from "./write-up";

export interface WriteUpDocument {
  writeUp: WriteUp;
  state: WriteUpState;
  /** The text that it was imported from. In a folder this is a file of its own. */
  original?: string;
}

/** What a team has to say at the top of a built-in article. */
export interface TeamNote {
  /** The article's slug. */
  case: string;
  markdown: string;
}

/** Other tools' front matter has titles and tags too. These fields are Casebook's alone. */
const OWN_FIELD = /^(?:casebook|signatures|check):|^state: *["']?(?:draft|publish|archive)/m;
const NOTE_FIELD = /^casebook: *["']?note|^case: *["']?[a-z][a-z\d]*-[a-z-]+["']?\s*$/m;

/** By hand, a signature can be one phrase, and needs no id or example. */
const signaturesSchema = z.preprocess(
  (list) => (Array.isArray(list) ? list.map(spelledOut) : list),
  z.array(signatureSchema).max(50),
);

const { title, summary, language, area, tags, check } = writeUpSchema.shape;
const fieldsSchema = z
  .strictObject({
    casebook: z.literal("write-up"),
    slug: slugSchema,
    state: z.enum(WRITE_UP_STATES),
    title,
    summary: summary.unwrap(),
    language,
    area: area.unwrap(),
    tags: tags.unwrap(),
    signatures: signaturesSchema,
    check,
  })
  .partial();
/** A field that was left blank, as a template leaves `tags:`, is one that was left out. */
const frontSchema = z.preprocess(
  (fields) =>
    isRecord(fields)
      ? Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
      : fields,
  fieldsSchema,
);
const noteSchema = z.strictObject({ casebook: z.literal("note").optional(), case: slugSchema });

export function writeUpFile({ writeUp, state }: Pick<WriteUpDocument, "writeUp" | "state">): string {
  const { slug, title, summary, language, area, tags, signatures, check, markdown } = writeUp;
  const fields = {
    slug,
    state,
    title,
    summary,
    language,
    area,
    tags,
    signatures: signatures.map(brief),
    check,
  };
  return withFrontMatter({ casebook: "write-up", ...fields }, markdown);
}

export function noteFile(note: TeamNote): string {
  return withFrontMatter({ casebook: "note", case: note.case }, note.markdown);
}

/**
 * Reads a file that has Casebook's front matter, and gives `undefined` for any other. What the front matter
 * leaves out is proposed from the text. `state` is there only if the file gives one.
 */
export function readDocument(
  file: string,
  name?: string,
): { writeUp: WriteUp; state?: WriteUpState } | { note: TeamNote } | undefined {
  const source: Source = name ?? say.pasted();
  const parted = partFrontMatter(file);
  if (!parted && /^---\r?\n(?:\w.*\r?\n){0,20}?(?:casebook|signatures|check):/.test(file.slice(0, 4000)))
    throw new Problem("invalid", say.unclosed({ source }));
  if (!parted) return undefined;
  const { yaml, body: markdown } = parted;
  if (NOTE_FIELD.test(yaml))
    return { note: { case: parseFrontMatter(yaml, noteSchema, source).case, markdown } };
  if (!OWN_FIELD.test(yaml)) return undefined;

  const front = parseFrontMatter(yaml, frontSchema, source);
  const { state } = front;
  delete front.state;
  delete front.casebook;
  const isWhole = ["slug", "title", "summary", "language", "area", "tags", "signatures"].every(
    (field) => field in front,
  );
  const proposed = isWhole
    ? {}
    : { ...describe(markdown, { name, title: front.title }), ...(name && { slug: slugOfPath(name) }) };
  return { writeUp: writeUpSchema.parse({ ...proposed, ...front, markdown }), ...(state && { state }) };
}

function spelledOut(written: unknown, at: number): unknown {
  const signature = typeof written === "string" ? { all: [written] } : written;
  if (typeof signature !== "object" || signature === null || !("all" in signature)) return signature;
  const all = [signature.all].flat();
  return { id: `error-${at + 1}`, example: all.join(" … "), ...signature, all };
}

/** Without what the schema fills in. */
function brief({ id, all, none, caseSensitive, captures, example, ...rest }: Signature): Partial<Signature> {
  return {
    id,
    all,
    ...(none.length > 0 && { none }),
    ...rest,
    ...(caseSensitive && { caseSensitive }),
    ...(captures.length > 0 && { captures }),
    example,
  };
}
