// Files as short as a person would write them, with none of the samples' optional fields.
import { join } from "node:path";
import { expect, test } from "vitest";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { readPaste, withPaste } from "@/lib/sources/paste/paste";
import { articleIn } from "@/lib/testing/articles";
import { pasteOf } from "@/lib/testing/azure-samples";
import { snapshotOf } from "@/lib/testing/snapshot-of";
import networkPolicies from "../aks-private-endpoint-network-policies/check";
import operationFailed from "./check";

const GROUPS = "/subscriptions/11111111-2222-3333-4444-555555555555/resourceGroups";
const NODES = "MC_app_prod_westeurope";
const CLUSTER = `${GROUPS}/app/providers/Microsoft.ContainerService/managedClusters/prod`;
const SUBNET = `${GROUPS}/net/providers/Microsoft.Network/virtualNetworks/spoke/subnets/aks`;
const ENDPOINT = `${GROUPS}/${NODES}/providers/Microsoft.Network/privateEndpoints/kube-apiserver`;
const CODE = "PrivateEndpointCannotBeCreatedInSubnetThatHasNetworkPoliciesEnabled";

const cluster = (provisioningState = "Failed", more = {}) => ({
  id: CLUSTER,
  provisioningState,
  nodeResourceGroup: NODES,
  apiServerAccessProfile: { enablePrivateCluster: true },
  agentPoolProfiles: [{ vnetSubnetId: SUBNET }],
  ...more,
});
const restCluster = {
  id: CLUSTER.toLowerCase(),
  properties: {
    provisioningState: "Failed",
    nodeResourceGroup: NODES.toUpperCase(),
    apiServerAccessProfile: { enablePrivateCluster: true },
    agentPoolProfiles: [{ vnetSubnetID: SUBNET.toUpperCase() }],
  },
};
const subnet = (privateEndpointNetworkPolicies?: string) => ({ id: SUBNET, privateEndpointNetworkPolicies });
const [failed, on, off] = [cluster(), subnet("Enabled"), subnet("Disabled")];

const refusal = (endpoint = ENDPOINT, where = SUBNET) => ({
  code: CODE,
  message: `Private endpoint ${endpoint} cannot be created in a subnet ${where} since it has private endpoint network policies enabled.`,
});
const event = (error: object = refusal(), more = {}, key = "statusMessage") => ({
  eventTimestamp: "2025-01-01T10:00:00Z",
  operationName: { value: "Microsoft.Network/privateEndpoints/write" },
  status: { value: "Failed" },
  resourceId: ENDPOINT,
  properties: { [key]: JSON.stringify({ error }) },
  ...more,
});
const nested = { code: "ResourceDeploymentFailure", details: [refusal()] };
const twice = { code: "DeploymentFailed", message: JSON.stringify({ error: nested }) };
const later = (more = {}) =>
  event({}, { eventTimestamp: "2025-01-01T11:00:00Z", status: { value: "Succeeded" }, ...more });
const bare = event(
  { code: "InternalOperationError", message: "Internal server error" },
  { resourceId: CLUSTER, operationName: { value: "Microsoft.ContainerService/managedClusters/write" } },
);
const VAULT = ENDPOINT.replace("kube-apiserver", "vault");

const resource = (type: string, values: object, module = "") => ({
  address: `${module}${type}.this`,
  mode: "managed",
  type,
  values,
});
const aks = (pool: object = { vnet_subnet_id: SUBNET }, more = {}) =>
  resource("azurerm_kubernetes_cluster", {
    name: "prod",
    resource_group_name: "app",
    private_cluster_enabled: true,
    default_node_pool: [pool],
    ...more,
  });
