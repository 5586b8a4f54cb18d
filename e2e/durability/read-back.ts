// Holds what a server has to what its ledger says.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Share } from "@/lib/services/shares";
import type { Listing } from "@/lib/services/write-up-lists";
import type { WriteUpView } from "@/lib/services/write-ups";
import { sqliteAdapter } from "@/lib/store/sqlite";
import { CRASHING } from "./cluster";
import type { Fate, Ledger } from "./ledger";

/** Everything is looked for in the lists. What has been touched since the last time is also read in full. */
export async function readBack(ledger: Ledger, { mayWrite = true, opensLinks = true } = {}): Promise<void> {
  await readClusters(ledger, mayWrite);
  await readWriteUps(ledger);
  await readLinks(ledger, opensLinks);
  if (!mayWrite) return;
  for (const id of ledger.runs) {
    if (!ledger.touched.has(id)) continue;
    const { state, status, error } = await ledger.server.ended(id);
    if (state === "done") assert.equal(status, "affected");
    else assert.match(error ?? "", /stopped while this run was under way|disk .* is full/);
  }
  ledger.touched.clear();
}

export function readAllBack(ledger: Ledger): Promise<void> {
  const { clusters, writeUps, links, runs, touched } = ledger;
  for (const entries of [clusters, writeUps, links, runs])
    for (const entry of entries.values()) touched.add(entry);
  return readBack(ledger);
}

/** Once something has been seen to be there or not, it must stay so. */
function settle(what: string, entry: { fate: Fate }, isThere: boolean): void {
  if (entry.fate === "unanswered") entry.fate = isThere ? "acknowledged" : "refused";
  assert.equal(
    isThere,
    entry.fate === "acknowledged",
    `${what} was ${entry.fate}, and is ${isThere ? "there" : "gone"}.`,
  );
}

async function readClusters(
  { server, cluster, clusters, touched }: Ledger,
  mayWrite: boolean,
): Promise<void> {
  const listed = await server.api<{ clusters: { id: string; name: string }[] }>("GET", "/api/v1/clusters");
  const ids = new Map(listed.clusters.map(({ name, id }) => [name, id]));
  for (const [name, entry] of clusters) {
    const id = ids.get(name);
    settle(name, entry, id !== undefined);
    if (!id || !mayWrite || !touched.has(entry)) continue;
    cluster.takeTokens();
    await server.api("POST", `/api/v1/clusters/${entry.id ?? id}/test`);
    assert.ok(cluster.takeTokens().has(name), `The credentials of ${name} are not those that were given.`);
  }
}

async function readWriteUps({ server, writeUps, touched }: Ledger): Promise<void> {
  const listed = await server.api<Listing>("GET", "/api/v1/write-ups?pageSize=10000");
  const slugs = new Map(listed.writeUps.map(({ title, slug }) => [title, slug]));
  for (const [title, entry] of writeUps) {
    settle(title, entry, slugs.has(title));
    entry.slug ??= slugs.get(title);
    if (!entry.slug || !touched.has(entry)) continue;
    const path = `/api/v1/write-ups/${entry.slug}`;
    const { original } = await server.api<{ original: string }>("GET", `${path}/original`);
    assert.equal(original, entry.original);
    const { revision, markdown } = await server.api<WriteUpView>("GET", path);
    const { head = { revision: 1, markdown }, pending } = entry;
    const isEdited = pending !== undefined && revision !== head.revision;
    assert.deepEqual(
      { revision, markdown },
      isEdited ? { revision: head.revision + 1, markdown: pending } : head,
    );
    const later = await server.ask("GET", `${path}/revisions/${revision + 1}`);
    assert.equal(later.status, 404, `An edit of ${title} was stored in part.`);
    [entry.head, entry.pending] = [{ revision, markdown }, undefined];
  }
}

async function readLinks({ server, links, touched }: Ledger, opensLinks: boolean): Promise<void> {
  const { shares } = await server.api<{ shares: Share[] }>("GET", "/api/v1/shares");
  const listed = new Map(shares.map(({ id, url }) => [id, url && new URL(url).pathname]));
  for (const [id, path] of listed) {
    if (links.has(id)) continue;
    assert.ok(path, "A link that got no answer was stored without its address.");
    touched.add(links.set(id, { path }).get(id));
  }
  for (const [id, entry] of links) {
    if (entry.revoked === "unanswered") entry.revoked = listed.get(id) ? undefined : "acknowledged";
    assert.equal(listed.get(id), entry.revoked ? null : entry.path);
    if (!opensLinks || !touched.has(entry)) continue;
    const { status, text } = await server.ask("GET", entry.path, undefined, {});
    assert.deepEqual([status, text.includes(CRASHING)], entry.revoked ? [404, false] : [200, true]);
  }
}

/** Call it after the next start, so that the server is the first to meet what a kill has left. */
export async function checkIntegrity(dataDir: string): Promise<void> {
  const connection = await sqliteAdapter(join(dataDir, "casebook.db")).connect();
  const pragma = async (name: string): Promise<unknown[]> =>
    (await connection.queryRaw({ sql: `PRAGMA ${name}`, args: [], argTypes: [] })).rows.flat();
  try {
    assert.deepEqual(await pragma("integrity_check"), ["ok"]);
    assert.deepEqual(await pragma("foreign_key_check"), []);
    assert.deepEqual(await pragma("journal_mode"), ["wal"]);
  } finally {
    await connection.dispose();
  }
}
