import type { Prisma } from "@/generated/prisma/client";
import { FIRST_SEAL_MARK, SEAL_MARK } from "@/lib/access/seal";
import { database, inTransaction, UNHURRIED } from "./database";
import { modelOf, rowsOf, type Table, TABLES, valuesOf } from "./tables";

export interface SecretCheck {
  fingerprint: string;
  formerKey: string | null;
}

/** A column of one row, whose text has something sealed in it. */
export interface SealedCell {
  text: string;
  /** Whom a value in the first format would have been sealed for. */
  firstOwners: string[];
  /** It leaves the cell alone if somebody has changed it meanwhile. */
  replace(text: string): Promise<unknown>;
}

type FirstOwner = (id: string) => string;

const ONLY_ROW = { id: "only" };

/** The first format does not name its owner. Nothing writes it any more, so this list is complete. */
const FIRST_OWNERS: Record<string, FirstOwner | undefined> = {
  "Cluster.kubernetes": (id) => `cluster/${id}`,
  "Cluster.azure": (id) => `cluster/${id}/azure`,
  "Run.paste": (id) => `run/${id}`,
  "Share.token": (id) => `share/${id}`,
};

export async function findSecretCheck(): Promise<SecretCheck | undefined> {
  return (await database().secretCheck.findUnique({ where: ONLY_ROW })) ?? undefined;
}

/** Of replicas that start together one is first, and all get its row. */
export async function insertFirstSecretCheck(fingerprint: string): Promise<SecretCheck> {
  try {
    return await database().secretCheck.create({ data: { ...ONLY_ROW, fingerprint } });
  } catch (error) {
    const first = await findSecretCheck();
    if (!first) throw error;
    return first;
  }
}

export async function overwriteSecretCheck(
  fingerprint: string,
  client: Prisma.TransactionClient = database(),
): Promise<void> {
  await client.secretCheck.upsert({
    where: ONLY_ROW,
    create: { ...ONLY_ROW, fingerprint },
    update: { fingerprint },
  });
}

/** Looks in every text column of every model. */
export async function* sealedCells(
  client: Prisma.TransactionClient = database(),
): AsyncGenerator<SealedCell> {
  for (const table of TABLES) {
    const places = placesIn(table);
    const where = {
      OR: places.flatMap(({ column, marks }) => marks.map((mark) => ({ [column]: { contains: mark } }))),
    };
    for await (const row of rowsOf(client, table, where)) {
      for (const { column, marks, firstOwner } of places) {
        const text = row[column];
        if (typeof text !== "string" || !marks.some((mark) => text.includes(mark))) continue;
        // `updatedAt` is given back as it was, or Prisma would set it to now.
        const replace = (resealed: string): Promise<unknown> =>
          modelOf(client, table).updateMany({
            where: valuesOf(row, [...table.key, column]),
            data: { ...("updatedAt" in row && { updatedAt: row.updatedAt }), [column]: resealed },
          });
        yield { text, firstOwners: firstOwner ? [firstOwner(row.id as string)] : [], replace };
      }
    }
  }
}

function placesIn({ name, columns }: Table): { column: string; marks: string[]; firstOwner?: FirstOwner }[] {
  return columns
    .filter(({ type }) => type === "String")
    .map(({ name: column }) => {
      const firstOwner = FIRST_OWNERS[`${name}.${column}`];
      return { column, firstOwner, marks: firstOwner ? [SEAL_MARK, FIRST_SEAL_MARK] : [SEAL_MARK] };
    });
}

/** Changes the check and every sealed cell in one transaction. False if the secret was no longer `from`. */
export function changeSecret(
  from: string,
  to: SecretCheck,
  reseal: (cell: SealedCell) => Promise<void>,
): Promise<boolean> {
  return inTransaction(async (transaction) => {
    const { count } = await transaction.secretCheck.updateMany({
      where: { fingerprint: from },
      data: { fingerprint: to.fingerprint, formerKey: null },
    });
    if (count === 0) return false;
    for await (const cell of sealedCells(transaction)) await reseal(cell);
    await transaction.secretCheck.update({ where: ONLY_ROW, data: to });
    return true;
  }, UNHURRIED);
}
