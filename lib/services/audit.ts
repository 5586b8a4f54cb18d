import pLimit from "p-limit";
import type { Caller } from "@/lib/access/caller";
import { hashToken } from "@/lib/access/tokens";
import { DAY, HOUR } from "@/lib/diagnosis/time";
import { logFault } from "@/lib/log";
import {
  type AuditDetails,
  type AuditEvent,
  countAuditEntries,
  countAuditEvent,
  foldAuditEvent,
  insertAuditEvent,
} from "@/lib/store/audit";
import type { AuditAction } from "./audit-actions";

/** A `Caller`, or for a stranger the address alone. */
export type Actor = Partial<Pick<Caller, "id" | "name" | "email" | "userId" | "address">>;

/** Whoever ran a command on the server. An actor without an id would be shown as a stranger. */
export function operatorOf(command: string): Actor {
  return { id: "command", name: `casebook ${command}` };
}

/** What was acted on. It is stored as it is, so it must hold no secret, token or link. */
export interface AuditSubject {
  id?: string;
  name?: string;
  details?: AuditDetails;
}

/** What a stranger or a clock can repeat at will gets one entry, with a count, for each actor, subject and reason in this long. */
const FOLDED_WITHIN_MS: Partial<Record<AuditAction, number>> = {
  "session.refused": HOUR,
  "share.viewed": HOUR,
  "run.scheduled": DAY,
  "run.pushed": DAY,
};

/** Past this many entries on a subject in that time, further strangers share one entry, without an address. */
export const MOST_FOLDED_ENTRIES = 20;

/** Otherwise a burst would all count the entries before any had added its own. */
const inTurn = pLimit(1);

const LONGEST_TEXT = 320;

/** Call it once the thing is done. It never throws, since that would report as failed what has happened. */
export async function audit(actor: Actor, action: AuditAction, subject: AuditSubject = {}): Promise<void> {
  const isToken = actor.userId !== undefined && actor.userId !== actor.id;
  const event: AuditEvent = {
    at: new Date(),
    action,
    actorId: actor.userId ?? actor.id ?? null,
    // Anyone may choose any name.
    actorName: storable(actor.email ?? actor.name),
    address: storable(actor.address),
    subjectId: storable(subject.id),
    subjectName: storable(subject.name),
    details: storableDetails({ ...subject.details, ...(isToken && { viaToken: actor.id }) }),
  };
  const within = FOLDED_WITHIN_MS[action];
  try {
    await (within ? fold(event, within) : insertAuditEvent(event));
  } catch (error) {
    logFault(`writing ${action} to the audit log`, error);
  }
}

async function fold(event: AuditEvent, withinMs: number): Promise<void> {
  const since = new Date(Math.floor(event.at.getTime() / withinMs) * withinMs);
  const keyOf = ({ action, subjectId, actorId, address, details }: AuditEvent): string =>
    hashToken(JSON.stringify([since, action, subjectId, actorId, address, details.reason]));
  if (await countAuditEvent(keyOf(event), event.at)) return;
  await inTurn(async () => {
    const isCrowd = !event.actorId && (await countAuditEntries(event, since)) >= MOST_FOLDED_ENTRIES;
    const entry = isCrowd ? { ...event, address: null } : event;
    await foldAuditEvent(keyOf(entry), entry);
  });
}

/** Without what would break a line, reorder it, or be refused by PostgreSQL. */
function storable(text: string | undefined): string | null {
  return text ? text.slice(0, LONGEST_TEXT).replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "\uFFFD") : null;
}

function storableDetails(details: AuditDetails): AuditDetails {
  const clean = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? (storable(value) ?? "") : value;
  return JSON.parse(JSON.stringify(details), clean) as AuditDetails;
}
