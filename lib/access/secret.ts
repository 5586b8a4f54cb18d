import { hkdfSync } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { defineMessages, term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { oncePerProcess } from "@/lib/once-per-process";
import { readSettings } from "@/lib/settings";
import { newId, newToken } from "./tokens";

const say = defineMessages("secret", {
  damaged: {
    en: "The secret in {file} is empty or cut short. Restore the file. If there is no copy, delete it and run `casebook rotate-secret --secret-lost`.",
    "zh-Hans":
      "{file} 中的密钥为空或不完整。请恢复该文件；如果没有副本，请删除它，再运行 `casebook rotate-secret --secret-lost`。",
  },
  unwritten: {
    en: "The secret could not be written to {file} ({cause}).",
    "zh-Hans": "无法将密钥写入 {file}（{cause}）。",
  },
});

export const SHORTEST_SECRET = 16;

/** By file. A process keeps the secret that it started with, even once the file has changed. */
const loaded = oncePerProcess("secrets", () => new Map<string, string>());

export function secretFile(): string {
  return join(readSettings().dataDir, "secret");
}

/** `CASEBOOK_SECRET`, or else the one in the data folder, if there is one yet. */
export function existingSecret(): string | undefined {
  const file = secretFile();
  const known = readSettings().secret ?? loaded.get(file);
  if (known !== undefined || !existsSync(file)) return known;
  const stored = readSecret(file);
  loaded.set(file, stored);
  return stored;
}

/** The same, but it makes one if there is none. */
export function loadSecret(): string {
  const known = existingSecret();
  if (known !== undefined) return known;
  const file = secretFile();
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeWhole(file, newToken(), nameUnlessTaken);
  return loadSecret();
}

/** A key for each use, so that none can stand in for another. */
export function keyFor(use: "sealing" | "sessions" | "fingerprint", secret: string = loadSecret()): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "casebook", use, 32));
}

/** It tells secrets apart, and opens nothing. */
export function fingerprintOf(secret: string): string {
  return keyFor("fingerprint", secret).toString("hex", 0, 8);
}

/** Puts a secret on the disk beside the one in use, and gives its file. */
export function setSecretAside(secret: string): string {
  const file = asideFile(fingerprintOf(secret));
  writeWhole(file, secret);
  return file;
}

/** Makes the secret that was set aside under this fingerprint the one in use, if there is such a one. */
export function adoptSecret(fingerprint: string): void {
  const [file, aside] = [secretFile(), asideFile(fingerprint)];
  if (readSettings().secret !== undefined || !existsSync(aside)) return;
  const secret = readSecret(aside);
  const former = existsSync(file) ? readSecret(file) : secret;
  if (former !== secret) setSecretAside(former);
  writeWhole(file, secret);
  rmSync(aside, { force: true });
  loaded.set(file, secret);
}

function asideFile(fingerprint: string): string {
  return `${secretFile()}-${fingerprint}`;
}

function readSecret(file: string): string {
  const stored = readFileSync(file, "utf8").trim();
  if (stored.length < SHORTEST_SECRET) throw new Problem("invalid", say.damaged({ file }));
  return stored;
}

/** Another process may have been first, and its secret then stays. */
function nameUnlessTaken(unfinished: string, file: string): void {
  try {
    linkSync(unfinished, file);
  } catch {
    // Some file systems have no links.
    if (!existsSync(file)) renameSync(unfinished, file);
  }
}

/** Neither a crash nor a full disk leaves a part of it under that name. */
function writeWhole(file: string, secret: string, name: typeof nameUnlessTaken = renameSync): void {
  const unfinished = `${file}.${newId()}.part`;
  try {
    writeFileSync(unfinished, `${secret}\n`, { mode: 0o600, flush: true });
    name(unfinished, file);
  } catch (error) {
    const cause = term((error as Error).message);
    throw new Problem("invalid", say.unwritten({ file, cause }), { cause: error });
  } finally {
    rmSync(unfinished, { force: true });
  }
  if (process.platform === "win32") return;
  // The name, too, must outlast a power cut.
  const folder = openSync(dirname(file), "r");
  fsyncSync(folder);
  closeSync(folder);
}
