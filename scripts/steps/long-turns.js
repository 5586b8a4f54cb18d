// The tests keep dozens of programs runnable on few cores. Left alone, Linux switches among them some 20,000 times a
// second, and each then finds the processor's caches cold.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const TURN_NANOSECONDS = 20_000_000;
/** Go's programs, which the lab is made of, nap for microseconds. */
const TIMER_SLACK_NANOSECONDS = 2_000_000;
const SCHED_SETATTR = 314;
const SCHED_BATCH = 3;

/**
 * Has this process, and all that it starts, take longer turns and interrupt nobody on waking. Where that cannot be
 * had, the tests only take longer.
 * @returns {void}
 */
export function takeLongTurns() {
  if (process.platform !== "linux" || process.arch !== "x64") return;
  // Node.js cannot make this call, nor can Debian 12's chrt. The numbers are the fields of a `struct sched_attr`.
  const attributes = `pack("LLQlLQQQ", 48, ${SCHED_BATCH}, 0, getpriority(0, 0), 0, ${TURN_NANOSECONDS}, 0, 0)`;
  spawnSync("perl", ["-e", `syscall(${SCHED_SETATTR}, ${process.pid}, my $attributes = ${attributes}, 0)`]);
  try {
    writeFileSync("/proc/self/timerslack_ns", String(TIMER_SLACK_NANOSECONDS));
  } catch {
    // A sandbox may have no such file.
  }
}
