// A tmpfs over a folder, in a mount namespace that ends with this process at the latest.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";

const MOUNT = 'mount -t tmpfs -o size=24m,mode=700 casebook "$0"';

export interface SmallDisk {
  /** Runs a command where the folder is that disk. */
  enter: string[];
  /** The folder, as it is reached from outside. */
  path: string;
  /** Takes all the room but for so many bytes. */
  fill(leaving?: number): void;
  free(): void;
}

export function whyNoSmallDisk(): string | undefined {
  const { status } = spawnSync("unshare", ["--mount", "sh", "-c", `command -v nsenter && ${MOUNT}`, "/tmp"]);
  return status === 0 ? undefined : "Mounting a small disk takes root on Linux, with unshare and nsenter.";
}

export async function withSmallDisk<T>(folder: string, use: (disk: SmallDisk) => Promise<T>): Promise<T> {
  const holder = spawn("unshare", ["--mount", "sh", "-ec", `${MOUNT}; echo; read _`, folder], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  await once(holder.stdout, "readable");
  if (!holder.stdout.read()) throw new Error("The small disk was not mounted.");
  const path = `/proc/${String(holder.pid)}/root${folder}`;
  const filler = join(path, "filler");
  const fill = (leaving = 0): void => {
    try {
      appendFileSync(filler, Buffer.alloc(24 * 2 ** 20));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
    }
    truncateSync(filler, statSync(filler).size - leaving);
  };
  try {
    return await use({
      enter: ["nsenter", "--mount", `--target=${String(holder.pid)}`],
      path,
      fill,
      free: () => rmSync(filler),
    });
  } finally {
    holder.stdin.end();
  }
}
