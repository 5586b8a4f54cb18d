// For the operator, who holds the database already. No route leads here, so there is no caller.
import type { Readable, Writable } from "node:stream";
import { existingSecret, fingerprintOf, loadSecret, secretFile } from "@/lib/access/secret";
import { defineMessages, term } from "@/lib/i18n/message";
import { isProblem, Problem } from "@/lib/i18n/problem";
import { readWholeDatabase, replaceWholeDatabase } from "@/lib/store/backup";
import { readBackup, writeBackup } from "@/lib/store/backup-file";
import { pendingOf, readMigrations } from "@/lib/store/migrations";
import { version } from "@/package.json";
import { audit, operatorOf } from "./audit";
import { secretSource } from "./secret-check";
import { databasePlace, migrateDatabase, requireDatabase } from "./storage";

const say = defineMessages("backup", {
  older: {
    en: "{place} is from an earlier Casebook. Back it up with that version, or start this one on it first.",
    "zh-Hans": "{place} 来自较早版本的 Casebook。请用那个版本备份，或先用当前版本启动一次。",
  },
  wrongSecret: {
    en: "The credentials in {file} were sealed with another secret than the one in {source}. Set `CASEBOOK_SECRET` to the secret that the server had when the backup was taken; nothing was changed. If it is lost for good, add `--secret-lost`.",
    "zh-Hans":
      "{file} 中的凭据是用另一个密钥加密的，与 {source} 中的不同。请把 `CASEBOOK_SECRET` 设为备份时服务器所用的密钥；未做任何改动。如果密钥已无法找回，请加上 `--secret-lost`。",
  },
  noSecret: {
    en: "The credentials in {file} are sealed, and a backup does not hold the secret. Set `CASEBOOK_SECRET`, or copy the server's `secret` file to {source}; nothing was changed. If it is lost for good, add `--secret-lost`.",
    "zh-Hans":
      "{file} 中的凭据已加密，而备份本身不含密钥。请设置 `CASEBOOK_SECRET`，或把服务器的 `secret` 文件复制到 {source}；未做任何改动。如果密钥已无法找回，请加上 `--secret-lost`。",
  },
  inUse: {
    en: "{place} already holds data. Add `--force` to replace all of it with the backup; nothing was changed.",
    "zh-Hans": "{place} 中已有数据。如要用备份全部替换，请加上 `--force`；未做任何改动。",
  },
  refused: {
    en: "The database did not take the rows in {file} ({cause}). Nothing was changed.",
    "zh-Hans": "数据库未能写入 {file} 中的数据（{cause}）。未做任何改动。",
  },
});

const LONGEST_CAUSE = 200;

/** Changes nothing, so it is safe beside a running server. Gives the number of rows. */
export async function backUp(output: Writable): Promise<number> {
  const [migrations, place] = [await requireDatabase(), databasePlace()];
  if (pendingOf(readMigrations(), migrations, place).length > 0) {
    throw new Problem("conflict", say.older({ place }));
  }
  const header = { casebook: version, takenAt: new Date().toISOString(), migrations };
  return readWholeDatabase((entries, secretFingerprint) =>
    writeBackup({ ...header, secretFingerprint }, entries, output),
  );
}

/** All or nothing. Migrations only add, so the rows of an earlier version fit, and new columns take their defaults. */
export async function restore(
  input: Readable,
  file: string,
  { force = false, secretLost = false }: { force?: boolean; secretLost?: boolean } = {},
): Promise<{ rows: number; takenAt: string }> {
  const { header, entries } = await readBackup(input, file);
  pendingOf(readMigrations(), header.migrations, file);
  if (header.secretFingerprint && !secretLost) requireSecret(header.secretFingerprint, file);

  await migrateDatabase();
  const options = { mayBeInUse: force, secretFingerprint: fingerprintOf(loadSecret()) };
  const rows = await replaceWholeDatabase(entries, options).catch((error: unknown) => {
    if (isProblem(error)) throw error;
    // Prisma's earlier lines quote the rows.
    const cause = term(String(error).trim().split("\n").at(-1)?.slice(0, LONGEST_CAUSE) ?? "");
    throw new Problem("invalid", say.refused({ file, cause }), { cause: error });
  });
  if (rows === undefined) throw new Problem("conflict", say.inUse({ place: databasePlace() }));
  const restored = { rows, takenAt: header.takenAt };
  await audit(operatorOf("restore"), "database.restored", { details: { ...restored, secretLost } });
  return restored;
}

function requireSecret(fingerprint: string, file: string): void {
  const secret = existingSecret();
  if (secret === undefined) throw new Problem("conflict", say.noSecret({ file, source: secretFile() }));
  if (fingerprintOf(secret) !== fingerprint) {
    throw new Problem("conflict", say.wrongSecret({ file, source: secretSource() }));
  }
}
