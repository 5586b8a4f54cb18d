import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { shellQuote } from "@/lib/knowledge/placeholders";
import { systemPath } from "./find-program";
import { programsOf } from "./releases";
import { run, strictly } from "./run";
import { type LabVersion, NODE } from "./scenario";

/** Memory is plentiful and CPU is not: Go's programs collect their garbage seldom, and spin no idle threads. */
const THRIFTY_GO = "GOGC=400 GOMEMLIMIT=2GiB GOMAXPROCS=1";

/** Process, mount and network namespaces that act as one node. Its only link leads to the host. */
export interface Machine {
  /** Has the same path on the host and on the machine. It holds the machine's /var/lib, /var/log and /run. */
  folder: string;
  address: string;
  /** A program on the host that runs bash on the machine, with the same arguments. */
  shellProgram: string;
  bash(script: string, input?: string): Promise<string>;
  write(path: string, content: string): Promise<void>;
  /** Runs a shell command line as a unit of the `systemctl` stand-in. */
  startUnit(name: string, command: string): Promise<void>;
  /** Resolves once nothing is left of it. */
  stop(): Promise<void>;
}

export async function startMachine(version: LabVersion, { stock = false } = {}): Promise<Machine> {
  // In a session of its own, so that Ctrl-C ends the owner and leaves the supervisor to clear up.
  const supervisor = spawn("bash", [join(import.meta.dirname, "machine/supervise.sh")], {
    detached: true,
    env: { ...process.env, PATH: systemPath() },
  });
  const ended = once(supervisor, "close");
  const errors = text(supervisor.stderr);
  const [announcement] = await Promise.race([
    once(createInterface(supervisor.stdout), "line") as Promise<string[]>,
    ended.then(() => []),
  ]);
  const [slot, folder, pid] = announcement?.split(" ") ?? [];
  if (!slot || !folder || !pid) throw new Error(`The lab's machine did not start: ${await errors}`);

  const addressOf = (offset: number): string => `10.213.0.${Number(slot) * 4 + offset}`;
  const machine: Machine = {
    folder,
    address: addressOf(2),
    shellProgram: join(folder, "node-shell"),
    async bash(script, input) {
      if (!supervisor.stdin.writable) throw new Error("The lab has stopped.");
      return run(machine.shellProgram, strictly(script), { env: bareEnvironment(), input });
    },
    async write(path, content) {
      await machine.bash(`mkdir -p ${shellQuote(dirname(path))}; cat >${shellQuote(path)}`, content);
    },
    async startUnit(name, command) {
      await machine.bash(`mkdir -p /run/units; cat >/run/units/${name}; systemctl start ${name}`, command);
    },
    async stop() {
      supervisor.stdin.destroy();
      await ended;
    },
  };

  try {
    const path = [join(folder, "stand-ins"), programsOf(version), systemPath()].join(":");
    const enter = `nsenter --target ${pid} --pid --mount --net --uts --ipc --wd`;
    const script = `#!/bin/sh\nexport PATH=${shellQuote(path)} HOME=${folder} ${stock ? "" : THRIFTY_GO}\nexec ${enter} bash "$@"\n`;
    await writeFile(machine.shellProgram, script, { mode: 0o700 });
    const link = `casebook${slot}`;
    const hostSide = `
      ip link add ${link} type veth peer name eth0 netns ${pid}
      ip address add ${addressOf(1)}/30 dev ${link}
      ip link set ${link} up`;
    await run("bash", strictly(hostSide), { env: { ...bareEnvironment(), PATH: path } });
    await machine.bash(`
      ip address add ${machine.address}/30 dev eth0
      ip link set eth0 up
      echo ${NODE} >/proc/sys/kernel/hostname
      rm -rf /etc/{hosts,kubernetes,containerd,cni}
      printf '127.0.0.1 localhost\\n${machine.address} ${NODE}\\n' >/etc/hosts`);
    return machine;
  } catch (error) {
    await machine.stop();
    throw error;
  }
}

/** Nothing of the caller's, so that no proxy or kubeconfig of theirs reaches the lab's programs. */
export function bareEnvironment(): NodeJS.ProcessEnv {
  return { NODE_ENV: process.env.NODE_ENV, LANG: "C.UTF-8" };
}
