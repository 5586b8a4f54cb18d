import { readFile } from "node:fs/promises";
import { conditionOf } from "@/lib/snapshot/conditions";
import { kinds } from "@/lib/snapshot/kinds";
import { type RancherStandIn, startRancherStandIn } from "../stand-ins/rancher";
import { pathOf } from "./admin-client";
import {
  agentDeployment,
  CLUSTER_ID,
  connectionConditions,
  managementCluster,
  namespace,
  rancherDeployment,
  serverVersion,
  systemNamespace,
} from "./rancher-objects";
import type { Lab, LabVersion } from "./scenario";
import { type LabOptions, type RunningLab, startLab } from "./start-lab";

/** The version of the incident with the node that would not go. */
const RANCHER_VERSION = "v2.6.3";

/** The agent embeds a Rancher, so a downstream cluster serves these too. */
const BASIC_KINDS = [
  definition("Cluster", "management.cattle.io/v3", "Cluster"),
  definition("Setting", "management.cattle.io/v3", "Cluster"),
  definition("Feature", "management.cattle.io/v3", "Cluster"),
];
const LOCAL_KINDS = [
  definition("Node", "management.cattle.io/v3", "Namespaced"),
  definition("Cluster", "provisioning.cattle.io/v1", "Namespaced"),
  definition("Machine", "cluster.x-k8s.io/v1beta1", "Namespaced"),
];

/** Two real API servers with Rancher's objects, and a stand-in for its server. No controller acts on them. */
export interface RancherLabs {
  local: RunningLab;
  downstream: RunningLab;
  rancher: RancherStandIn;
  /** The downstream cluster's id in Rancher. */
  clusterId: string;
  /** Opens or closes the proxy, and sets the management Cluster's conditions as Rancher would. */
  setAgentConnected(connected: boolean, since?: Date): Promise<void>;
  /** As an upgrade would, on both clusters. */
  setVersion(version: string): Promise<void>;
  stop(): Promise<void>;
}

export interface RancherLabsOptions {
  version?: LabVersion;
  rancherVersion?: string;
  /** `api` by default. With controllers, a Node that has no kubelet soon stops being ready. */
  downstreamParts?: LabOptions["parts"];
}

/** A healthy Rancher with one connected downstream cluster, and no nodes yet. */
export async function startRancherLabs(options: RancherLabsOptions = {}): Promise<RancherLabs> {
  const { version = "1.34", rancherVersion = RANCHER_VERSION, downstreamParts = "api" } = options;
  const starts = [
    startLab({ version, parts: "api" }),
    startLab({ version, parts: downstreamParts }),
  ] as const;
  const stopLabs = async (): Promise<void> => {
    await Promise.allSettled(starts.map(async (start) => (await start).stop()));
  };
  try {
    const [local, downstream] = await Promise.all(starts);
    await Promise.all([installLocal(local, rancherVersion), installDownstream(downstream, rancherVersion)]);
    const rancher = await startRancherStandIn({
      local: await readFile(local.kubeconfig, "utf8"),
      [CLUSTER_ID]: await readFile(downstream.kubeconfig, "utf8"),
    });
    return {
      local,
      downstream,
      rancher,
      clusterId: CLUSTER_ID,
      async setAgentConnected(connected, since) {
        rancher.setConnected(CLUSTER_ID, connected);
        const status = { conditions: connectionConditions(connected, since) };
        await local.request("PATCH", `${pathOf(kinds.RancherCluster)}/${CLUSTER_ID}`, { status });
      },
      async setVersion(next) {
        await local.apply(serverVersion(next), rancherDeployment(next));
        await downstream.apply(serverVersion(next), agentDeployment(next));
      },
      async stop() {
        await rancher.stop();
        await stopLabs();
      },
    };
  } catch (error) {
    await stopLabs();
    throw error;
  }
}

export async function installLocal(lab: Lab, version = RANCHER_VERSION): Promise<void> {
  await define(lab, [...BASIC_KINDS, ...LOCAL_KINDS]);
  await lab.apply(
    ...["cattle-system", "fleet-default", "local", CLUSTER_ID].map((name) => namespace(name)),
    systemNamespace("local"),
    serverVersion(version),
    rancherDeployment(version),
    managementCluster({ id: "local" }),
    managementCluster(),
  );
}

/** With the trap: it serves `management.cattle.io`, and has a Cluster of its own named `local`. */
export async function installDownstream(lab: Lab, version = RANCHER_VERSION): Promise<void> {
  await define(lab, BASIC_KINDS);
  await lab.apply(
    namespace("cattle-system"),
    systemNamespace(),
    serverVersion(version),
    agentDeployment(version),
    managementCluster({ id: "local" }),
  );
}

async function define(lab: Lab, definitions: object[]): Promise<void> {
  await lab.apply(...definitions);
  await lab.waitFor("the kinds to be served", async () =>
    (await lab.list(kinds.CustomResourceDefinition)).every(
      (each) => conditionOf(each, "Established")?.status === "True",
    ),
  );
}

/** It has no schema and no status subresource, so that an apply sets an object's status too. */
function definition(kind: string, apiVersion: string, scope: "Cluster" | "Namespaced"): object {
  const [group = "", name] = apiVersion.split("/");
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: [{ name, served: true, storage: true, schema }],
    },
  };
}
