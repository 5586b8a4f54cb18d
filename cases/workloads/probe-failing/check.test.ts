import { minutesAgo, testCheck } from "@/lib/testing/check-tester";
import { condition, podOf, warningOn } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import { ended, looping, nodeThatIs, onWeb, POD, podWith, running } from "../container-crash-loop/fixtures";
import check from "./check";

type Pod = ReturnType<typeof podWith>;

const REFUSED = 'Get "http://10.244.0.7:9090/healthz": dial tcp 10.244.0.7:9090: connect: connection refused';
const http = (port: number | string = 8080, more = {}): object => ({
  httpGet: { path: "/healthz", port },
  ...more,
});
const probed = (own: object, probes: object, more = {}): Pod =>
  podWith(own, { container: { ports: [{ containerPort: 8080 }], ...probes }, ...more });
const failing = (pod: Pod, message: string, more = {}): Pod[] => [
  pod,
  warningOn(pod, "Unhealthy", message, more),
];

const KILLED = looping(ended(137, { seconds: 60 }));
const killed = probed(KILLED, { livenessProbe: http() });
const unready = (minutes: number, readinessProbe = http()): Pod =>
  probed({ state: running(minutes), started: true }, { readinessProbe });
const lost = (minutes: number): Pod =>
  probed(
    { state: running(50) },
    { readinessProbe: http() },
    { status: { conditions: [condition("ContainersReady", "False", minutes)] } },
  );
const UNWELL = "Readiness probe failed: HTTP probe failed with statuscode: 503";
const regained = (minutes: number): Pod =>
  probed(
    { ready: true, state: running(50) },
    { readinessProbe: http() },
    { status: { conditions: [condition("ContainersReady", "True", minutes)] } },
  );
