import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { findProgram, systemPath } from "./find-program";
import { run } from "./run";

interface DebianPackage {
  name: string;
  /** A program that makes the package needless, wherever it is from: Docker brings its own containerd. */
  program?: string;
  /** It brings a service of the same name. */
  isService?: true;
}

const PACKAGES: DebianPackage[] = [
  { name: "iproute2", program: "ip" },
  { name: "procps", program: "pgrep" },
  { name: "iptables", program: "iptables" },
  { name: "containerd", program: "containerd", isService: true },
  { name: "runc", program: "runc" },
  { name: "containernetworking-plugins" },
  { name: "busybox-static" },
  { name: "docker-registry", program: "docker-registry", isService: true },
];

/** For the tests of storage, which start a server of their own. */
export const POSTGRES: DebianPackage = { name: "postgresql", isService: true };

// Debian asks this file before it starts a service. It refuses this install alone, in case it is left behind.
const POLICY_FILE = "/usr/sbin/policy-rc.d";
const POLICY = '#!/bin/sh\n[ -z "$CASEBOOK_LAB_INSTALL" ] || exit 101\n';

export function missingPackages(): DebianPackage[] {
  return PACKAGES.filter(({ name, program }) => {
    if (program) return !findProgram(program);
    const query = spawnSync("dpkg-query", ["--show", "--showformat=${db:Status-Status}", name]);
    return String(query.stdout) !== "installed";
  });
}

/** The lab runs its own copies of the services, so the system's are neither started nor left enabled. */
export async function installPackages(packages: readonly DebianPackage[]): Promise<void> {
  const env = {
    ...process.env,
    PATH: systemPath(),
    DEBIAN_FRONTEND: "noninteractive",
    CASEBOOK_LAB_INSTALL: "1",
  };
  const apt = (...args: string[]): Promise<string> =>
    run("apt-get", ["-q", "-o", "DPkg::Lock::Timeout=600", ...args], { env, seconds: 1800 });

  await apt("update");
  const ownsPolicy = !existsSync(POLICY_FILE);
  if (ownsPolicy) writeFileSync(POLICY_FILE, POLICY, { mode: 0o755 });
  try {
    await apt(
      "install",
      "--yes",
      "--no-install-recommends",
      "--no-remove",
      ...packages.map(({ name }) => name),
    );
  } finally {
    if (ownsPolicy) rmSync(POLICY_FILE);
  }
  for (const { name } of packages.filter(({ isService }) => isService)) {
    const asPackage = { env: { ...env, DPKG_MAINTSCRIPT_PACKAGE: name } };
    await run("deb-systemd-helper", ["disable", `${name}.service`], asPackage);
    if (existsSync(`/etc/init.d/${name}`)) await run("update-rc.d", [name, "disable"], { env });
  }
}
