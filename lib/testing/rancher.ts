import {
  agentDeployment,
  managementCluster,
  rancherDeployment,
  serverVersion,
  systemNamespace,
} from "@/e2e/lab/rancher-objects";
import type { RawObject } from "./snapshot-of";

/** What makes a sketch a Rancher local cluster. */
export function rancherServer(version = "v2.8.5"): RawObject[] {
  return [
    ...namespaces("local"),
    rancherDeployment(version),
    serverVersion(version),
    managementCluster({ id: "local" }),
  ];
}

/** What makes a sketch a downstream cluster, with the Cluster named `local` that its agent creates. */
export function rancherAgent(clusterId: string, version = "v2.8.5"): RawObject[] {
  return [
    ...namespaces(clusterId),
    agentDeployment(version),
    serverVersion(""),
    managementCluster({ id: "local" }),
  ];
}

function namespaces(clusterId: string): RawObject[] {
  const system = systemNamespace(clusterId);
  return [system, { ...system, metadata: { ...system.metadata, name: "cattle-system" } }];
}
