import { type ChildProcess, spawn } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "@/lib/package-root";
import { REDACTED } from "@/lib/snapshot/scrub";
import type { Parsed } from "./cel";

export const EVALUATION_LIMITS = { milliseconds: 10_000, heapMegabytes: 256 };

/** The time is allowed for each so many objects, so a large cluster alone does not make a check slow. */
const OBJECTS_IN_THAT_TIME = 50_000;
const BATCH_SIZE = 1000;
/** For starting, on a busy machine. */
const GRACE_MS = 30_000;

/** What passes to bin/check-evaluator.js. */
export interface Batch {
  expression: Parsed;
  objects: readonly object[];
  now: number;
  /** What stands in place of a withheld value. */
  marker: string;
  timeoutMs: number;
}

/** `at` is the id of the part of the expression that failed. */
export type Answer =
  | boolean
  | { fault: "withheld" | "not-boolean" }
  | { fault: "error"; text: string; at: string };

export interface Evaluation {
  /** In the order of the objects. There are fewer if it was stopped. */
  answers: Answer[];
  stopped?: "time" | "memory" | "fault";
}

type Reply = { answers: Answer[]; spentMs: number } | { stopped: NonNullable<Evaluation["stopped"]> };

/** Evaluates conditions, one at a time, in a process that starts when it is first needed. Close it. */
export class Evaluator {
  readonly limits: typeof EVALUATION_LIMITS;
  readonly #signal: AbortSignal | undefined;
  #process: ChildProcess | undefined;

  constructor(signal?: AbortSignal, limits = { ...EVALUATION_LIMITS }) {
    this.#signal = signal;
    this.limits = limits;
  }

  async evaluate(expression: Parsed, objects: readonly object[], now: number): Promise<Evaluation> {
    const answers: Answer[] = [];
    let leftMs = this.millisecondsFor(objects.length);
    while (answers.length < objects.length) {
      if (leftMs <= 0) return { answers, stopped: "time" };
      const some = objects.slice(answers.length, answers.length + BATCH_SIZE);
      const reply = await this.#ask({
        expression,
        objects: some,
        now,
        marker: REDACTED,
        timeoutMs: Math.ceil(leftMs),
      });
      if ("stopped" in reply) this.close();
      this.#signal?.throwIfAborted();
      if ("stopped" in reply) return { answers, stopped: reply.stopped };
      answers.push(...reply.answers);
      leftMs = reply.answers.length < some.length ? 0 : leftMs - reply.spentMs;
    }
    return { answers };
  }

  millisecondsFor(objects: number): number {
    return this.limits.milliseconds * Math.ceil(objects / OBJECTS_IN_THAT_TIME);
  }

  close(): void {
    if (this.#process?.pid) this.#process.kill("SIGKILL");
    this.#process = undefined;
  }

  #ask(batch: Batch): Promise<Reply> {
    this.#signal?.throwIfAborted();
    const child = (this.#process ??= this.#start());
    return new Promise((resolve) => {
      const settle = (reply: Reply): void => {
        clearTimeout(deadline);
        child.off("message", settle).off("exit", onExit).off("error", onFault);
        this.#signal?.removeEventListener("abort", onFault);
        resolve(reply);
      };
      const onFault = (): void => settle({ stopped: "fault" });
      // V8 aborts at its limit, which Windows shows as 134, and the kernel kills at a container's.
      const onExit = (code: number | null, signal: string | null): void =>
        settle({ stopped: signal !== null || code === 134 ? "memory" : "fault" });
      const deadline = setTimeout(() => settle({ stopped: "time" }), batch.timeoutMs + GRACE_MS);
      child.on("message", settle).on("exit", onExit).on("error", onFault);
      this.#signal?.addEventListener("abort", onFault);
      child.send(batch);
    });
  }

  /** It gets none of the server's secrets, and has no output, since a crash may print what it was reading. */
  #start(): ChildProcess {
    const heap = `--max-old-space-size=${this.limits.heapMegabytes}`;
    return spawn(process.execPath, [heap, join(packageRoot(), "bin/check-evaluator.js")], {
      env: { NODE_ENV: "production" },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
    }).on("error", () => undefined);
  }
}
