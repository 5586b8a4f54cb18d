import { defineMessages } from "@/lib/i18n/message";
import { isRecord } from "@/lib/snapshot/objects";
import { Fault } from "./faults";

const say = defineMessages("list", {
  looping: {
    en: "The server kept sending the same page. A proxy in front of it may be dropping the `continue` parameter.",
    "zh-Hans": "服务器反复返回同一页。可能是前面的代理丢掉了 `continue` 参数。",
  },
  endless: {
    en: "The server sent {count} empty pages in a row, and no last one. Check any proxy in front of it.",
    "zh-Hans": "服务器连续返回了 {count} 个空页，始终没有最后一页。请检查它前面的代理。",
  },
});

/** A proxy that filters lists can empty any page. This many hold all the pods that a cluster may have. */
export const MOST_EMPTY_PAGES = 300;

/** Follows one pass over a list, and throws a `Fault` once its pages lead nowhere. */
export class PageChain {
  readonly #tokens = new Set<string>();
  readonly #openers = new Set<string>();
  #emptyInARow = 0;

  /** Call it before using a page. A busy server has a fresh token for the same page, so the objects must tell. */
  receive(items: readonly unknown[]): void {
    const [first] = items;
    this.#emptyInARow = items.length === 0 ? this.#emptyInARow + 1 : 0;
    if (!isRecord(first) || !isRecord(first.metadata)) return;
    refuseRepeat(this.#openers, JSON.stringify([first.metadata.namespace, first.metadata.name]));
  }

  /** Call it before using the next page. */
  follow(token: string): void {
    refuseRepeat(this.#tokens, token);
    if (this.#emptyInARow >= MOST_EMPTY_PAGES) throw new Fault(say.endless({ count: MOST_EMPTY_PAGES }));
  }
}

function refuseRepeat(seen: Set<string>, key: string): void {
  if (seen.has(key)) throw new Fault(say.looping());
  seen.add(key);
}
