// What the stores of write-ups and of notes share.
import type { Prisma } from "@/generated/prisma/client";
import { newId } from "@/lib/access/tokens";
import { isKeyTaken } from "./constraints";
import { database } from "./database";

const STAMP = { id: "published" };

/** Random and not a count, so that a restored backup cannot pass for what a process has cached. */
export function newStamp(): Prisma.PrismaPromise<unknown> {
  const value = newId();
  return database().catalogueStamp.upsert({ where: STAMP, create: { ...STAMP, value }, update: { value } });
}

export async function currentStamp(): Promise<string> {
  return (await database().catalogueStamp.findUnique({ where: STAMP }))?.value ?? "";
}

/** Makes all the writes or none. False if someone else took a unique value first. */
export async function claim(...writes: Prisma.PrismaPromise<unknown>[]): Promise<boolean> {
  try {
    await database().$transaction(writes);
    return true;
  } catch (error) {
    if (isKeyTaken(error)) return false;
    throw error;
  }
}

/** For a column that is not JSON: PostgreSQL refuses NUL. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}]/gu, " ");
}
