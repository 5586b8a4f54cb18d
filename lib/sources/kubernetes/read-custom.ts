import { defineMessages, type Message } from "@/lib/i18n/message";
import {
  CUSTOM_RESOURCES,
  type CustomRead,
  type CustomResource,
  wantsCustomResource,
} from "@/lib/snapshot/custom-resources";
import { kinds, resourceName } from "@/lib/snapshot/kinds";
import type { Need } from "@/lib/snapshot/needs";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import type { Served } from "./discovery";
import { onlyFault } from "./faults";
import { readPage } from "./list";
import { PageChain } from "./paging";
import type { Reader } from "./read-kind";

const say = defineMessages("custom", {
  at: { en: "At {resource}: {problem}", "zh-Hans": "读取 {resource} 时：{problem}" },
  expired: {
    en: "The list expired before its last page (410). Check again.",
    "zh-Hans": "列表在读完之前已过期（410）。请重新检查。",
  },
  tooManyObjects: {
    en: "Casebook reads {most} objects of one custom kind at most. Check fewer namespaces.",
    "zh-Hans": "每种自定义资源最多读取 {most} 个对象。请减少检查的命名空间。",
  },
  tooManyLists: {
    en: "Casebook asks for {most} lists of custom resources at most: one for each kind, in each namespace that is named.",
    "zh-Hans": "自定义资源最多请求 {most} 个列表：每种类型在每个指定的命名空间中各算一个。",
  },
});

/** Pages are small, since a scanner's report can take megabytes. */
export const CUSTOM_LIMITS = { lists: 1000, pageSize: 100, pages: 50 };

const DEFINITION = /^([a-z\d-]+)\.([a-z\d][a-z\d.-]*)$/;

/** The follow-up on the definitions that were read: the conditions of each kind's objects. */
export async function readCustomResources(
  reader: Reader,
  needs: readonly Need[],
  { reads, namespaces }: Snapshot,
): Promise<CustomRead[]> {
  const resources = reads
    .filter(({ resource }) => resource === resourceName(kinds.CustomResourceDefinition))
    .flatMap(({ objects }) => objects.map(({ metadata }) => metadata.name))
    .filter((resource) => wantsCustomResource(needs, resource));
  const most = Math.floor(CUSTOM_LIMITS.lists / (namespaces?.length ?? 1));
  const tooMany = say.tooManyLists({ most: CUSTOM_LIMITS.lists });

  const lists = await Promise.all(
    [...new Set(resources)].map(async (resource, index): Promise<CustomRead[]> => {
      if (index >= most) return [{ resource, state: "cut-short", problem: tooMany, objects: [] }];
      const [, plural, group] = DEFINITION.exec(resource) ?? [];
      try {
        const served = plural && group ? await reader.discovery.describe(group, plural) : undefined;
        if (!served) return [{ resource, state: "not-served", objects: [] }];
        const places = (served.kind.namespaced && namespaces) || [undefined];
        return await Promise.all(places.map((namespace) => readList(reader, served, namespace)));
      } catch (error) {
        return [{ resource, ...outcomeOf(error, resource), objects: [] }];
      }
    }),
  );
  return lists.flat();
}

async function readList(
  { client, intake, progress }: Reader,
  { root, kind, hasStatus }: Served,
  namespace: string | undefined,
): Promise<CustomRead> {
  const resource = resourceName(kind);
  const objects: CustomResource[] = [];
  const list = { resource, namespace, objects };
  const { pageSize, pages } = CUSTOM_LIMITS;
  const request = { root, kind, namespace, metadataOnly: false };
  const chain = new PageChain();
  let token: string | undefined;
  try {
    for (let page = 0; page < pages; page++) {
      const { items, next } = await readPage(client, request, { limit: pageSize, continue: token });
      chain.receive(items);
      objects.push(...items.flatMap((item) => intake.admitCustom(item) ?? []));
      progress.advance(CUSTOM_RESOURCES, items.length);
      // A kind with no status of its own, and no conditions on a whole page, is data: reports, identities, rules.
      const isData = !hasStatus && objects.length === 0 && items.length >= pageSize;
      if (!next || isData) return { ...list, state: "read" };
      token = next;
      chain.follow(token);
    }
    const problem = say.at({ resource, problem: say.tooManyObjects({ most: pageSize * pages }) });
    return { ...list, state: "cut-short", problem };
  } catch (error) {
    if (token) return { ...list, state: "cut-short", problem: problemOf(error, resource) };
    return { ...list, ...outcomeOf(error, resource) };
  }
}

function outcomeOf(error: unknown, resource: string): { state: "denied" | "failed"; problem?: Message } {
  if (onlyFault(error).status === 403) return { state: "denied" };
  return { state: "failed", problem: problemOf(error, resource) };
}

function problemOf(error: unknown, resource: string): Message {
  const { status, detail } = onlyFault(error);
  return say.at({ resource, problem: status === 410 ? say.expired() : detail });
}
