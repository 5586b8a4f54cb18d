// What Linux says of the processes that a trial has started.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

export const TICKS_A_SECOND = 100;

/** A process, and then those under it. */
export function familyOf(pid: number): number[] {
  const all = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((name) => ({ id: Number(name), parent: Number(statOf(Number(name))[1]) }));
  const under = (own: number): number[] => [
    own,
    ...all.filter(({ parent }) => parent === own).flatMap(({ id }) => under(id)),
  ];
  return under(pid);
}

/** `VmRSS` is what is resident now, and `VmHWM` the most that has been. */
export function megabytesOf(pid: number, field: "VmRSS" | "VmHWM"): number {
  const kilobytes = new RegExp(`${field}:\\s+(\\d+)`).exec(read(pid, "status"))?.[1];
  return Math.round(Number(kilobytes ?? 0) / 1024);
}

export function forgetPeakOf(pid: number): void {
  writeFileSync(`/proc/${pid}/clear_refs`, "5");
}

export function cpuSecondsOf(pid: number): number {
  const [user, system] = statOf(pid).slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

export function openFilesOf(pid: number): number {
  return readdirSync(`/proc/${pid}/fd`).length;
}

export function killAll(pids: readonly number[]): void {
  for (const pid of pids) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }
}

/** The fields after its name, which may hold spaces. */
function statOf(pid: number): string[] {
  const stat = read(pid, "stat");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Nothing, once it has ended. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}
