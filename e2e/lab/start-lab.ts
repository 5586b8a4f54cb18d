import { mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { kinds } from "@/lib/snapshot/kinds";
import { adminClient } from "./admin-client";
import { createWhileNew } from "./apply";
import { AUDIT_LOG, type AuditEvent, readAuditLog } from "./audit";
import { startApiServer, startControllers, writeCertificates } from "./control-plane";
import { systemPath } from "./find-program";
import { bareEnvironment, type Machine, startMachine } from "./machine";
import { startContainerd, startKubelet } from "./node";
import { isProvisioned, whyNoKubelet, whyNoLab } from "./provision";
import { newRegistryLogin, startRegistry } from "./registry";
import { pathOfTool, programsOf } from "./releases";
import { run, strictly } from "./run";
import { type Lab, type LabParts, type LabVersion, NODE } from "./scenario";
import { waitFor } from "./wait-for";

export interface LabOptions {
  version: LabVersion;
  /** `control` has no node and no registry; `api` is etcd and the API server alone. */
  parts?: LabParts;
  /** For benchmarks: none of the settings that save CPU, so that the API server answers as people's do. */
  stock?: true;
}

export interface RunningLab extends Lab {
  parts: LabParts;
  /** On the host, and gone with the lab. `shell` starts here, and `bin` in it holds kubectl and helm. */
  folder: string;
  /** A program on the host that opens a shell on the node. */
  nodeShell: string;
  /** Every request that the API server has received from this user. */
  requestsBy(username: string): Promise<AuditEvent[]>;
  /** Resolves once nothing is left of the lab. It also ends, by itself, when this process does. */
  stop(): Promise<void>;
}

/** Starts a real cluster, and resolves once it is ready for use. Any number can run at once. */
export async function startLab({ version, parts = "all", stock }: LabOptions): Promise<RunningLab> {
  const obstacle = whyNoLab() ?? (parts === "all" ? whyNoKubelet(version) : undefined);
  if (obstacle) throw new Error(obstacle);
  if (!isProvisioned()) throw new Error("The lab is not installed yet. Run: npx tsx e2e/lab/provision.ts");

  const machine = await startMachine(version, { stock });
  try {
    const lab = { ...(await labOn(machine, version, await writeCertificates(machine))), parts };
    await startParts(machine, lab, { parts, stock });
    return lab;
  } catch (cause) {
    const logs = await machine.bash("tail -n 15 /var/log/*.log").catch(() => "");
    await machine.stop();
    throw new Error(`The lab did not start. ${String(cause)}\n${logs}`, { cause });
  }
}

async function labOn(
  machine: Machine,
  version: LabVersion,
  kubeconfig: string,
): Promise<Omit<RunningLab, "parts">> {
  const folder = join(machine.folder, "home");
  const bin = join(folder, "bin");
  await mkdir(bin, { recursive: true });
  await symlink(join(programsOf(version), "kubectl"), join(bin, "kubectl"));
  await symlink(pathOfTool("helm"), join(bin, "helm"));
  const env = { ...bareEnvironment(), PATH: `${bin}:${systemPath()}`, HOME: folder, KUBECONFIG: kubeconfig };
  // kubectl is over too soon to need its garbage collected, and starts in half the time without.
  const onHost = { env: { ...env, GOGC: "off", GOMEMLIMIT: "256MiB", GOMAXPROCS: "1" }, cwd: folder };
  const client = adminClient(kubeconfig);
  return {
    ...client,
    version,
    kubeconfig,
    folder,
    nodeShell: machine.shellProgram,
    server: `https://${machine.address}:6443`,
    apiServerLog: "/var/log/kube-apiserver.log",
    registry: newRegistryLogin(),
    kubectl: (...args) => run("kubectl", args, onHost),
    async apply(...objects) {
      const items = await createWhileNew(client, objects);
      if (items.length === 0) return;
      const input = JSON.stringify({ apiVersion: "v1", kind: "List", items });
      const flags = ["--validate=false", "--openapi-patch=false"];
      await run("kubectl", ["apply", ...flags, "--filename", "-"], { ...onHost, input });
    },
    shell: (script) => run("bash", strictly(script), onHost),
    onNode: (script) => machine.bash(script),
    startUnit: (name, command) => machine.startUnit(name, command),
    waitFor,
    async requestsBy(username) {
      const events = await readAuditLog(join(machine.folder, AUDIT_LOG));
      return events.filter(({ user }) => user.username === username);
    },
    stop: () => machine.stop(),
  };
}

async function startParts(
  machine: Machine,
  lab: Lab,
  { parts, stock }: Omit<LabOptions, "version">,
): Promise<void> {
  await startApiServer(machine, lab.version, { alone: parts === "api", stock });
  if (parts === "all") {
    await startContainerd(machine);
    await startRegistry(machine, lab.registry);
  }
  await waitFor(
    "the API server",
    async () => (await lab.request("GET", "/readyz")) && lab.get(kinds.Namespace, "default"),
  );
  if (parts === "api") return;

  await startControllers(machine, lab.version);
  if (parts === "all") await startKubelet(machine, lab.version);
  await waitFor("the controllers", () => lab.get(kinds.ServiceAccount, "default", "default"));
  if (parts === "control") return;

  await waitFor("the node to be ready and untainted", async () => {
    const { spec, status } = await lab.get(kinds.Node, NODE);
    return !spec?.taints && status?.conditions?.find(({ type }) => type === "Ready")?.status === "True";
  });
}
