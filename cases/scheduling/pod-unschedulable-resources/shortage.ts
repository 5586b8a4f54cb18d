// Which resource keeps a pod out, and by how much.
import { type Message, term } from "@/lib/diagnosis";
import type { Node } from "@/lib/snapshot";
import type { Placement } from "../placement";
import { resourceWord } from "../resource-name";
import { say } from "./messages";
import { quantityText } from "./requests";
import type { Room } from "./room";

export interface Ask {
  resource: string;
  amount: number;
}

export interface Shortage {
  summary: Message;
  /** The resource that is most to blame. */
  resource: string;
  /** The node that comes closest. */
  node?: Node;
}

/** `asks` holds the resources that the scheduler found lacking, and is never empty. */
export function shortageOf(asks: Ask[], placement: Placement | undefined, room: Room): Shortage {
  const [{ resource: first } = { resource: "" }] = asks;
  const resources = asks.map(({ resource }) => resourceWord(resource));
  const unmeasured = { resource: first, summary: say.short({ asked: allAsked(asks) }) };
  if (!placement?.open.every(({ status }) => status?.allocatable)) return unmeasured;

  const { open, all } = placement;
  const where = open.length === all.length ? say.anyNode() : say.anyOpenNode();
  const best = (measure: (node: Node) => number): Node | undefined =>
    open.reduce<Node | undefined>((a, b) => (a && measure(a) >= measure(b) ? a : b), undefined);

  for (const { resource, amount } of asks) {
    const node = best((each) => room.allocatable(each, resource));
    const most = node ? room.allocatable(node, resource) : 0;
    if (most >= amount) continue;
    const asked = amountText({ resource, amount });
    if (most === 0) return { resource, summary: say.notOffered({ asked, where }) };
    const largest = term(quantityText(resource, most, Math.floor));
    return { resource, node, summary: say.tooBig({ asked, where, largest }) };
  }
  if (!room.isKnown) return { resource: first, summary: say.shortUnseen({ asked: allAsked(asks) }) };

  for (const { resource, amount } of asks) {
    const node = best((each) => room.free(each, resource));
    if (!node || room.free(node, resource) >= amount) continue;
    if (resource === "pods")
      return {
        resource,
        node,
        summary: say.podsFull({ where, node: node.metadata.name, most: room.allocatable(node, resource) }),
      };
    const free = term(quantityText(resource, room.free(node, resource), Math.floor));
    return { resource, node, summary: say.noRoom({ asked: amountText({ resource, amount }), where, free }) };
  }

  const roomy = open.filter((node) =>
    asks.every(({ resource, amount }) => room.free(node, resource) >= amount),
  );
  if (roomy.length === 0)
    return { resource: first, summary: say.notTogether({ asked: allAsked(asks), resources }) };
  const nodes = roomy.map(({ metadata }) => metadata.name);
  return { resource: first, summary: say.roomElsewhere({ asked: allAsked(asks), nodes }) };
}

function amountText({ resource, amount }: Ask): Message {
  if (resource === "pods") return say.podSlot();
  const quantity = term(quantityText(resource, amount));
  if (resource === "cpu") return say.cpu({ quantity });
  return resource === "memory"
    ? say.memory({ quantity })
    : say.other({ quantity, resource: resourceWord(resource) });
}

function allAsked(asks: Ask[]): Message {
  return asks.map(amountText).reduce((first, second) => say.both({ first, second }));
}
