// Masking what the Azure and Rancher cases say.
import { expect, test } from "vitest";
import operationFailed from "@/cases/azure/aks-operation-failed/check";
import { GONE, live } from "@/cases/azure/aks-operation-failed/fixtures";
import networkPolicies from "@/cases/azure/aks-private-endpoint-network-policies/check";
import fqdnUnresolvable from "@/cases/azure/aks-private-fqdn-unresolvable/check";
import agentDisconnected from "@/cases/rancher/rancher-cluster-agent-disconnected/check";
import nodeStuck from "@/cases/rancher/rancher-node-stuck-deleting/check";
import { CLUSTER_ID, managementCluster, node, nodeRecord, recordName } from "@/e2e/lab/rancher-objects";
import { presentPlain } from "@/lib/report/present";
import { readPaste, withPaste } from "@/lib/sources/paste/paste";
import { articleIn } from "@/lib/testing/articles";
import * as azure from "@/lib/testing/azure-samples";
import { rancherServer } from "@/lib/testing/rancher";
import { type ClusterSketch, minutesAgo, snapshotOf } from "@/lib/testing/snapshot-of";
import { type Check, needsOf } from "../check";
import { diagnose } from "../diagnose";
import { maskDiagnosis } from ".";
import { Aliases } from "./aliases";
import { maskText } from "./text";

const GROUP = "/subscriptions/subscription-1/resourceGroups/resourcegroup-1";

test.each([
  [
    `in a subnet ${azure.SUBNET_ID}.`,
    `in a subnet ${GROUP}/providers/Microsoft.Network/virtualNetworks/virtualnetwork-1/subnets/subnet-1.`,
  ],
  [
    `(${azure.armId("data(test)", "Microsoft.Network/virtualNetworks/default")})`,
    `(${GROUP}/providers/Microsoft.Network/virtualNetworks/virtualnetwork-1)`,
  ],
  [
    `${azure.armId("Rg")} is ${azure.armId("rG").toUpperCase()} in subscription ${azure.SUBSCRIPTION}`,
    `${GROUP} is /SUBSCRIPTIONS/subscription-1/RESOURCEGROUPS/resourcegroup-1 in subscription subscription-1`,
  ],
  [azure.armId("g", "Acme.Billing/ledgers/main"), `${GROUP}/providers/provider-1/type-1/name-1`],
  [`GET https://management.azure.com${azure.armId("data")}`, `GET https://host-1${GROUP}`],
  [
    `lookup ${azure.PRIVATE_FQDN}: no such host in zone ${azure.ZONE}`,
    "lookup host-1.privatednszone-1: no such host in zone privatednszone-1",
  ],
  [
    `with module.network["data"].azurerm_subnet.default[0], data.azurerm_virtual_network.core`,
    `with module.module-1["key-1"].azurerm_subnet.resource-1[0], data.azurerm_virtual_network.resource-2`,
  ],
  [azure.ZONE, "privatednszone-1"],
  [`Microsoft.Acme/secret/write azurerm_acme.x`, `image-1 type-1.resource-1`],
])("%s", (text, masked) => {
  expect(maskText(text, new Aliases())).toBe(masked);
});

test.each([
  `Code="InternalOperationError" Message="Internal server error"`,
  azure.POLICY_CODE,
  "SubnetIsFull, RequestDisallowedByPolicy, LinkedAuthorizationFailed, SkuNotAvailable",
  "does not have authorization to perform action 'Microsoft.Network/virtualNetworks/subnets/join/action'",
  "waiting for controller.cattle.io/node-controller: cluster agent disconnected",
])("a vendor's own words stay: %s", (text) => {
  expect(maskText(text, new Aliases())).toBe(text);
});

function reportsOf(area: string, checks: Check[], sketch: ClusterSketch & { paste?: string }) {
  const cases = checks.map((check) => ({ check, article: articleIn(`cases/${area}/${check.slug}`) }));
  const articles = cases.map(({ article }) => article);
  const paste = sketch.paste === undefined ? undefined : readPaste(sketch.paste, articles);
  const diagnosis = diagnose(withPaste(snapshotOf(needsOf(cases), sketch), paste), cases);
  const masked = maskDiagnosis(diagnosis);
  return {
    plain: JSON.stringify(diagnosis),
    masked: JSON.stringify(masked),
    report: presentPlain(masked, articles, "en"),
  };
}

