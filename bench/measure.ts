import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, closeSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installPackages } from "@/e2e/lab/debian-packages";
import { findProgram } from "@/e2e/lab/find-program";

export const CASEBOOK = [process.execPath, join(import.meta.dirname, "../bin/casebook.js")];

/** What a whole process used. With several children, the memory is the largest one's. */
export interface Usage {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

export interface Measured extends Usage {
  status: number | null;
  stdout: string;
}

/** Runs a command under GNU time. Its output goes to a file, so that nobody's reading of it is timed. */
export async function measure(command: readonly string[], env = process.env): Promise<Measured> {
  if (!findProgram("time")) await installPackages([{ name: "time" }]);
  const folder = mkdtempSync(join(tmpdir(), "casebook-measure-"));
  const [usage, output] = [join(folder, "usage"), join(folder, "output")];
  const descriptor = openSync(output, "w");
  try {
    const flags = ["--quiet", `--output=${usage}`, "--format=%e %U %S %M"];
    const child = spawn(findProgram("time") ?? "time", [...flags, ...command], {
      env,
      stdio: ["ignore", descriptor, "ignore"],
    });
    const [status] = (await once(child, "close")) as [number | null];
    const [seconds = NaN, user = NaN, system = NaN, kibibytes = NaN] = readFileSync(usage, "utf8")
      .split(" ")
      .map(Number);
    const megabytes = (kibibytes * 1024) / 1e6;
    return { status, stdout: readFileSync(output, "utf8"), seconds, cpuSeconds: user + system, megabytes };
  } finally {
    closeSync(descriptor);
    rmSync(folder, { recursive: true });
  }
}

export function describeUsage({ seconds, cpuSeconds, megabytes }: Usage): string {
  return `${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s CPU), ${Math.round(megabytes)} MB`;
}

/** The value that this share of the others does not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** The median times, and the most memory that any run took. */
export function typical(runs: readonly Usage[]): Usage {
  return {
    seconds: median(runs.map(({ seconds }) => seconds)),
    cpuSeconds: median(runs.map(({ cpuSeconds }) => cpuSeconds)),
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  };
}
