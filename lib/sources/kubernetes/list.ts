import { setImmediate } from "node:timers/promises";
import { defineMessages } from "@/lib/i18n/message";
import type { Kind } from "@/lib/snapshot/kinds";
import { isRecord, type KubeObject } from "@/lib/snapshot/objects";
import type { Read } from "@/lib/snapshot/snapshot";
import type { ApiClient } from "./api-client";
import type { Body } from "./body";
import { Fault, onlyFault } from "./faults";
import { itemsOf } from "./list-shape";
import { withoutManagedFields } from "./managed-fields";
import { PageChain } from "./paging";

const say = defineMessages("list", {
  expired: {
    en: "The list expired twice before its last page (410). Check again, or check fewer namespaces.",
    "zh-Hans": "列表在读完之前两次过期（410）。请重新检查，或减少检查的命名空间。",
  },
  tooMany: {
    en: "The list passed the limit of {most, number} objects. Check fewer namespaces.",
    "zh-Hans": "列表超过了 {most, number} 个对象的上限。请减少检查的命名空间。",
  },
  nameless: {
    en: "The list held entries that are not Kubernetes objects.",
    "zh-Hans": "列表中含有不是 Kubernetes 对象的条目。",
  },
});

const PAGE_SIZE = 500;
const MOST_OBJECTS = 1_000_000;
/** Kubernetes' own limit for a cluster. */
const MOST_PODS = 150_000;

/** As the API server writes the built-in kinds. A custom kind's token comes after its items. */
const TOKEN_BEFORE_ITEMS = /^[^[]*"continue":"([\w=-]+)"/;

/** A server that knows neither form sends whole objects, which are trimmed all the same. */
const METADATA_ONLY = ["v1", "v1beta1"]
  .map((version) => `application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=${version}`)
  .concat("application/json")
  .join(",");

export interface ListRequest {
  /** Where discovery found the kind. */
  root: string;
  kind: Kind;
  namespace?: string;
  fieldSelector?: string;
  metadataOnly: boolean;
  dropsManagedFields?: boolean;
  /** No further page is asked for once there are this many objects. */
  most?: number;
}

interface Place {
  limit: number;
  continue?: string;
}

interface Page {
  items: unknown[];
  next?: string;
}

export interface ListSink {
  admit(raw: unknown): KubeObject | undefined;
  /** Negative when a list starts again. */
  onCount(added: number): void;
}

/** Reads every page. Whatever goes wrong, it keeps what had arrived. */
export async function listAll(
  client: ApiClient,
  request: ListRequest,
  sink: ListSink,
): Promise<Pick<Read, "state" | "problem" | "objects">> {
  let longest: KubeObject[] = [];
  for (let isRestart = false; ; isRestart = true) {
    const objects: KubeObject[] = [];
    try {
      await readPages(client, request, sink, objects);
      return { state: "read", objects };
    } catch (error) {
      const { status, detail } = onlyFault(error);
      if (objects.length >= longest.length) longest = objects;
      if (status === 410 && !isRestart) sink.onCount(-objects.length);
      else if (status === 410) return { state: "cut-short", problem: say.expired(), objects: longest };
      else if (longest.length > 0) return { state: "cut-short", problem: detail, objects: longest };
      else
        return status === 403 ? { state: "denied", objects } : { state: "failed", problem: detail, objects };
    }
  }
}

export async function readPage(client: ApiClient, request: ListRequest, place: Place): Promise<Page> {
  return pageIn(await fetchPage(client, request, place), client, request);
}

function fetchPage(
  client: ApiClient,
  { root, kind, namespace, fieldSelector, metadataOnly }: ListRequest,
  place: Place,
): Promise<Body> {
  const within = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  return client.get(`${root}${within}/${kind.plural}`, {
    query: { ...place, fieldSelector },
    accept: metadataOnly ? METADATA_ONLY : undefined,
  });
}

function pageIn(
  body: Body,
  client: ApiClient,
  { kind, metadataOnly, dropsManagedFields }: ListRequest,
): Page {
  const list = client.parse(body, dropsManagedFields ? withoutManagedFields : undefined);
  const items = itemsOf(list, { kind, metadataOnly });
  if (!items) throw client.notKubernetes();
  const next = isRecord(list.metadata) ? list.metadata.continue : undefined;
  return { items, next: typeof next === "string" && next ? next : undefined };
}

async function readPages(
  client: ApiClient,
  request: ListRequest,
  sink: ListSink,
  objects: KubeObject[],
): Promise<void> {
  const { most = request.kind.plural === "pods" ? MOST_PODS : MOST_OBJECTS } = request;
  const chain = new PageChain();
  const ask = (token?: string): Promise<Body> =>
    fetchPage(client, request, { limit: PAGE_SIZE, continue: token });
  const take = (body: Body): string | undefined => {
    const { items, next } = pageIn(body, client, request);
    chain.receive(items);
    const admitted = items.map((item) => sink.admit(item)).filter((object) => object !== undefined);
    for (const object of admitted) objects.push(object);
    sink.onCount(admitted.length);
    if (admitted.length < items.length) throw new Fault(say.nameless());
    if (next && objects.length >= most) throw new Fault(say.tooMany({ most }));
    if (next) chain.follow(next);
    return next;
  };

  for (let arriving = ask(); ;) {
    const body = await arriving;
    const foreseen =
      objects.length + PAGE_SIZE < most ? TOKEN_BEFORE_ITEMS.exec(body.opening)?.[1] : undefined;
    if (foreseen) {
      arriving = ask(foreseen);
      // A fault in this page leaves the next one unheard.
      arriving.catch(() => undefined);
      // The request goes out first, so that the server works while this page is parsed.
      await setImmediate();
    }
    const next = take(body);
    // Only the lack of a token ends a list: a page may be short, or empty.
    if (!next) return;
    if (next !== foreseen) arriving = ask(next);
  }
}
