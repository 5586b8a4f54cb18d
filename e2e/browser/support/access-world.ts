import { expect } from "@playwright/test";
import type { Role } from "@/lib/access/caller";
import { newId } from "@/lib/access/tokens";
import { DAY } from "@/lib/diagnosis/time";
import { database } from "@/lib/store/database";
import { storedVerdict } from "@/lib/store/verdict";
import { diagnosisOf, findingOf, resultOf } from "@/lib/testing/samples";
import { AS_ADMIN, type Casebook } from "./casebook";
import { PASSWORD } from "./pages";
import { inDatabaseOf, seedCluster } from "./seed";

export type Credentials = Record<string, string>;

export const SEEDED_CASE = "image-pull-secret-missing";

/** Invites someone, and signs them in. */
export async function join(
  casebook: Casebook,
  email: string,
  role: Role,
  groups: string[] = [],
): Promise<{ cookie: string }> {
  const { body } = await casebook.api<{ url: string }>("POST", "/api/v1/invites", { email, role, groups });
  const token = new URL(body.url).searchParams.get("token");
  const { headers } = await casebook.api("POST", "/api/v1/invites/accept", { token, password: PASSWORD }, {});
  return { cookie: headers.getSetCookie()[0]?.split(";")[0] ?? "" };
}

/** An ended run, in a batch of its own, whose one finding is about a Deployment called `name`. */
export function seedRun(
  casebook: Casebook,
  clusterId: string,
  name: string,
  drawnFrom?: string[],
): Promise<{ runs: string; batches: string }> {
  const findings = [findingOf({ kind: "Deployment", namespace: "shop", name })];
  const results = drawnFrom
    ? [resultOf({ case: SEEDED_CASE }), resultOf({ case: "rancher-node-stuck-deleting", findings })]
    : [resultOf({ case: SEEDED_CASE, findings })];
  const verdict = storedVerdict(diagnosisOf(results, { source: { type: "cluster", name } }));
  const run = { id: newId(), batchId: newId(), clusterId, drawnFrom: drawnFrom && JSON.stringify(drawnFrom) };
  const ended = { source: "cluster", state: "done", createdBy: "seed", finishedAt: new Date() };
  return inDatabaseOf(casebook, async () => {
    await database().run.create({ data: { ...run, ...ended, ...verdict } });
    return { runs: run.id, batches: run.batchId };
  });
}

/** The id of the finding about this object, once the worker has added its run to the cluster's history. */
export async function trackedFinding(casebook: Casebook, clusterId: string, name: string): Promise<string> {
  const find = async (): Promise<string | undefined> => {
    const path = `/api/v1/clusters/${clusterId}/findings`;
    const { body } = await casebook.api<{ findings: { id: string; object: { name: string } }[] }>(
      "GET",
      path,
    );
    return body.findings.find(({ object }) => object.name === name)?.id;
  };
  await expect.poll(find).toBeDefined();
  return (await find()) ?? "";
}

/** Makes the things that the table's paths name. */
export class World {
  readonly #casebook: Casebook;
  readonly #made = new Map<string, string>();

  /** By the segment that comes before a parameter. Each is given the credentials of whoever will use the thing. */
  readonly #makers: Record<string, (as: Credentials) => Promise<string>> = {
    alerts: () => Promise.resolve("KubePodCrashLooping"),
    batches: async () => (await seedRun(this.#casebook, await this.one("clusters"), "api")).batches,
    cases: () => Promise.resolve(SEEDED_CASE),
    clusters: () => seedCluster(this.#casebook, "open"),
    findings: async () => {
      await this.one("runs");
      return trackedFinding(this.#casebook, await this.one("clusters"), "api");
    },
    invites: () => this.#post("/invites", {}),
    mutes: async () => {
      const until = new Date(Date.now() + DAY).toISOString();
      return this.#post(`/clusters/${await this.one("clusters")}/mutes`, {
        case: SEEDED_CASE,
        namespace: newId(),
        reason: "Known",
        until,
      });
    },
    "notification-targets": () =>
      this.#post("/notification-targets", {
        name: newId(),
        kind: "webhook",
        url: `${this.#casebook.url}/api/health`,
      }),
    people: async () => {
      const as = await join(this.#casebook, `${newId()}@example.com`, "viewer");
      return (await this.#casebook.api<{ person: { id: string } }>("GET", "/api/v1/account", undefined, as))
        .body.person.id;
    },
    revisions: () => Promise.resolve("1"),
    runs: async () => (await seedRun(this.#casebook, await this.one("clusters"), "api")).runs,
    s: async () =>
      (await this.#post(`/runs/${await this.one("runs")}/shares`, {}, "url")).replace(/.*\//, ""),
    shares: async () => this.#post(`/runs/${await this.one("runs")}/shares`, {}),
    tokens: (as) => this.#post("/tokens", { name: "ci" }, "id", as),
    "write-ups": () => this.#post("/write-ups", { text: "# An outage\n\nIt passed.", publish: true }, "slug"),
  };

  constructor(casebook: Casebook) {
    this.#casebook = casebook;
  }

  /** The path with real things in it. With `owner`, the last of them is new, and theirs to delete. */
  async fill(path: string, owner?: Credentials): Promise<string> {
    const segments = path.split("/");
    for (const [index, segment] of path.split("/").entries()) {
      if (!segment.startsWith("[")) continue;
      const kind = segments[index - 1] ?? "";
      segments[index] = await (owner && index === segments.length - 1
        ? this.#make(kind, owner)
        : this.one(kind));
    }
    return segments.join("/");
  }

  /** The path with a row's query, in which `<runs>` becomes the id of a run, and so on. */
  async withQuery(path: string, query?: string): Promise<string> {
    if (!query) return path;
    const [placeholder, kind = ""] = /<(\w+)>/.exec(query) ?? [];
    return `${path}?${placeholder ? query.replace(placeholder, await this.one(kind)) : query}`;
  }

  /** The same one each time. */
  async one(kind: string): Promise<string> {
    const id = this.#made.get(kind) ?? (await this.#make(kind, AS_ADMIN));
    this.#made.set(kind, id);
    return id;
  }

  #make(kind: string, as: Credentials): Promise<string> {
    const maker = this.#makers[kind];
    if (!maker) throw new Error(`Add a maker for "${kind}" to access-world.ts.`);
    return maker(as);
  }

  async #post(path: string, sent: object, field = "id", as: Credentials = AS_ADMIN): Promise<string> {
    const { body } = await this.#casebook.api<Record<string, string>>("POST", `/api/v1${path}`, sent, as);
    if (!body[field]) throw new Error(`${path} gave no ${field}: ${JSON.stringify(body)}`);
    return body[field];
  }
}
