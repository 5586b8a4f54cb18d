// Starting a write-up, from text or from a finding.
import { z } from "zod";
import { type Caller, requireRole } from "@/lib/access/caller";
import { newId } from "@/lib/access/tokens";
import type { Language } from "@/lib/i18n/languages";
import { Problem } from "@/lib/i18n/problem";
import { presentRich } from "@/lib/report/present";
import { type Beginning, insertWriteUps } from "@/lib/store/write-ups";
import { validateTeamCheck } from "@/lib/team-checks/validate";
import { draftFromFinding } from "@/lib/write-ups/from-finding";
import { describe } from "@/lib/write-ups/import/describe";
import { proposeWriteUp } from "@/lib/write-ups/import/propose";
import { tooLarge } from "@/lib/write-ups/import/read-text";
import { MOST_WRITE_UP_BYTES, type WriteUp, writeUpSchema } from "@/lib/write-ups/write-up";
import { audit } from "./audit";
import { isBuiltIn } from "./catalogue";
import { getRunWithDiagnosis } from "./runs";
import { teamCatalogue } from "./team-catalogue";
import { folderCases } from "./team-folder";
import { say } from "./write-up-messages";
import { type Resemblance, resemblancesOf } from "./write-up-reviews";
import { getWriteUp, type WriteUpView } from "./write-ups";

export const newWriteUpSchema = z.strictObject({
  text: z.string(),
  publish: z.boolean().default(false),
  /** In place of the one that is proposed. */
  title: z.string().trim().min(1).max(200).optional(),
});

export const findingSchema = z.strictObject({ runId: z.string().max(100), findingId: z.string().max(1000) });
type FindingRef = z.infer<typeof findingSchema>;

/** These are addresses under /write-ups and /api/v1/write-ups. */
const RESERVED = ["new", "import", "export", "previews", "signature-trials", "from-finding"];
const MOST_NUMBERED = 9;
/** Leaves room for a suffix. */
const LONGEST_STEM = 70;

export async function createWriteUp(
  caller: Caller,
  { text, publish, title }: z.infer<typeof newWriteUpSchema>,
  language: Language,
): Promise<WriteUpView & { resembles: Resemblance[] }> {
  requireRole(caller, "editor");
  if (Buffer.byteLength(text) > MOST_WRITE_UP_BYTES) throw tooLarge();
  const { writeUp: proposed, original } = proposeWriteUp({ content: text });
  const writeUp = title ? { ...proposed, title, slug: describe("", { title }).slug } : proposed;
  if (publish && writeUp.check) validateTeamCheck(writeUp.check);
  const resembles = await resemblancesOf(writeUp, language);
  const slug = await addWriteUp(caller, writeUp, { original, published: publish });
  if (publish) await audit(caller, "write-up.published", { id: slug, details: { revision: 1 } });
  return { ...(await getWriteUp(caller, slug)), resembles };
}

/** It stores nothing. */
export async function proposeFromFinding(
  caller: Caller,
  { runId, findingId }: FindingRef,
  language: Language,
): Promise<WriteUp> {
  requireRole(caller, "editor");
  const [{ diagnosis }, { articles }] = await Promise.all([
    getRunWithDiagnosis(caller, runId),
    teamCatalogue(),
  ]);
  for (const result of diagnosis ? presentRich(diagnosis, articles, language).results : []) {
    const finding = result.findings.find(({ id }) => id === findingId);
    if (!finding) continue;
    const area = articles.find(({ slug }) => slug === result.case)?.area;
    return draftFromFinding({ finding, result, area, language });
  }
  throw new Problem("not-found", say.noSuchFinding());
}

export async function createFromFinding(
  caller: Caller,
  finding: FindingRef,
  language: Language,
): Promise<WriteUpView> {
  return getWriteUp(
    caller,
    await addWriteUp(caller, await proposeFromFinding(caller, finding, language), {}),
  );
}

/** Stores it under its own slug, or the nearest that is free, and gives that slug. It never changes afterwards. */
export async function addWriteUp(caller: Caller, proposed: WriteUp, beginning: Beginning): Promise<string> {
  const writeUp = writeUpSchema.parse(proposed);
  for (let count = 1; ; count++) {
    const suffix = count <= MOST_NUMBERED ? count : newId().slice(0, 6);
    const slug = count === 1 ? writeUp.slug : `${writeUp.slug.slice(0, LONGEST_STEM)}-${suffix}`;
    if (await isReserved(slug)) continue;
    if (await insertWriteUps(caller.name, [{ ...beginning, writeUp: { ...writeUp, slug } }])) return slug;
  }
}

/** Whether something other than a stored write-up has this address. */
export async function isReserved(slug: string): Promise<boolean> {
  return RESERVED.includes(slug) || isBuiltIn(slug) || (await folderCases()).writeUps.has(slug);
}
