// The process that does heavy work for requests, so that it never holds up a page.
import { isProblem } from "@/lib/i18n/problem";
import type { Task } from "@/lib/services/aside";
import { trying } from "@/lib/services/check-trials";
import { comparing } from "@/lib/services/compare";
import { sifting } from "@/lib/services/runs";
import { findingResemblances, searching } from "@/lib/services/server-search";
import type { Answer, Order } from "./helper-process";
import { yieldToPages } from "./priority";

const TASKS = [comparing, findingResemblances, searching, sifting, trying] as Task<unknown, unknown>[];
const inHand = new Map<number, AbortController>();

async function answerTo({ id, task: name, input }: Order, signal: AbortSignal): Promise<Answer> {
  try {
    const task = TASKS.find((each) => each.name === name);
    if (!task) throw new Error(`The helper has no task "${String(name)}".`);
    return { id, output: await task.run(input, signal) };
  } catch (error) {
    if (isProblem(error)) return { id, kind: error.kind, detail: error.detail };
    return { id, fault: (error instanceof Error && error.stack) || String(error) };
  }
}

process.on("message", (order: Order) => {
  if (order.task === undefined) {
    inHand.get(order.id)?.abort();
    return;
  }
  const abandoned = new AbortController();
  inHand.set(order.id, abandoned);
  void answerTo(order, abandoned.signal).then((answer) => {
    inHand.delete(order.id);
    process.send?.(answer);
  });
});
process.on("disconnect", () => process.exit());
// These reach the whole process group, and the server may still have requests to answer.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
if (!process.connected) process.exit();
yieldToPages();
