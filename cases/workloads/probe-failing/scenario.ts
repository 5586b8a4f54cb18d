import assert from "node:assert/strict";
import { assertSays, rolledOut } from "@/cases/network/scenario-parts";
import { deployment, namespaceNamed } from "@/e2e/lab/objects";
import { defineScenario } from "@/e2e/lab/scenario";
import { deploymentRef, onDeployment, SERVE, shell, warned } from "../scenario-containers";

const namespace = "accounts";
const HEALTHY = "billing-reports";
const STARTING = "billing-archive";
const ports = [{ containerPort: 8080 }];
const healthz = { path: "/healthz", port: 8080 };

// A liveness probe calls the wrong port, and a readiness probe names a port that is not there.
export default defineScenario({
  versions: ["1.34", "1.17"],
  victim: deploymentRef(namespace, "profile"),
  takesDown: [onDeployment("container-crash-loop", namespace, "profile")],
  alsoPlants: [onDeployment("probe-failing", namespace, "sessions")],

  async lookAlikes(lab) {
    // It fails both probes until it is let go, as a slow starter does. 1.17 drops the startup probe.
    const script = `until [ -e /tmp/loaded ]; do sleep 1; done; ${SERVE}`;
    const slowStarter = {
      spec: { progressDeadlineSeconds: 3600 },
      container: {
        ...shell(script),
        ports,
        startupProbe: { httpGet: healthz, periodSeconds: 6, failureThreshold: 600 },
        readinessProbe: { httpGet: healthz, periodSeconds: 3 },
      },
    };
    await lab.apply(namespaceNamed(HEALTHY), deployment(HEALTHY, "slow-starter", slowStarter));
    if (lab.version !== "1.17") {
      // This one is never let go, so it is judged while it starts.
      await lab.apply(namespaceNamed(STARTING), deployment(STARTING, "slower-starter", slowStarter));
      await warned(lab, STARTING, /Startup probe failed/);
    }
    await warned(lab, HEALTHY, /probe failed/);
    await lab.kubectl("-n", HEALTHY, "exec", "deployment/slow-starter", "--", "touch", "/tmp/loaded");
    await rolledOut(lab, HEALTHY, "slow-starter");
  },

  async reproduce(lab) {
    const container = { ...shell(SERVE), ports };
    const livenessProbe = {
      httpGet: { ...healthz, port: 9090 },
      initialDelaySeconds: 2,
      periodSeconds: 2,
      timeoutSeconds: 2,
    };
    await lab.apply(
      namespaceNamed(namespace),
      // A pod counts as available only once it has outlived three probes.
      deployment(namespace, "profile", {
        spec: { minReadySeconds: 12 },
        container: { ...container, livenessProbe },
      }),
      deployment(namespace, "sessions", {
        container: {
          ...container,
          readinessProbe: { httpGet: { ...healthz, port: "http" }, periodSeconds: 5 },
        },
      }),
    );
  },

  async inspect(finding, _lab, trial) {
    assertSays(finding, /liveness probe fails. The probe calls port 9090; the container declares 8080./);
    assert.match(await trial.run(finding, "show-failures"), /Liveness probe failed.*connection refused/);
    assert.match(await trial.run(finding, "show-probes"), /8080\/TCP[^]*:9090\/healthz/);
  },

  async mend(finding, _lab, trial) {
    const sessions = await trial.findingOn("sessions");
    assertSays(sessions, /the port named http; the container has none of that name/);
    for (const each of [finding, sessions]) await trial.run(each, "set-port");
    for (const each of [finding, sessions]) await trial.run(each, "verify");
  },
});
