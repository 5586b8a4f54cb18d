import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";

const say = defineMessages("disk", {
  full: {
    en: "The disk that holds Casebook's database is full, so this could not be saved. What was saved earlier is safe. Make room on that disk, and try again.",
    "zh-Hans":
      "存放 Casebook 数据库的磁盘已满，本次内容未能保存。此前保存的数据完好无损。请腾出磁盘空间后重试。",
  },
  refused: {
    en: "The disk that holds Casebook's database refused a write, so this could not be saved. It may be over its quota, or failing.",
    "zh-Hans": "存放 Casebook 数据库的磁盘拒绝写入，本次内容未能保存。磁盘可能已超出配额，或者出现了故障。",
  },
});

/** The numbers are SQLITE_FULL, SQLITE_IOERR_SHMSIZE, and PostgreSQL's disk_full. A failed commit has only a name. */
const FULL = ["SQLITE_FULL", "13", "4874", "53100", "ENOSPC"];
/** SQLite reports a quota as SQLITE_IOERR_WRITE. */
const REFUSED = ["778", "EDQUOT"];

interface Coded {
  code?: string;
  rawCode?: number;
  originalCode?: string;
  meta?: { driverAdapterError?: unknown };
  cause?: unknown;
}

/** The problem that an error of Prisma, a driver or the file system stands for, if it is that a disk takes no more. */
export function noRoomIn(error: unknown): Problem | undefined {
  const codes = codesOf(error);
  const isAmong = (known: string[]): boolean => codes.some((code) => known.includes(code));
  const detail = isAmong(FULL) ? say.full() : isAmong(REFUSED) ? say.refused() : undefined;
  return detail && new Problem("no-room", detail, { cause: error });
}

function codesOf(error: unknown): string[] {
  if (typeof error !== "object" || error === null) return [];
  const { code, rawCode, originalCode, meta, cause } = error as Coded;
  return [...[code, rawCode, originalCode].map(String), ...codesOf(meta?.driverAdapterError ?? cause)];
}