const state = (setting: object, ...resources: object[]) => ({
  format_version: "1.0",
  values: {
    root_module: {
      resources,
      child_modules: [{ resources: [resource("azurerm_subnet", { id: SUBNET, ...setting }, "module.net.")] }],
    },
  },
});
const plan = (setting: object, unknown: string[] = [], isConfigured = true) => ({
  format_version: "1.2",
  resource_changes: [
    [
      resource("azurerm_subnet", { name: "aks", ...setting }),
      Object.fromEntries(unknown.map((key) => [key, true])),
    ] as const,
    [aks({}), { default_node_pool: [{ vnet_subnet_id: true }] }] as const,
  ].map(([{ values, ...rest }, awaited]) => ({
    ...rest,
    change: { actions: ["create"], after: values, after_unknown: awaited },
  })),
  configuration: isConfigured && {
    root_module: {
      resources: [
        { address: "azurerm_subnet.this", expressions: {} },
        {
          address: "azurerm_kubernetes_cluster.this",
          expressions: {
            default_node_pool: [{ vnet_subnet_id: { references: ["azurerm_subnet.this.id"] } }],
          },
        },
      ],
    },
  },
});
const STRING = "private_endpoint_network_policies";
const BOOLEAN = "private_endpoint_network_policies_enabled";
const INVERTED = "enforce_private_link_endpoint_network_policies";

const cases = [networkPolicies, operationFailed].map((check) => ({
  check,
  article: articleIn(join(import.meta.dirname, "..", check.slug)),
}));

