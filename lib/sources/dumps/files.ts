import { createReadStream, type Stats } from "node:fs";
import { lstat, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "@/lib/i18n/problem";
import type { Entry } from "./entry";
import { cannotOpen, codeOf, say } from "./messages";

export const STANDARD_INPUT = "-";
const CHUNK_BYTES = 256 * 1024;

/** Standard input, one file, which may be a pipe, or every file below a folder. Links below a folder are ignored. */
export async function* filesAt(path: string): AsyncGenerator<Entry> {
  if (path === STANDARD_INPUT) {
    yield { path: "stdin", modifiedAt: Date.now(), chunks: process.stdin };
    return;
  }
  const stats = await stat(path).catch((error: unknown) => {
    const missing = ["ENOENT", "ENOTDIR"].includes(codeOf(error));
    throw new Problem("invalid", missing ? say.noSuchPath({ path }) : cannotOpen(path, error), {
      cause: error,
    });
  });
  yield* stats.isDirectory() ? filesBelow(path) : fileAt(path, stats);
}

async function* filesBelow(folder: string): AsyncGenerator<Entry> {
  let names: string[];
  try {
    names = (await readdir(folder)).sort();
  } catch (error) {
    yield unopened(folder, error);
    return;
  }
  // A hidden file is some tool's own: `.git`, or macOS's `._pods.json`.
  for (const path of names.filter((name) => !name.startsWith(".")).map((name) => join(folder, name))) {
    const stats = await lstat(path).catch(() => undefined);
    if (stats?.isDirectory()) yield* filesBelow(path);
    else if (stats?.isFile()) yield* fileAt(path, stats);
  }
}

function* fileAt(path: string, { mtimeMs }: Stats): Generator<Entry> {
  const chunks = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // Whoever reads it is told.
  chunks.on("error", () => undefined);
  try {
    yield { path, modifiedAt: mtimeMs, chunks };
  } finally {
    chunks.destroy();
  }
}

function unopened(path: string, error: unknown): Entry {
  const next = (): Promise<never> =>
    Promise.reject(error instanceof Error ? error : new Error(String(error)));
  return { path, modifiedAt: 0, chunks: { [Symbol.asyncIterator]: () => ({ next }) } };
}
