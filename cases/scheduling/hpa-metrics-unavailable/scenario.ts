import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { deployment, namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario, type Lab, type Trial } from "@/e2e/lab/scenario";
import type { Finding } from "@/lib/diagnosis/diagnosis";
import { conditionOf, kinds } from "@/lib/snapshot";
import { until } from "../../workloads/scenario-until";
import { startStandInNodes } from "../scenario-stand-in-nodes";
import { startMetricsApi } from "./scenario-metrics-api";

const namespace = "encoding";
const HEALTHY = "encoding-batch";
const KIND = "HorizontalPodAutoscaler";

// The cluster has no metrics API. Behind that fault, one workload has no request, and one autoscaler a misspelt target.
export default defineScenario({
  versions: ["1.34"],
  lab: "metrics",
  parts: "control",
  victim: { kind: KIND, namespace, name: "video" },
  alsoPlants: [{ case: "hpa-metrics-unavailable", object: { kind: KIND, namespace, name: "thumbnails" } }],

  async lookAlikes(lab) {
    await lab.apply(
      namespaceNamed(HEALTHY),
      deployment(HEALTHY, "backfill", { replicas: 0 }),
      autoscaler(HEALTHY, "backfill"),
    );
    await untilActive(lab, HEALTHY, "backfill", "ScalingDisabled");
  },

  async reproduce(lab) {
    await startStandInNodes(lab, ["encoder-1"]);
    await lab.apply(
      namespaceNamed(namespace),
      deployment(namespace, "video"),
      deployment(namespace, "thumbnails", { container: { resources: { requests: { cpu: "100m" } } } }),
      autoscaler(namespace, "video"),
      autoscaler(namespace, "thumbnails", "thumbnail"),
    );
    await untilActive(lab, namespace, "video", "FailedGetResourceMetric");
  },

  async inspect(finding, _lab, trial) {
    assert.equal(finding.summary.id, "hpa-metrics-unavailable.noMetricsServer");
    assert.match(await trial.run(finding, "show-conditions"), /could not find the requested resource/);
    assert.doesNotMatch(await trial.run(finding, "list-apis"), /metrics/);
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "raise-minimum", { count: "2" });
    await until(lab, kinds.Deployment, { namespace, name: "video" }, ({ spec }) => spec?.replicas, 2);

    const manifest = `${lab.kubeconfig}.metrics-server.json`;
    await writeFile(manifest, JSON.stringify(await startMetricsApi(lab)));
    await trial.run(finding, "install-metrics-server", { manifest });

    const misspelt = await untilFound(lab, trial, "misspeltTarget");
    await trial.run(misspelt, "set-target");
    const unrequested = await untilFound(lab, trial, "noRequest");
    assert.match(await trial.run(unrequested, "list-requests"), /video-\S+\s+app\s+<none>/);
    await trial.run(unrequested, "set-request", { quantity: "100m" });
    // Both then rest at their minimum.
    await trial.run(misspelt, "verify");
    await trial.run(unrequested, "verify");
  },
});

function autoscaler(within: string, name: string, target = name): object {
  return {
    apiVersion: "autoscaling/v2",
    kind: KIND,
    metadata: { namespace: within, name },
    spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: target }, maxReplicas: 4 },
  };
}

function untilActive(lab: Lab, within: string, name: string, reason: string): Promise<void> {
  return until(
    lab,
    kinds.HorizontalPodAutoscaler,
    { namespace: within, name },
    (each) => conditionOf(each, "ScalingActive")?.reason,
    reason,
  );
}

function untilFound(lab: Lab, trial: Trial, message: string): Promise<Finding> {
  return lab.waitFor(`the finding ${message}`, async () =>
    (await trial.check()).findings.find(({ summary }) => summary.id === `hpa-metrics-unavailable.${message}`),
  );
}
