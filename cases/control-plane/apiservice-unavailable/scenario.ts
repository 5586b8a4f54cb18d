import assert from "node:assert/strict";
import { deployment, namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario, type Lab } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis";
import { kinds } from "@/lib/snapshot";
import { serveOnNode } from "../scenario-server";

const METRICS = "v1beta1.metrics.k8s.io";
const LEFTOVER = "v1alpha1.scans.example.com";
const MONITORING = "resource-metrics";
const SHOP = "storefront";
const RETIRED = "spring-sale";
const PORT = 4443;

// The metrics API calls a port that its Service lacks, which blinds an autoscaler and holds up a namespace. Its
// server is a stand-in that only lists its resources: the real aggregator and controllers make every status.
export default defineScenario({
  versions: ["1.34"],
  lab: "aggregation",
  parts: "control",
  lead: 4 * MINUTE,
  namespaces: [MONITORING, SHOP, RETIRED],
  victim: { kind: "APIService", name: METRICS },
  takesDown: [
    {
      case: "hpa-metrics-unavailable",
      object: { kind: "HorizontalPodAutoscaler", namespace: SHOP, name: "storefront" },
    },
    { case: "namespace-stuck-terminating", object: { kind: "Namespace", name: RETIRED } },
  ],

  async reproduce(lab) {
    await lab.apply(...[MONITORING, SHOP, RETIRED].map((name) => namespaceNamed(name)));
    await serveMetrics(lab);
    await lab.apply(
      apiService(METRICS, MONITORING, "metrics-server"),
      deployment(SHOP, "storefront", { container: { resources: { requests: { cpu: "100m" } } } }),
      {
        apiVersion: "autoscaling/v2",
        kind: "HorizontalPodAutoscaler",
        metadata: { namespace: SHOP, name: "storefront" },
        spec: {
          scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "storefront" },
          maxReplicas: 3,
        },
      },
    );
    await lab.kubectl("wait", "--for=condition=Available=False", `apiservice/${METRICS}`, "--timeout=3m");
    await lab.kubectl("delete", "namespace", RETIRED, "--wait=false");
  },

  async inspect(finding, _lab, trial) {
    await trial.findingOn(METRICS, { says: /calls port 443, which Service metrics-server does not have/ });
    assert.match(await trial.run(finding, "show-reason"), /^ServicePortError: /);
    assert.match(await trial.run(finding, "show-backend"), /4443\/TCP/);
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "set-port");
    await trial.run(finding, "verify");
    await lab.waitFor(`${RETIRED} to go`, async () =>
      (await lab.list(kinds.Namespace)).every(({ metadata }) => metadata.name !== RETIRED),
    );

    await lab.apply(apiService(LEFTOVER, "scanner", "scan-api"));
    await trial.run(await trial.findingOn(LEFTOVER, { says: /may have left it behind/ }), "delete-leftover");
  },
});

async function serveMetrics(lab: Lab): Promise<void> {
  const resources = [
    { name: "pods", singularName: "", namespaced: true, kind: "PodMetrics", verbs: ["get", "list"] },
  ];
  const list = {
    kind: "APIResourceList",
    apiVersion: "v1",
    groupVersion: "metrics.k8s.io/v1beta1",
    resources,
  };
  const answer = `(_, path) => path === "/apis/metrics.k8s.io/v1beta1" ? ${JSON.stringify(list)} : undefined`;
  await serveOnNode(lab, "metrics-server", PORT, answer);

  const metadata = { namespace: MONITORING, name: "metrics-server" };
  const ports = [{ port: PORT }];
  await lab.apply(
    { apiVersion: "v1", kind: "Service", metadata, spec: { ports } },
    {
      apiVersion: "v1",
      kind: "Endpoints",
      metadata,
      subsets: [{ addresses: [{ ip: new URL(lab.server).hostname }], ports }],
    },
  );
  // With no kube-proxy, the node itself answers at the Service's address.
  const address = await lab.kubectl(
    "-n",
    MONITORING,
    "get",
    "service",
    metadata.name,
    "--output=jsonpath={.spec.clusterIP}",
  );
  await lab.onNode(`ip address add ${address}/32 dev lo`);
}

function apiService(name: string, namespace: string, service: string): object {
  const [version, ...group] = name.split(".");
  return {
    apiVersion: "apiregistration.k8s.io/v1",
    kind: "APIService",
    metadata: { name },
    spec: {
      group: group.join("."),
      version,
      service: { namespace, name: service },
      insecureSkipTLSVerify: true,
      groupPriorityMinimum: 100,
      versionPriority: 100,
    },
  };
}
