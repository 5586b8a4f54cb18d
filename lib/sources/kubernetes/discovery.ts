import { z } from "zod";
import { remembering } from "@/lib/remembering";
import type { Kind } from "@/lib/snapshot/kinds";
import type { ApiClient } from "./api-client";
import { onlyFault } from "./faults";

/** These documents are small, and a server that is alive has them at hand. */
const STALL_MS = 20_000;

const versionSchema = z.object({ gitVersion: z.string().regex(/^v?\d[\w.+-]{0,80}$/) });
const resourcesSchema = z.object({
  groupVersion: z.string().optional(),
  // A version with nothing in it is a fault on the way, as it is to kubectl, and rules out no kind.
  resources: z
    .array(
      z.object({ name: z.string(), kind: z.string().default(""), namespaced: z.boolean().default(true) }),
    )
    .min(1),
});
const groupsSchema = z.object({
  groups: z
    .array(
      z.object({ name: z.string(), versions: z.array(z.object({ version: z.string().regex(/^\w+$/) })) }),
    )
    .min(1),
});

type Resources = z.infer<typeof resourcesSchema>["resources"];

/** A kind, as the server describes it. */
export interface Served {
  root: string;
  kind: Kind;
  /** It has a status subresource. */
  hasStatus: boolean;
}

/** Finds where a server keeps each kind, asking only about the groups that are needed, once each. */
export class Discovery {
  readonly #client: ApiClient;
  readonly #documents = remembering<Promise<unknown>>(Infinity);

  constructor(client: ApiClient) {
    this.#client = client;
  }

  /**
   * Proves that this is an API server and that it accepts the credentials, and gives its version if it tells.
   * The version alone would prove neither, since anyone may read it.
   */
  async greet(stallMs?: number): Promise<string | undefined> {
    await this.#resourcesAt("/api/v1", stallMs);
    try {
      return (await this.#fetch("/version", versionSchema)).gitVersion;
    } catch (error) {
      onlyFault(error);
      return undefined;
    }
  }

  /** The path of a group's version that serves the kind. Nothing only when the server's own lists rule it out. */
  async locate({ group, version, plural }: Kind): Promise<string | undefined> {
    const serves = async (root: string): Promise<boolean> =>
      (await this.#resourcesAt(root)).some(({ name }) => name === plural);
    if (!group) {
      if (await serves(`/api/${version}`)) return `/api/${version}`;
      // The core kinds cannot be switched off.
      throw this.#client.notKubernetes();
    }

    try {
      if (await serves(`/apis/${group}/${version}`)) return `/apis/${group}/${version}`;
    } catch (error) {
      if (onlyFault(error).status !== 404) throw error;
    }
    return (await this.describe(group, plural))?.root;
  }

  /** At the version that the server prefers, of those that have it. */
  async describe(group: string, plural: string): Promise<Served | undefined> {
    const { groups } = await this.#fetch("/apis", groupsSchema);
    for (const { version } of groups.find(({ name }) => name === group)?.versions ?? []) {
      const root = `/apis/${group}/${version}`;
      const resources = await this.#resourcesAt(root);
      const found = resources.find(({ name }) => name === plural);
      if (!found) continue;
      const kind = { kind: found.kind, group, version, plural, namespaced: found.namespaced };
      return { root, kind, hasStatus: resources.some(({ name }) => name === `${plural}/status`) };
    }
    return undefined;
  }

  /** By its kind, at the version that is asked for or else the preferred one. The plural and the scope are the server's. */
  async find({ group, version: asked, kind: name }: Kind): Promise<Omit<Served, "hasStatus"> | undefined> {
    const groups = group
      ? (await this.#fetch("/apis", groupsSchema)).groups
      : [{ name: "", versions: [{ version: "v1" }] }];
    const versions = groups.find((each) => each.name === group)?.versions.map(({ version }) => version) ?? [];
    for (const version of versions.toSorted((a, b) => Number(b === asked) - Number(a === asked))) {
      const root = group ? `/apis/${group}/${version}` : `/api/${version}`;
      const resources = await this.#resourcesAt(root);
      // A subresource has its parent's kind, and a slash in its name.
      const found = resources.find((each) => each.kind === name && /^[a-z\d-]+$/.test(each.name));
      if (found)
        return {
          root,
          kind: { kind: name, group, version, plural: found.name, namespaced: found.namespaced },
        };
    }
    return undefined;
  }

  async #resourcesAt(root: string, stallMs?: number): Promise<Resources> {
    const { groupVersion, resources } = await this.#fetch(root, resourcesSchema, stallMs);
    if (groupVersion && groupVersion !== root.replace(/^\/apis?\//, "")) throw this.#client.notKubernetes();
    return resources;
  }

  #fetch<T>(path: string, schema: z.ZodType<T>, stallMs = STALL_MS): Promise<T> {
    const read = async (): Promise<T> => {
      const parsed = schema.safeParse(await this.#client.getJson(path, { stallMs }));
      if (!parsed.success) throw this.#client.notKubernetes();
      return parsed.data;
    };
    // A path has one schema.
    return this.#documents(path, read) as Promise<T>;
  }
}