const AKS = [networkPolicies, operationFailed, fqdnUnresolvable];
const AZURE_NAMES =
  /shop|snet-|rg-network|MC_rg|eastasia\.|0b1f6471|5f3c1d2e|1a2b3c4d|c0ffee00|operator@|10\.20\./i;
const healthy = azure.armCluster({ provisioningState: "Succeeded" });
const lookup = `dial tcp: lookup ${azure.PRIVATE_FQDN} on 10.20.0.10:53: no such host`;

test.each(
  Object.entries({
    "the incident": { azure: live(azure.incidentDocuments()) },
    "the incident's files": { paste: azure.pasteOf(...azure.incidentDocuments()) },
    "a destroyed cluster": { azure: live([azure.clusterGroupLog(), azure.nodeGroupLog()], GONE) },
    "the error alone": { paste: JSON.stringify(azure.policyError()) },
    "a plan": { paste: azure.pasteOf(azure.terraformPlan()) },
    "a state": { paste: azure.pasteOf(azure.terraformState()) },
    "custom DNS": {
      azure: live([healthy, azure.armNetwork(["10.20.0.10"]), [azure.armLink(`${azure.NETWORK_ID}-hub`)]]),
      paste: lookup,
    },
  }),
)("no Azure name is left of %s", (_name, sketch) => {
  const { plain, masked } = reportsOf("azure", AKS, sketch);
  expect(plain).toMatch(AZURE_NAMES);
  expect(masked).not.toMatch(AZURE_NAMES);
});

test("the masked incident still tells its story, with one alias for the subnet", () => {
  const { report } = reportsOf("azure", [networkPolicies], { azure: live(azure.incidentDocuments()) });
  const finding = report.results[0]!.findings[0]!;
  expect(finding.object).toEqual({
    kind: "ManagedCluster",
    namespace: "resourcegroup-1",
    name: "managedcluster-1",
  });
  const evidence = JSON.stringify(finding.evidence);
  expect(evidence).toContain(azure.POLICY_CODE);
  expect(evidence).toContain("/subnets/subnet-1 since it has private endpoint network policies enabled.");
  expect(JSON.stringify(finding.trail)).toContain("virtualnetwork-1/subnet-1");
  expect(JSON.stringify(finding.commands)).toContain("/virtualNetworks/virtualnetwork-1/subnets/subnet-1");
});

test("a Rancher cluster's id and display name go, even a name of ordinary words", () => {
  const conditions = [
    { type: "Provisioned", status: "True" },
    { type: "Connected", status: "False", lastUpdateTime: minutesAgo(90) },
  ];
  const cluster = managementCluster({ id: "c-m-x7k2m9qp", name: "Core Database", status: { conditions } });
  const { plain, masked } = reportsOf("rancher", [agentDisconnected], {
    objects: [...rancherServer(), cluster],
  });
  for (const name of ["x7k2m9qp", "Core Database"]) {
    expect(plain).toContain(name);
    expect(masked).not.toContain(name);
  }
});

test("a stuck node's checklist and commands lose their names, and its patch keeps its meaning", () => {
  const ghost = nodeRecord("ghost", { metadata: { deletionTimestamp: minutesAgo(40) } });
  const { plain, masked, report } = reportsOf("rancher", [nodeStuck], {
    objects: [...rancherServer(), managementCluster(), nodeRecord("web-1"), ghost],
    downstream: [{ clusterId: CLUSTER_ID, name: "shop", objects: [node("web-1")] }],
  });
  for (const name of [CLUSTER_ID, recordName("ghost"), "ghost", "shop"]) {
    expect(plain).toContain(name);
    expect(masked).not.toContain(name);
  }
  const { commands } = report.results[0]!.findings[0]!;
  expect(commands.find(({ id }) => id === "remove-finalizer")?.command).toContain(
    '{"op":"test","path":"/metadata/finalizers/0","value":"controller.cattle.io/node-controller"}',
  );
});
