// Storing what an import has read: as a new write-up, or on top of the one that it was exported from.
import type { Caller } from "@/lib/access/caller";
import {
  type Beginning,
  findOriginal,
  findWholeWriteUps,
  findWriteUp,
  insertWriteUps,
  setArchived,
  type WholeWriteUp,
} from "@/lib/store/write-ups";
import type { WriteUpDocument } from "@/lib/write-ups/document";
import { isSame } from "@/lib/write-ups/merge";
import type { WriteUp } from "@/lib/write-ups/write-up";
import { isBuiltIn } from "./catalogue";
import { folderCases } from "./team-folder";
import { addWriteUp, isReserved } from "./write-up-drafts";
import { credentialsIn } from "./write-up-flags";
import { putOnTop } from "./write-up-saves";
import { publishWriteUp } from "./write-up-states";
import { editable, getWriteUp, revisionOf, stateOf, type WriteUpView } from "./write-ups";

export interface Arrival extends WriteUpDocument {
  /** With the changes that were not published. Without any, it is `writeUp` itself. */
  latest: WriteUp;
  /** It had Casebook's front matter, so its slug names a write-up and is no mere proposal. */
  isOwnFormat: boolean;
}

export interface Stored extends Pick<WriteUpView, "slug" | "title" | "state" | "credentials"> {
  outcome: "created" | "updated" | "unchanged";
}

/**
 * Settles in one transaction those that are plainly new or unchanged, which in a large import is nearly all. Each
 * transaction that publishes also makes every process load the catalogue again. `slugs` are those that the import has used.
 */
export async function storePlainOnes(
  caller: Caller,
  arrivals: readonly Arrival[],
  slugs: Set<string>,
): Promise<Map<Arrival, Stored>> {
  const known = await findWholeWriteUps(arrivals.map(({ writeUp }) => writeUp.slug));
  const seen = new Set<string>();
  const fresh: Arrival[] = [];
  const stored = new Map<Arrival, Stored>();
  const settle = (arrival: Arrival, outcome: Stored["outcome"]): void => {
    const { writeUp, state } = arrival;
    const { slug, title } = writeUp;
    stored.set(arrival, { outcome, slug, title, state, credentials: credentialsIn(writeUp) });
  };
  for (const arrival of arrivals) {
    const { slug } = arrival.writeUp;
    const isFirst = !slugs.has(slug) && !seen.has(slug);
    seen.add(slug);
    if (!isFirst || arrival.latest !== arrival.writeUp || (await isReserved(slug))) continue;
    const before = known.get(slug);
    if (!before) fresh.push(arrival);
    else if (isUnchanged(arrival, before)) settle(arrival, "unchanged");
  }
  const rows = fresh.map((arrival) => ({ ...beginningOf(arrival), writeUp: arrival.writeUp }));
  if (rows.length > 0 && (await insertWriteUps(caller.name, rows)))
    for (const arrival of fresh) settle(arrival, "created");
  // Only now: after a fault each is tried again by itself, and must not meet its own slug.
  for (const { slug } of stored.values()) slugs.add(slug);
  return stored;
}

/** A second file with one of `slugs` is another write-up, and not a change to the first. */
export async function storeOne(caller: Caller, arrival: Arrival, slugs: Set<string>): Promise<Stored> {
  const { writeUp, latest, state, original, isOwnFormat } = arrival;
  let { slug } = writeUp;
  let outcome: Stored["outcome"] = "created";
  const isKnown = (await folderCases()).writeUps.has(slug) || (await findWriteUp(slug)) !== undefined;
  if (isOwnFormat && isKnown && !slugs.has(slug) && !isBuiltIn(slug)) {
    outcome = await update(caller, arrival, { ...latest, slug });
  } else if (!isOwnFormat && (await findOriginal(slug)) === original) {
    outcome = state === "published" ? await publishUntouched(caller, slug) : "unchanged";
  } else {
    slug = await addWriteUp(caller, writeUp, beginningOf(arrival));
    if (latest !== writeUp) await putOnTop(caller, { ...latest, slug }, "import");
  }
  slugs.add(slug);
  const view = await getWriteUp(caller, slug);
  return { outcome, slug, title: view.title, state: view.state, credentials: view.credentials };
}

function isUnchanged({ writeUp, state, original, isOwnFormat }: Arrival, before: WholeWriteUp): boolean {
  const isSameSource = isOwnFormat || original === before.original;
  return isSameSource && state === stateOf(before) && isSame(writeUp, before.untouched);
}

function beginningOf({ original, state }: Arrival): Beginning {
  return { original, published: state === "published", archived: state === "archived" };
}

/** What was there stays in the history. A draft never changes what readers see. */
async function update(
  caller: Caller,
  { writeUp, state }: WriteUpDocument,
  latest: WriteUp,
): Promise<"updated" | "unchanged"> {
  const { slug } = writeUp;
  const before = await editable(caller, slug);
  const isArchived = state === "archived";
  const wouldGoLive = state === "draft" && before.publishedRevision !== null;
  if (isArchived !== before.archived && !wouldGoLive) await setArchived(slug, isArchived);
  if (state === "published") {
    const live = before.publishedRevision && (await revisionOf(slug, before.publishedRevision)).writeUp;
    if (!isSame(live, writeUp))
      await publishWriteUp(caller, slug, { revision: await putOnTop(caller, writeUp, "import") });
  }
  await putOnTop(caller, latest, "import");
  return isSame(before, await editable(caller, slug)) ? "unchanged" : "updated";
}

/** The same notes again, now to be published. What has been edited or archived since is left as it is. */
async function publishUntouched(caller: Caller, slug: string): Promise<"updated" | "unchanged"> {
  const { revision, publishedRevision, archived } = await editable(caller, slug);
  if (revision > 1 || publishedRevision !== null || archived) return "unchanged";
  await publishWriteUp(caller, slug, { revision });
  return "updated";
}
