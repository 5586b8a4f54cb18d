// Writes through the API, and keeps what was sent and what was answered.
import assert from "node:assert/strict";
import { CASE, type Cluster } from "./cluster";
import { drawn } from "./seeded";
import type { Answer, Server } from "./server";

/** The fields that are read from the answers to writes. Each answer has those of its own sort. */
interface Made {
  id: string;
  url: string;
  slug: string;
  revision: number;
  markdown: string;
}

export const WRITES = ["cluster", "write-up", "edit", "link", "revocation", "run"] as const;
export type Write = (typeof WRITES)[number];

/** A write that got no answer may have been stored or not, but only whole. */
export type Fate = "acknowledged" | "refused" | "unanswered";

export interface WriteUpEntry {
  fate: Fate;
  original: string;
  slug?: string;
  /** Its latest edit that was acknowledged, or its import. */
  head?: { revision: number; markdown: string };
  /** An edit that is under way, or got no answer. */
  pending?: string;
}

export interface LinkEntry {
  path: string;
  revoked?: Fate;
}

/** From a line to dozens of the database's pages. */
const LINES = [1, 10, 100, 600];

export class Ledger {
  /** By name, which is also its token. */
  readonly clusters = new Map<string, { fate: Fate; id?: string }>();
  /** By title. */
  readonly writeUps = new Map<string, WriteUpEntry>();
  readonly links = new Map<string, LinkEntry>();
  readonly runs = new Set<string>();
  /** The entries, and ids of runs, that are new or have changed since they were last read back in full. */
  readonly touched = new Set<unknown>();
  readonly acknowledged: Record<Write, number> = {
    cluster: 0,
    "write-up": 0,
    edit: 0,
    link: 0,
    revocation: 0,
    run: 0,
  };
  readonly refusals: Answer<Record<string, string>>[] = [];
  unanswered = 0;
  /** What links and runs are made of. */
  base = { clusterId: "", runId: "" };
  readonly server: Server;
  readonly cluster: Cluster;
  readonly #seed: number;
  #serial = 0;

  constructor(server: Server, cluster: Cluster, seed: number) {
    [this.server, this.cluster, this.#seed] = [server, cluster, seed];
  }

  /** Makes one of each thing that other writes build on. */
  async begin(): Promise<void> {
    assert.equal(await this.write("cluster"), "acknowledged", this.refusals[0]?.text);
    const clusterId = [...this.clusters.values()][0]?.id ?? "";
    const run = await this.server.run(clusterId, { cases: [CASE] });
    assert.equal(run.status, "affected");
    this.base = { clusterId, runId: run.id };
    for (const write of ["write-up", "link"] as const) assert.equal(await this.write(write), "acknowledged");
  }

  async write(write: Write): Promise<Fate> {
    const serial = ++this.#serial;
    if (write === "cluster") return this.#addCluster(serial);
    if (write === "link") return this.#addLink();
    if (write === "run") return this.#startRun();
    if (write === "revocation") return this.#revoke(serial);
    return write === "edit" ? this.#edit(serial) : this.#addWriteUp(serial);
  }

  async #addCluster(serial: number): Promise<Fate> {
    const name = `cluster-${serial}`;
    const request = { name, kubeconfig: this.cluster.kubeconfig(name) };
    const { fate, body } = await this.#send("cluster", "POST", "/clusters", request);
    this.#note(this.clusters, name, { fate, id: body?.id });
    return fate;
  }

  async #addWriteUp(serial: number): Promise<Fate> {
    const title = `Outage ${serial}`;
    const original = `# ${title}\n\n${this.#text(serial)}`;
    const request = { text: original, title, publish: serial % 3 === 0 };
    const { fate, body } = await this.#send("write-up", "POST", "/write-ups", request);
    const head = body && { revision: body.revision, markdown: body.markdown };
    this.#note(this.writeUps, title, { fate, original, slug: body?.slug, head });
    return fate;
  }

  async #edit(serial: number): Promise<Fate> {
    const free = [...this.writeUps.values()].filter(({ head, pending }) => head && !pending);
    const entry = free[drawn(free.length, this.#seed, "edited", serial)];
    if (!entry) return this.#addWriteUp(serial);
    const markdown = (entry.pending = this.#text(serial));
    const change = { markdown, baseRevision: entry.head?.revision };
    const { fate, body } = await this.#send("edit", "PATCH", `/write-ups/${entry.slug ?? ""}`, change);
    if (body) entry.head = { revision: body.revision, markdown };
    if (fate !== "unanswered") entry.pending = undefined;
    this.touched.add(entry);
    return fate;
  }

  async #addLink(): Promise<Fate> {
    const path = `/runs/${this.base.runId}/shares`;
    const { fate, body } = await this.#send("link", "POST", path, {
      case: CASE,
    });
    if (body) this.#note(this.links, body.id, { path: new URL(body.url).pathname });
    return fate;
  }

  async #revoke(serial: number): Promise<Fate> {
    // The first stays, so that there is always one to open.
    const live = [...this.links].slice(1).filter(([, { revoked }]) => !revoked);
    const [id, entry] = live[drawn(live.length, this.#seed, "revoked", serial)] ?? [];
    if (!id || !entry) return this.#addLink();
    entry.revoked = "unanswered";
    const { fate } = await this.#send("revocation", "DELETE", `/shares/${id}`);
    entry.revoked = fate === "refused" ? undefined : fate;
    this.touched.add(entry);
    return fate;
  }

  async #startRun(): Promise<Fate> {
    const path = `/clusters/${this.base.clusterId}/runs`;
    const { fate, body } = await this.#send("run", "POST", path, { cases: [CASE] });
    if (body) for (const set of [this.runs, this.touched]) set.add(body.id);
    return fate;
  }

  #text(serial: number): string {
    const length = LINES[drawn(LINES.length, this.#seed, "lines", serial)] ?? 1;
    return Array.from(
      { length },
      (_, line) => `Step ${line} of note ${serial}: 节点 was drained, and the queue caught up.\n`,
    ).join("");
  }

  #note<Entry>(entries: Map<string, Entry>, key: string, entry: Entry): void {
    entries.set(key, entry);
    this.touched.add(entry);
  }

  async #send(
    write: Write,
    method: string,
    path: string,
    request?: object,
  ): Promise<{ fate: Fate; body?: Made }> {
    const answer = await this.server.ask(method, `/api/v1${path}`, request).catch(() => undefined);
    if (!answer) this.unanswered++;
    else if (answer.status >= 300) this.refusals.push(answer);
    else {
      this.acknowledged[write]++;
      return { fate: "acknowledged", body: answer.body as unknown as Made };
    }
    return { fate: answer ? "refused" : "unanswered" };
  }
}
