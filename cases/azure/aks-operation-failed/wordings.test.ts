import { join } from "node:path";
import { expect, test } from "vitest";
import { capturesOf, SignatureMatcher } from "@/lib/knowledge/signatures";
import { articleIn } from "@/lib/testing/articles";

const FAILED = "aks-operation-failed";
const POLICIES = "aks-private-endpoint-network-policies";
const DNS = "aks-private-fqdn-unresolvable";
const articles = [FAILED, POLICIES, DNS].map((slug) => articleIn(join(import.meta.dirname, "..", slug)));

const BARE = 'Code="InternalOperationError" Message="Internal server error"';
const HOST = "prod-9f8e7d6c.11111111-2222-3333-4444-555555555555.privatelink.westeurope.azmk8s.io";
const HOSTS = [
  HOST,
  "prod-9f8e7d6c.privatelink.chinaeast2.cx.prod.service.azk8s.cn",
  "prod-9f8e7d6c.privatelink.usgovtexas.cx.aks.containerservice.azure.us",
];
const INTEGRATED = HOST.replace("privatelink", "private");
const GROUP =
  "/subscriptions/11111111-2222-3333-4444-555555555555/resourceGroups/app/providers/Microsoft.Network";
const boxed = (...lines: string[]) => ["╷", ...lines.map((line) => `│ ${line}`), "╵"].join("\n");

const matchesOf = (text: string) =>
  articles.flatMap(({ slug, signatures }) =>
    new SignatureMatcher(text).matches(signatures).map((match) => ({ slug, ...capturesOf(match) })),
  );

test.each<[string, string, object]>([
  [
    `Error: waiting for creation of Managed Kubernetes Cluster "prod" (Resource Group "app"): ${BARE}`,
    FAILED,
    { cluster: "prod" },
  ],
  [
    boxed(
      'Error: waiting for creation of Managed Cluster (Subscription: "1"',
      'Resource Group Name: "app"',
      `Managed Cluster Name: "prod"): ${BARE}`,
    ),
    FAILED,
    { cluster: "prod" },
  ],
  [
    boxed(
      'Kubernetes Cluster Name: "prod"): polling after CreateOrUpdate: polling failed: the Azure API returned the following error:',
      "",
      'Status: "Failed"',
      'Code: "InternalOperationError"',
      'Message: "Internal server error"',
    ),
    FAILED,
    {},
  ],
  ["ERROR: (InternalOperationError) Internal server error", FAILED, {}],
  [
    "Message: AKS encountered an internal error while attempting the requested Updating operation.",
    FAILED,
    {},
  ],
  [
    boxed(
      `Error: Private endpoint ${GROUP}/privateEndpoints/kube-apiserver`,
      `cannot be created in a subnet ${GROUP}/virtualNetworks/spoke/subnets/aks`,
      "since it has private endpoint network policies enabled.",
    ),
    POLICIES,
    {},
  ],
  [
    boxed(
      `Error: Get "https://${HOST}:443/version": dial tcp: lookup ${HOST} on 127.0.0.53:53: no such host`,
    ),
    DNS,
    { host: HOST, resolver: "127.0.0.53" },
  ],
  [
    `Unable to connect to the server: dial tcp: lookup\n${HOST}\non 127.0.0.53:53: no such host`,
    DNS,
    { host: HOST },
  ],
  [`dial tcp: lookup ${INTEGRATED}: no such host`, DNS, { host: INTEGRATED }],
  ...HOSTS.flatMap((host) =>
    [
      `dial tcp: lookup ${host}: no such host`,
      `curl: (6) Could not resolve host: ${host}`,
      `** server can't find ${host}: NXDOMAIN`,
      `*** dns.example.com can't find ${host}: Non-existent domain`,
    ].map((text): [string, string, object] => [text, DNS, { host }]),
  ),
])("%j is a signature of %s", (text, slug, captures) => {
  expect(matchesOf(text)).toMatchObject([{ slug, ...captures }]);
});

test.each([
  'Error: creating Storage Account "media": Code="InternalServerError" Message="Internal server error"',
  "(PrivateEndpointNetworkPoliciesCannotBeEnabledOnPrivateEndpointSubnet) The policies cannot be enabled.",
  "dial tcp: lookup media.privatelink.blob.core.windows.net: no such host",
  "** server can't find media.privatelink.blob.core.chinacloudapi.cn: NXDOMAIN",
  "dial tcp: lookup prod-9f8e7d6c.hcp.westeurope.azmk8s.io: no such host",
  `Get "https://${HOST}:443/version": dial tcp 10.0.0.4:443: i/o timeout`,
])("%j is no signature", (text) => {
  expect(matchesOf(text)).toEqual([]);
});
