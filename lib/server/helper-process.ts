import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { MINUTE } from "@/lib/diagnosis/time";
import type { Message } from "@/lib/i18n/message";
import { Problem, type ProblemKind } from "@/lib/i18n/problem";
import { packageRoot } from "@/lib/package-root";
import type { Helper } from "@/lib/services/aside";

const IDLE_MS = 2 * MINUTE;

/** Without a task, it calls off the order that has this id. */
export interface Order {
  id: number;
  task?: string;
  input?: unknown;
}

export type Answer = { id: number } & (
  | { output: unknown }
  | { kind: ProblemKind; detail: Message }
  | { fault: string }
);

interface Running {
  child: ChildProcess;
  waiting: Map<number, (answer: Answer) => void>;
  idleness?: NodeJS.Timeout;
}

/** Its process is started by the first task, and ended when there has been none for a while. */
export function helperProcess(): Helper {
  let running: Running | undefined;
  let lastId = 0;

  const end = (own: Running, why: string): void => {
    if (running === own) running = undefined;
    own.child.kill("SIGKILL");
    for (const [id, settle] of own.waiting) settle({ id, fault: `The helper process ended: ${why}` });
  };
  const start = (): Running => {
    // It has no output, since a crash may print what it was reading.
    const child = fork(join(packageRoot(), "dist/helper.js"), { serialization: "advanced", stdio: "ignore" });
    const own: Running = { child, waiting: new Map() };
    child
      .on("message", (answer: Answer) => own.waiting.get(answer.id)?.(answer))
      .on("error", (error) => end(own, error.message))
      .on("exit", (code, signal) => end(own, String(signal ?? code)));
    return own;
  };

  return async (task, input, signal) => {
    signal?.throwIfAborted();
    const own = (running ??= start());
    const id = ++lastId;
    const callOff = (): void => void own.child.send({ id } satisfies Order);
    clearTimeout(own.idleness);
    signal?.addEventListener("abort", callOff);
    try {
      const answer = await new Promise<Answer>((resolve) => {
        own.waiting.set(id, resolve);
        own.child.send({ id, task, input } satisfies Order);
      });
      if ("output" in answer) return answer.output;
      throw "fault" in answer ? new Error(answer.fault) : new Problem(answer.kind, answer.detail);
    } finally {
      signal?.removeEventListener("abort", callOff);
      own.waiting.delete(id);
      if (own.waiting.size === 0) own.idleness = setTimeout(() => end(own, "it was idle"), IDLE_MS).unref();
    }
  };
}