const killedAgain = probed(
  { ready: true, state: running(5), lastState: ended(137, { seconds: 1200, minutes: 5 }), restartCount: 4 },
  { livenessProbe: http() },
  { metadata: { creationTimestamp: minutesAgo(9000) } },
);

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "failures while warming up", objects: failing(unready(1), UNWELL) },
    {
      name: "failures before it became ready",
      objects: failing(probed({ ready: true, state: running(20) }, { readinessProbe: http() }), UNWELL),
    },
    { name: "a long initial delay", objects: [unready(20, http(8080, { initialDelaySeconds: 1800 }))] },
    {
      name: "a slow starter within its budget",
      objects: failing(
        probed(
          { state: running(20), started: false },
          { startupProbe: http(8080, { failureThreshold: 180 }), readinessProbe: http() },
        ),
        `Startup probe failed: ${REFUSED}`,
      ),
    },
    {
      name: "a slow starter that has only just passed its startup probe",
      objects: failing(
        probed(
          { state: running(20), started: true },
          { startupProbe: http(8080, { failureThreshold: 180 }), readinessProbe: http() },
        ),
        `Startup probe failed: ${REFUSED}`,
      ),
    },
    { name: "a moment's trouble", objects: failing(lost(0.5), UNWELL) },
    {
      name: "the readiness of a container that crashes",
      objects: failing(probed(looping(ended(1)), { readinessProbe: http() }), UNWELL),
    },
    {
      name: "a crash before the probe could have given up",
      objects: failing(
        probed(looping(ended(1)), { livenessProbe: http() }),
        `Liveness probe failed: ${REFUSED}`,
      ),
    },
    {
      name: "a crash long after the last failure",
      objects: failing(
        probed(looping(ended(1, { seconds: 300 })), { livenessProbe: http() }),
        `Liveness probe failed: ${REFUSED}`,
        { lastTimestamp: minutesAgo(5) },
      ),
    },
    {
      name: "a kill for memory",
      objects: failing(
        probed(looping(ended(137, { seconds: 60, reason: "OOMKilled" })), { livenessProbe: http() }),
        `Liveness probe failed: ${REFUSED}`,
      ),
    },
    {
      name: "another container's failures",
      objects: failing(
        probed(looping(ended(1, { seconds: 60 })), { livenessProbe: http() }),
        `Liveness probe failed: ${REFUSED}`,
        {
          involvedObject: {
            kind: "Pod",
            namespace: "shop",
            name: "web-6d5f7-x2k9p",
            fieldPath: "spec.containers{proxy}",
          },
        },
      ),
    },
    { name: "a pod on a lost node", objects: [unready(30), nodeThatIs("Unknown")] },
    { name: "a healthy pod, without events", objects: [podOf("web")], denied: ["events"] },
    { name: "one outage, which is over", objects: failing(regained(0.5), UNWELL, { count: 30 }) },
    {
      name: "stray failures that never cost it its readiness",
      objects: failing(regained(49), UNWELL, { count: 30 }),
    },
    {
      name: "one kill in an old pod",
      objects: failing(killedAgain, `Liveness probe failed: ${REFUSED}`, { lastTimestamp: minutesAgo(5) }),
    },
  ],
  invalid: [
    {
      name: "liveness on the wrong port",
      objects: failing(probed(KILLED, { livenessProbe: http(9090) }), `Liveness probe failed: ${REFUSED}`),
      findings: onWeb("kills"),
      causes: [`pod-down ${POD}`, `container-dies ${POD} app`],
      verify: shows("The probe calls port 9090; the container declares 8080.", "set-port"),
    },
    ...Object.entries({
      [REFUSED]: "Nothing listens on port 8080",
      "HTTP probe failed with statuscode: 404": "The path /healthz answers 404",
      "HTTP probe failed with statuscode: 401": "wants a login",
      "context deadline exceeded (Client.Timeout exceeded while awaiting headers)": "timeout of 1 second",
      "net/http: request canceled (Client.Timeout exceeded while awaiting headers)": "timeout of 1 second",
      "http: server gave HTTP response to HTTPS client": "speaks HTTPS",
    }).map(([answer, detail]) => ({
      name: answer,
      objects: failing(killed, `Liveness probe failed: ${answer}`),
      findings: onWeb("kills"),
      verify: shows(detail),
    })),
    {
      name: "a sidecar that stops politely, in the newer event shape",
      objects: failing(
        probed(
          looping(ended(0, { seconds: 31 })),
          { livenessProbe: http(), restartPolicy: "Always" },
          { init: true },
        ),
        `Liveness probe failed: ${REFUSED}`,
        {
          eventTime: minutesAgo(20),
          series: { count: 9, lastObservedTime: minutesAgo(1) },
        },
      ),
      findings: onWeb("kills"),
      verify: hides("patch"),
    },
    {
      name: "a startup probe that runs out",
      objects: failing(
        probed(KILLED, { startupProbe: http(), livenessProbe: http() }),
        `Startup probe failed: ${REFUSED}`,
      ),
      findings: onWeb("neverStarts"),
      verify: shows("allow-failures"),
    },
    {
      name: "kills on the probe's timing, with no events",
      objects: [killed],
      findings: onWeb("mayKill", "at-risk"),
      causes: [],
    },
    {
      name: "never ready",
      objects: failing(unready(12), UNWELL),
      findings: onWeb("neverReady"),
      causes: [`pod-down ${POD}`],
      verify: shows("answers 503"),
    },
    {
      name: "never ready, with no events",
      objects: [unready(12)],
      denied: ["events"],
      findings: onWeb("neverReady"),
    },
    {
      name: "overdue, and perhaps only slow",
      objects: failing(unready(5), UNWELL),
      findings: onWeb("stillWarming", "at-risk"),
    },
    {
      name: "overdue, on a port that is not declared",
      objects: failing(unready(5, http(9090)), `Readiness probe failed: ${REFUSED}`),
      findings: onWeb("neverReady"),
    },
    { name: "no longer ready", objects: failing(lost(3), UNWELL), findings: onWeb("noLongerReady") },
    {
      name: "readiness names no port",
      objects: [unready(0.2, http("http"))],
      findings: onWeb("neverReady"),
      verify: shows("the port named http"),
    },
    {
      name: "liveness names no port",
      objects: [probed({ ready: true, state: running(20) }, { livenessProbe: http("http") })],
      findings: onWeb("neverRuns", "at-risk"),
    },
    ...[
      'failed: command timed out: "ping opensesame" timed out after 1s',
      'failed: command "ping opensesame" timed out',
      "errored: rpc error: cmd [ping opensesame]",
    ].map((answer) => ({
      name: `a command line stays out: ${answer}`,
      objects: failing(
        unready(12, { exec: { command: ["ping", "opensesame"] } }),
        `Readiness probe ${answer}`,
      ),
      findings: onWeb("neverReady"),
      verify: hides("opensesame"),
    })),
    ...[regained(3), lost(0.5)].map((pod, at) => ({
      name: `readiness that comes and goes, caught ${at === 0 ? "up" : "down"}`,
      objects: failing(pod, UNWELL, { count: 30 }),
      findings: onWeb("flaps", "at-risk"),
      causes: [],
    })),
    {
      name: "an old pod that has begun to be killed every twenty minutes",
      objects: failing(killedAgain, `Liveness probe failed: ${REFUSED}`, {
        count: 9,
        lastTimestamp: minutesAgo(5),
      }),
      findings: onWeb("kills", "at-risk"),
    },
    {
      name: "kills, in a status with no times",
      objects: failing(
        probed(looping({ terminated: { exitCode: 137 } }), { livenessProbe: http() }),
        `Liveness probe failed: ${REFUSED}`,
      ),
      findings: onWeb("failsAndRestarts"),
    },
    {
      name: "unready, in a status with no times",
      objects: failing(probed({ state: { running: {} } }, { readinessProbe: http() }), UNWELL),
      findings: onWeb("notReady"),
    },
    {
      name: "a URL's query stays out",
      objects: failing(
        killed,
        `Liveness probe failed: ${REFUSED.replace("healthz", "healthz?k=opensesame")}`,
      ),
      findings: onWeb("kills"),
      verify: hides("opensesame"),
    },
  ],
  unknown: [
    {
      name: "restarts that a probe could cause, without events",
      objects: [probed(looping(ended(0, { seconds: 200 })), { livenessProbe: http() })],
      denied: ["events"],
      because: "eventsNotRead",
    },
  ],
});
