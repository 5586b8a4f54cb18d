import { type Kind, kinds, resourceName } from "../kinds";
import { isRecord } from "../objects";

const CONDITIONS = ["type", "status", "reason", "message", "lastUpdateTime", "lastTransitionTime"].map(
  (field) => `status.conditions.${field}`,
);

/**
 * Rancher's objects hold SSH keys, tokens and cloud passwords in clear, in fields that change from version
 * to version. So here it is the harmless fields that are listed, and no need can keep any other.
 */
const SAFE_FIELDS = new Map<string, readonly string[]>([
  [
    resourceName(kinds.RancherNode),
    [
      "spec.requestedHostname",
      "spec.etcd",
      "spec.controlPlane",
      "spec.worker",
      "spec.nodePoolName",
      "spec.nodeTemplateName",
      "spec.customConfig.address",
      "spec.customConfig.internalAddress",
      "status.nodeName",
      "status.internalNodeStatus.addresses",
      "status.internalNodeStatus.conditions",
      "status.rkeNode.hostnameOverride",
      "status.rkeNode.address",
      "status.rkeNode.internalAddress",
      ...CONDITIONS,
    ],
  ],
  [
    resourceName(kinds.RancherCluster),
    [
      "spec.displayName",
      "spec.internal",
      "spec.rancherKubernetesEngineConfig.restore.restore",
      "status.driver",
      "status.provider",
      "status.agentImage",
      "status.nodeCount",
      "status.version.gitVersion",
      ...CONDITIONS,
    ],
  ],
  [
    resourceName(kinds.ProvisioningCluster),
    ["status.clusterName", "status.ready", "status.agentDeployed", ...CONDITIONS],
  ],
  [
    resourceName(kinds.Machine),
    ["spec.clusterName", "status.phase", "status.nodeRef.name", "status.addresses", ...CONDITIONS],
  ],
]);

/** The settings whose value may be kept. Another's may be anything. */
const SAFE_SETTINGS = new Set<unknown>(["server-version", "server-url", "agent-tls-mode"]);

/** Gives the only paths that may be kept of an object. A kind that has no such limit has no such function. */
export function safeFieldsOf(kind: Kind): ((object: Record<string, unknown>) => string[]) | undefined {
  const resource = resourceName(kind);
  if (resource === resourceName(kinds.RancherSetting)) {
    return ({ metadata }) =>
      isRecord(metadata) && SAFE_SETTINGS.has(metadata.name)
        ? ["metadata", "value", "default"]
        : ["metadata"];
  }
  const fields = SAFE_FIELDS.get(resource);
  return fields && (() => ["metadata", ...fields]);
}