// The verdicts are those of the subnet's case, and then of the failed operation's.
test.each<[string, unknown[], string]>([
  ["the CLI's files", [failed, on, [event()]], "affected affected"],
  [
    "REST's, in mixed case",
    [restCluster, { id: SUBNET, properties: on }, { value: [event()] }],
    "affected affected",
  ],
  ["the log alone", [[event()]], "affected affected"],
  ["one event, in capitals", [event(nested, { resourceId: ENDPOINT.toUpperCase() })], "affected affected"],
  ["nested twice in responseBody", [failed, [event(twice, {}, "responseBody")]], "affected affected"],
  ["the code with no message", [failed, [event({ code: CODE })]], "affected affected"],
  [
    "an event that names only its group",
    [failed, [event(refusal(), { resourceId: `${GROUPS}/${NODES}` })]],
    "affected affected",
  ],
  ["the log and a state", [state({ [INVERTED]: false }), [event()]], "affected affected"],
  ["no log", [failed, on], "at-risk affected"],
  ["only routes apply", [restCluster, [subnet("RouteTableEnabled")]], "at-risk affected"],
  ["the bare error", [failed, on, [bare]], "at-risk affected"],
  ["the bare error alone", [[bare]], "unknown affected"],
  [
    "another endpoint's refusal",
    [failed, on, [event(refusal(VAULT), { resourceId: VAULT })]],
    "at-risk affected",
  ],
  ["another subnet's refusal", [failed, off, [event(refusal(ENDPOINT, `${SUBNET}2`))]], "clear affected"],
  ["a failed cluster alone", [failed], "unknown affected"],
  ["a subnet alone", [on], "unknown unknown"],
  ["a subnet with no setting", [failed, subnet()], "unknown affected"],
  ["a Disabled subnet with no log", [failed, off], "unknown affected"],
  ["a healthy cluster", [cluster("Succeeded"), on], "clear clear"],
  ["a healthy cluster's old refusal", [cluster("Succeeded"), on, [event()]], "clear clear"],
  ["a public cluster", [cluster("Failed", { apiServerAccessProfile: null }), on], "clear affected"],
  [
    "VNet integration",
    [
      cluster("Failed", {
        apiServerAccessProfile: { enablePrivateCluster: true, enableVnetIntegration: true },
      }),
      on,
    ],
    "clear affected",
  ],
  ["Creating", [cluster("Creating"), on], "clear unknown"],
  ["Stopped", [cluster("Succeeded", { powerState: { code: "Stopped" } }), on], "clear clear"],
  ["a refusal and then a success", [failed, on, [later(), event()]], "clear affected"],
  [
    "a success and then a refusal",
    [failed, on, [later({ eventTimestamp: "2025-01-01T09:00:00Z" }), event()]],
    "affected affected",
  ],
  [
    "a success that is only the request's acceptance",
    [failed, on, [later({ status: { value: "Accepted" } }), event()]],
    "affected affected",
  ],
  [
    "a cluster with no node resource group",
    [cluster("Failed", { nodeResourceGroup: undefined }), on],
    "at-risk affected",
  ],
  [
    "a failed cluster with no pools",
    [cluster("Failed", { agentPoolProfiles: [] }), on, [event()]],
    "affected affected",
  ],
  ["a cluster being deleted after the refusal", [cluster("Deleting"), on, [event()]], "affected affected"],
  ["a Canceled creation", [cluster("Canceled"), on], "unknown unknown"],
  ["a cluster being deleted, with no log", [cluster("Deleting"), on], "unknown unknown"],
  ["a 2.x state", [state({ [INVERTED]: false }, aks())], "at-risk unknown"],
  ["a 2.x state, inverted", [state({ [INVERTED]: true }, aks())], "clear unknown"],
  ["a 3.x state", [state({ [BOOLEAN]: true }, aks())], "at-risk unknown"],
  [
    "a late 3.x state",
    [state({ [STRING]: "RouteTableEnabled", [BOOLEAN]: false, [INVERTED]: false }, aks())],
    "at-risk unknown",
  ],
  ["a 4.x state", [state({ [STRING]: "Disabled" }, aks())], "clear unknown"],
  ["a state without the cluster", [state({ [BOOLEAN]: true })], "unknown unknown"],
  ["a state and the failed cluster", [state({ [BOOLEAN]: true }), failed], "at-risk affected"],
  [
    "a state and the healthy cluster",
    [state({ [BOOLEAN]: true }, aks()), cluster("Succeeded")],
    "clear clear",
  ],
  [
    "a Disabled state and the failed cluster",
    [state({ [STRING]: "Disabled" }, aks()), failed],
    "unknown affected",
  ],
  ["a 2.x plan, unset", [plan({ [INVERTED]: false })], "at-risk unknown"],
  ["a 3.x plan, unset", [plan({}, [BOOLEAN, INVERTED])], "at-risk unknown"],
  ["a late 3.x plan, unset", [plan({}, [STRING, BOOLEAN, INVERTED])], "at-risk unknown"],
  ["a 4.x plan, unset", [plan({ [STRING]: "Disabled" })], "clear unknown"],
  ["a 4.x plan, Enabled", [plan({ [STRING]: "Enabled" })], "at-risk unknown"],
  ["a plan without its configuration", [plan({ [STRING]: "Enabled" }, [], false)], "unknown unknown"],
  [
    "planned values and the configuration",
    [
      {
        ...plan({}),
        resource_changes: undefined,
        planned_values: {
          root_module: { resources: [resource("azurerm_subnet", { [STRING]: "Enabled" }), aks({})] },
        },
      },
    ],
    "at-risk unknown",
  ],
  [
    "a managed network beside another subnet",
    [state({ [BOOLEAN]: true }, aks({ vnet_subnet_id: null }))],
    "clear unknown",
  ],
  [
    "a failed cluster with no pools, and no refusal",
    [cluster("Failed", { agentPoolProfiles: [] }), [event({ code: "Other" })]],
    "unknown affected",
  ],
  [
    "a plan of planned values alone",
    [{ format_version: "1.2", planned_values: state({ [BOOLEAN]: true, id: undefined }, aks({})).values }],
    "unknown unknown",
  ],
])("%s", (_, documents, verdicts) => {
  const paste = readPaste(pasteOf(...documents), []);
  const { results } = diagnose(withPaste(snapshotOf([], {}), paste), cases, (fault) => {
    throw fault;
  });
  const statuses = results.map(({ status }) => status);
  expect(statuses.join(" ")).toBe(verdicts);
});
