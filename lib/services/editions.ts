// Which members are shown the same page for an article, so that the server can render it once for them all.
import { hash } from "node:crypto";
import type { Caller } from "@/lib/access/caller";
import { isBuiltIn } from "./catalogue";
import { choicesAmong } from "./cluster-choices";
import { listClusters } from "./clusters";
import { getTeamNote } from "./team-notes";

const MINUTE_MS = 60_000;

export interface Edition {
  /** A digest of everything but the article and the language that the page is made from. */
  key: string;
  /** The one thing in the page that is the reader's own. */
  mark?: string;
}

/** Whatever else an article's page comes to show a member must be added here. A team's own article has no edition. */
export async function editionOfArticle(caller: Caller, slug: string): Promise<Edition | undefined> {
  if (!isBuiltIn(slug)) return undefined;
  const [clusters, note] = await Promise.all([listClusters(caller), getTeamNote(caller, slug)]);
  // A note says how old it is.
  const minute = note.markdown && Math.floor(Date.now() / MINUTE_MS);
  const made = [caller.role, clusters, await choicesAmong(caller, clusters), note, minute];
  return { key: hash("sha256", JSON.stringify(made), "base64url"), mark: markOf(caller) };
}

/** Stands for a person in a page. All marks are of one length. */
export function markOf({ id }: Caller): string {
  return hash("sha256", `mark ${id}`, "base64url");
}
