// Further real kubelets on the lab's machine, so that several node faults can stand side by side.
import { join } from "node:path";
import { parse } from "yaml";
import { LITTLE_HOUSEKEEPING } from "@/e2e/lab/node";
import { minorOf, programsOf } from "@/e2e/lab/releases";
import type { Lab, LabVersion } from "@/e2e/lab/scenario";
import { shellQuote } from "@/lib/knowledge/placeholders";
import { conditionOf, kinds } from "@/lib/snapshot";

export interface Kubelet {
  node: string;
  port: number;
  version: LabVersion;
  /** Laid over the first kubelet's configuration. */
  config?: object;
}

/** Where a further node keeps its kubelet's files. */
export function rootOf(node: string): string {
  return `/var/lib/${node}/kubelet`;
}

/** Starts the node's kubelet, in place of any that it had, and waits until it is ready. */
export async function runKubelet(lab: Lab, { node, port, version, config }: Kubelet): Promise<void> {
  const socket = `/run/${node}/containerd.sock`;
  const file = `/var/lib/${node}/config.json`;
  const usual = parse(await lab.onNode("cat /var/lib/kubelet/config.yaml")) as object;
  const settings = JSON.stringify({ ...usual, port, healthzPort: 0, readOnlyPort: 0, ...config });
  await lab.onNode(`mkdir -p ${rootOf(node)}
    printf %s ${shellQuote(settings)} >${file}
    systemctl stop kubelet-${node} 2>/dev/null || true`);

  // Kubelets that share a runtime remove each other's containers.
  await lab.startUnit(
    `containerd-${node}`,
    `exec containerd --root /var/lib/${node}/containerd --state /run/${node} --address ${socket}`,
  );
  await lab.waitFor(`the runtime of ${node}`, () => lab.onNode(`ctr --address ${socket} version`));
  const flags = [
    `--kubeconfig=/etc/kubernetes/super-admin.conf --config=${file} --hostname-override=${node}`,
    `--node-ip=${new URL(lab.server).hostname} --container-runtime-endpoint=unix://${socket}`,
    `--root-dir=${rootOf(node)} --cert-dir=/var/lib/${node}/pki --volume-plugin-dir=/var/lib/${node}/plugins`,
    LITTLE_HOUSEKEEPING,
    ...(minorOf(version) < 24 ? ["--container-runtime=remote"] : []),
  ];
  const program = shellQuote(join(programsOf(version), "kubelet"));
  await lab.startUnit(`kubelet-${node}`, `exec ${program} ${flags.join(" ")}`);

  await lab.waitFor(`${node} to be ready at ${version}`, async () => {
    const found = await lab.get(kinds.Node, node);
    return (
      conditionOf(found, "Ready")?.status === "True" &&
      found.status?.nodeInfo?.kubeletVersion.startsWith(`v${version}.`)
    );
  });
}
