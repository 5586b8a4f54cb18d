import { formatPlain } from "./format";
import type { Message } from "./message";

export type ProblemKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not-found"
  | "wrong-method"
  | "conflict"
  | "gone"
  | "too-large"
  | "too-many"
  | "unreachable"
  | "unavailable"
  | "no-room"
  | "fault";

/** A failure that a person can act on. Its message is safe to show, store and log. */
export class Problem extends Error {
  readonly kind: ProblemKind;
  readonly detail: Message;
  readonly retryAfterSeconds?: number;

  constructor(kind: ProblemKind, detail: Message, options?: ErrorOptions & { retryAfterSeconds?: number }) {
    super(formatPlain(detail, "en"), options);
    this.name = "Problem";
    this.kind = kind;
    this.detail = detail;
    this.retryAfterSeconds = options?.retryAfterSeconds;
  }
}

/** For a write that can be done without, so that a full disk does not stop what it is a part of. */
export function ignoreNoRoom(error: unknown): void {
  if (!isProblem(error) || error.kind !== "no-room") throw error;
}

export function invalid(detail: Message): Problem {
  return new Problem("invalid", detail);
}

/** The pages and the command are bundled apart, each with its own class, so `instanceof` cannot tell. */
export function isProblem(error: unknown): error is Problem {
  return error instanceof Error && error.name === "Problem";
}
