import { format } from "node:util";
import { type Logger, pino } from "pino";
import { isProblem, type Problem } from "@/lib/i18n/problem";
import { oncePerProcess } from "@/lib/once-per-process";
import { scrub } from "@/lib/snapshot/scrub";

type Fields = Record<string, string | number | undefined>;

/** Events have a log only in a server or worker that was asked for JSON. */
const logs = oncePerProcess<{ faults: Logger; events?: Logger }>("logs", () => {
  // A log on a full disk loses its lines, and must not end the process.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
  return { faults: pino({ base: undefined }, process.stderr) };
});

const NO_ROOM_EVERY_MS = 60_000;
const noRoom = oncePerProcess("no room", () => ({ toldAt: 0 }));

/** Logs a fault in Casebook itself: the stack, scrubbed, and none of the data that an error may carry. */
export function logFault(during: string, error: unknown): void {
  if (isProblem(error) && error.kind === "no-room") return logNoRoom(error);
  logs.faults.error({ error: scrub(stackOf(error)) }, during);
}

/** Every write meets it, and the log may be on the same disk, so it is told once in a while. */
function logNoRoom({ message }: Problem): void {
  if (Date.now() - noRoom.toldAt < NO_ROOM_EVERY_MS) return;
  noRoom.toldAt = Date.now();
  logs.faults.error({ error: message }, "writing to the disk");
}

/** For a log collector; a laptop is spared it. The fields must hold nothing that a person typed or pasted. */
export function logEvent(what: string, fields: Fields = {}): void {
  logs.events?.info(fields, what);
}

/** Tells of a step in starting up: a line for a person, or an event. */
export function logStep(what: string, mark = "✓ "): void {
  if (logs.events) logs.events.info(what);
  else console.log(mark + what);
}

export function isLoggingJson(): boolean {
  return logs.events !== undefined;
}

/** From here on, each line is one JSON object, even what Next.js, a library or Node.js has to say. */
export function logAsJson(): void {
  const options = {
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
  };
  const [events, faults] = [pino(options, process.stdout), pino(options, process.stderr)];
  Object.assign(logs, { events, faults });

  const textOf = (parts: unknown[]): string =>
    scrub(format(...parts.map((part) => (part instanceof Error ? stackOf(part) : part))));
  console.log = console.info = (...parts: unknown[]): void => events.info(textOf(parts));
  console.warn = (...parts: unknown[]): void => faults.warn(textOf(parts));
  console.error = (...parts: unknown[]): void => faults.error(textOf(parts));
  process.removeAllListeners("warning").on("warning", console.warn);
}

function stackOf(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.name) : String(error);
}
