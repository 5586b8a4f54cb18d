import { stringify } from "yaml";
import { shellQuote } from "@/lib/knowledge/placeholders";
import { PKI } from "./control-plane";
import { packImage } from "./image";
import type { Machine } from "./machine";
import { REGISTRY_HOSTS } from "./registry";
import { minorOf, pathOfTool } from "./releases";
import { IMAGE, type LabVersion, NODE, NODE_PROGRAMS } from "./scenario";
import { waitFor } from "./wait-for";

const POD_NETWORK = {
  cniVersion: "1.0.0",
  name: "lab",
  plugins: [
    {
      type: "bridge",
      bridge: "cni0",
      isDefaultGateway: true,
      ipam: { type: "host-local", subnet: "10.244.0.0/24" },
    },
  ],
};

const CONTAINERD_CONFIG = `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${IMAGE}"
restrict_oom_score_adj = true
disable_hugetlb_controller = true
disable_apparmor = true
cni = {bin_dir = "/usr/lib/cni", conf_dir = "/etc/cni/net.d"}
registry = {config_path = "${REGISTRY_HOSTS}"}
`;

/** No scenario needs the containers' usage, and measuring it is a quarter of a kubelet's work. */
export const LITTLE_HOUSEKEEPING = "--housekeeping-interval=2m";

const KUBELET_CONFIG = {
  apiVersion: "kubelet.config.k8s.io/v1beta1",
  authentication: { x509: { clientCAFile: `${PKI}/ca.crt` } },
  authorization: { mode: "AlwaysAllow" },
  cgroupDriver: "cgroupfs",
  cgroupsPerQOS: false,
  clusterDNS: ["10.96.0.10"],
  enforceNodeAllocatable: [],
  evictionHard: { "memory.available": "50Mi" },
  failSwapOn: false,
  imageGCHighThresholdPercent: 100,
  kind: "KubeletConfiguration",
  makeIPTablesUtilChains: false,
  maxPods: 250,
  resolvConf: "/dev/null",
  // Volumes refresh sooner than the default minute, yet seldom enough for a starting pod to race with them.
  syncFrequency: "20s",
  // A volume over its limit is noticed sooner than in the default one or two minutes.
  volumeStatsAggPeriod: "25s",
};

export async function startContainerd(machine: Machine): Promise<void> {
  await machine.write("/etc/cni/net.d/10-lab.conflist", JSON.stringify(POD_NETWORK));
  await machine.write("/etc/containerd/config.toml", CONTAINERD_CONFIG);
  const programs = `"$(command -v kubectl)" ${shellQuote(pathOfTool("coredns"))}`;
  await machine.bash(`mkdir ${NODE_PROGRAMS}; ln -s ${programs} ${NODE_PROGRAMS}`);
  await machine.startUnit("containerd", "exec containerd");
  const archive = await packImage(machine, IMAGE);
  await waitFor("containerd to take the image", () =>
    machine.bash(`ctr --namespace k8s.io images import ${archive}`),
  );
}

export async function startKubelet(machine: Machine, version: LabVersion): Promise<void> {
  const flags = [
    "--container-runtime-endpoint=unix:///run/containerd/containerd.sock",
    ...(minorOf(version) < 24 ? ["--container-runtime=remote"] : []),
    `--hostname-override=${NODE} --node-ip=${machine.address}`,
    "--volume-plugin-dir=/var/lib/volume-plugins",
    LITTLE_HOUSEKEEPING,
  ];
  await machine.write("/var/lib/kubelet/config.yaml", stringify(KUBELET_CONFIG));
  await machine.write("/var/lib/kubelet/kubeadm-flags.env", `KUBELET_KUBEADM_ARGS="${flags.join(" ")}"\n`);
  await machine.startUnit(
    "kubelet",
    `# Restart=always
source /var/lib/kubelet/kubeadm-flags.env
exec kubelet --kubeconfig=/etc/kubernetes/kubelet.conf --config=/var/lib/kubelet/config.yaml $KUBELET_KUBEADM_ARGS
`,
  );
}
