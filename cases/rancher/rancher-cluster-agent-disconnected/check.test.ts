import { expect, test } from "vitest";
import {
  agentDeployment,
  CLUSTER_ID,
  managementCluster,
  namespace,
  rancherDeployment,
  systemNamespace,
} from "@/e2e/lab/rancher-objects";
import type { ReportResult } from "@/lib/report/report";
import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import { shows } from "@/lib/testing/wording";
import { isAboutConnecting } from "./causes";
import check from "./check";

const POD = "cattle-cluster-agent-6d4b9c7f8-x2k9p";
const URL = "https://rancher.example.com";

const cluster = (connected: boolean, minutes = 30, extra = {}) =>
  managementCluster({ connected, since: new Date(minutesAgo(minutes)), ...extra });
const withConditions = (conditions: Record<string, string>, status = {}) =>
  managementCluster({
    status: { ...status, conditions: Object.entries(conditions).map(([type, status]) => ({ type, status })) },
  });
const local = (...clusters: RawObject[]): RawObject[] => [
  namespace("cattle-system"),
  rancherDeployment("v2.8.5"),
  managementCluster({ id: "local" }),
  { apiVersion: "management.cattle.io/v3", kind: "Setting", metadata: { name: "server-url" }, value: URL },
  ...clusters,
];
const bare: RawObject[] = [namespace("cattle-system"), systemNamespace(), managementCluster({ id: "local" })];
const downstream = (...pods: RawObject[]): RawObject[] => [...bare, agentDeployment("v2.8.5"), ...pods];
const linkedTo = (...clusters: RawObject[]) => ({ clusterId: CLUSTER_ID, objects: local(...clusters) });

function pod(state: object, { restartCount = 0, age = 600, name = POD } = {}): RawObject {
  const labels = { app: "cattle-cluster-agent" };
  return {
    kind: "Pod",
    metadata: { name, namespace: "cattle-system", labels, creationTimestamp: minutesAgo(age) },
    status: { phase: "Running", containerStatuses: [{ name: "cluster-register", state, restartCount }] },
  };
}
const running = pod({ running: { startedAt: minutesAgo(600) } });
const crashing = pod(
  { waiting: { reason: "CrashLoopBackOff", message: "back-off 5m0s" } },
  { restartCount: 9 },
);

const ATTEMPT = 'level=info msg="Connecting to proxy" url="wss://rancher.example.com/v3/connect"';
const TOKEN_LINE =
  'level=info msg="Connecting to wss://rancher.example.com/v3/connect with token starting with q7x2p"';
const refused = (status: string, body: string) =>
  `level=error msg="Failed to connect to proxy. Response status: ${status}. Response body: ${body}" error="websocket: bad handshake"`;
const unanswered = (error: string) =>
  `level=error msg="Failed to connect to proxy. Empty dialer response" error="${error}"`;
const ping = (error: string) => `ERROR: ${URL}/ping is not accessible (${error})`;
const ECHO = 'level=error msg="Remotedialer proxy error" error="websocket: bad handshake"';
const DROP =
  'level=error msg="Remotedialer proxy error" error="websocket: close 1006 (abnormal closure): unexpected EOF"';
const FORGOTTEN = refused("400 - 400 Bad Request", "cluster not found");
const NO_DNS = ping("Could not resolve host: rancher.example.com");

const at = (minutes: number, ...texts: string[]) => texts.map((text) => ({ at: minutesAgo(minutes), text }));
/** An attempt every half minute. */
const retrying = (from: number, to: number, ...failure: string[]) =>
  Array.from({ length: (from - to) * 2 + 1 }, (_, n) =>
    at(from - n / 2, TOKEN_LINE, ATTEMPT, ...failure),
  ).flat();

const CLUSTER = `Cluster.management.cattle.io/${CLUSTER_ID}`;
const AGENT = "Deployment/cattle-cluster-agent";
const found = (object: string, message: string, status: "affected" | "at-risk" = "affected") => [
  { status, object, message },
];
const says = (phrase: string, step?: string) => (result: ReportResult<string>) => {
  expect(result.findings[0]?.summary).toContain(phrase);
  if (step) expect(result.findings[0]?.commands.map(({ id }) => id)).toContain(step);
};

const CAUSES = [
  [NO_DNS, "cannot resolve", "dns"],
  [
    unanswered("dial tcp: lookup rancher.example.com on 10.43.0.10:53: no such host"),
    "cannot resolve",
    "dns",
  ],
  [unanswered("dial tcp: lookup rancher.example.com: i/o timeout"), "cannot resolve", "dns"],
  [ping("Failed to connect to rancher.example.com port 443: Connection refused"), "no answer", "ping"],
  [unanswered("dial tcp 10.0.0.9:443: i/o timeout"), "no answer", "ping"],
  [ping("The requested URL returned error: 404"), "answers with an error", "rancher-pods"],
  [refused("503 - 503 Service Unavailable", "<html>"), "answers with an error", "rancher-pods"],
  [
    "ERROR: Configured cacerts checksum (5f2b) does not match given --ca-checksum (a94e)",
    "does not match",
    "set-checksum",
  ],
  [
    `ERROR: The environment variable CATTLE_CA_CHECKSUM is set but there is no CA certificate configured at ${URL}`,
    "no longer publishes",
    "clear-checksum",
  ],
  [unanswered("x509: certificate has expired or is not yet valid"), "does not trust", "certificate"],
  [
    'level=error msg="Strict CA verification is enabled but encountered error finding root CA"',
    "does not trust",
    "certificate",
  ],
  [
    refused(
      "400 - 400 Bad Request",
      "websocket: the client is not using the websocket protocolError during upgrade",
    ),
    "not upgraded",
    "agent-log",
  ],
  [refused("200 - 200 OK", "<html>"), "not upgraded", "agent-log"],
  [FORGOTTEN, "rejects the agent's registration token", "register"],
  [refused("401 - 401 Unauthorized", "failed authentication"), "rejects", "register"],
  [
    'level=error msg="Failed to connect to proxy" error="websocket: bad handshake"',
    "does not say",
    "agent-log",
  ],
  [unanswered("malformed ws or wss URL"), "none of the usual", "agent-log"],
] as const;

test("the line that holds the agent's token is never kept", () => {
  expect([TOKEN_LINE, `${TOKEN_LINE} ${ECHO}`, ECHO].map(isAboutConnecting)).toEqual([false, false, true]);
});

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "an ordinary cluster", status: "not-applicable", denied: ["pods/log"] },
    {
      name: "a paste from another cluster",
      status: "not-applicable",
      paste: NO_DNS,
      verify: shows("another"),
    },
    { name: "a connected cluster", objects: local(cluster(true)), verify: shows("connected: 1;") },
    {
      name: "the local cluster needs no agent, whatever its record says",
      objects: [
        rancherDeployment("v2.8.5"),
        managementCluster({ id: "local", connected: false, since: new Date(0) }),
      ],
    },
    {
      name: "a blip, as when Rancher restarts",
      objects: local(cluster(false, 2)),
      verify: shows("restart: 1;"),
    },
    {
      name: "a cluster that is still provisioning",
      objects: local(withConditions({ Provisioned: "Unknown", Connected: "False" })),
    },
    {
      name: "a cluster that waits to be imported, and has no agent yet",
      objects: local(withConditions({ Provisioned: "True", Waiting: "Unknown", Connected: "False" })),
      downstream: [{ clusterId: CLUSTER_ID }],
    },
    {
      name: "a cluster that is being deleted",
      objects: downstream(crashing),
      local: linkedTo(cluster(false, 30, { metadata: { deletionTimestamp: minutesAgo(40) } })),
    },
    {
      name: "another cluster of the same Rancher is down",
      objects: downstream(running),
      local: linkedTo(cluster(true), cluster(false, 30, { id: "c-other" })),
    },
    {
      name: "failures that have healed",
      objects: downstream(running),
      logs: { [POD]: [...retrying(9, 2, FORGOTTEN), ...at(1.5, ATTEMPT)] },
      local: linkedTo(cluster(true)),
    },
    {
      name: "two short failures, far apart",
      objects: downstream(running),
      logs: { [POD]: [...retrying(9, 8, ECHO), ...retrying(1, 0, ECHO)] },
      local: linkedTo(cluster(true)),
    },
    {
      name: "one replica is enough",
      objects: downstream(crashing, pod({ running: {} }, { name: "second" })),
      local: linkedTo(cluster(true)),
    },
    {
      name: "the pasted agent has reconnected",
      objects: downstream(running),
      local: linkedTo(cluster(true)),
      paste: NO_DNS,
      verify: shows("now records"),
    },
    {
      name: "RKE2's own tunnel, by the same library",
      objects: local(cluster(true)),
      paste: unanswered("dial tcp 10.0.0.4:9345: connect: connection refused"),
    },
  ],
  invalid: [
    ...CAUSES.flatMap(([line, phrase, step]) => [
      {
        name: `in the log: ${line}`,
        objects: downstream(running),
        logs: { [POD]: retrying(6, 0, line, ...(line.includes("bad handshake") ? [ECHO] : [])) },
        findings: found(AGENT, "failing"),
        verify: says(phrase, step),
      },
      {
        name: `in a paste: ${line}`,
        objects: local(cluster(false)),
        paste: `${TOKEN_LINE}\n${ATTEMPT}\n${line}\n`,
        findings: found(CLUSTER, "disconnected"),
        verify(result: ReportResult<string>) {
          says(phrase, step)(result);
          expect(JSON.stringify(result)).not.toContain("q7x2p");
        },
      },
    ]),
    {
      name: "from the local cluster alone, with a dead proxy",
      objects: local(cluster(false)),
      downstream: [{ clusterId: CLUSTER_ID, name: "shop", via: "proxy", unreachable: true }],
      findings: found(CLUSTER, "disconnected"),
      verify(result) {
        says("which was not read")(result);
        expect(result.partial).toBe(false);
        expect(result.findings[0]?.commands.map(({ id, on, cluster }) => [id, on, cluster])).toEqual([
          ["conditions", "rancher-local", "test"],
          ["agent", "rancher-downstream", "shop"],
          ["agent-log", "rancher-downstream", "shop"],
          ["restart", "rancher-downstream", "shop"],
          ["verify", "rancher-local", "test"],
        ]);
      },
    },
    {
      name: "a cluster that has been up, and is being updated",
      objects: local(
        withConditions(
          { Provisioned: "Unknown", Connected: "False" },
          { version: { gitVersion: "v1.28.9" } },
        ),
      ),
      findings: found(CLUSTER, "disconnected"),
    },
    {
      name: "a running pod does not outweigh Rancher's record",
      objects: local(cluster(false)),
      downstream: [{ clusterId: CLUSTER_ID, objects: downstream(running) }],
      findings: found(CLUSTER, "disconnected"),
      verify: says("does not prove a connection"),
    },
    {
      name: "the newest failure is the cause",
      objects: downstream(running),
      logs: {
        [POD]: [...retrying(9, 3, FORGOTTEN), ...retrying(2.5, 0, unanswered("dial tcp: i/o timeout"))],
      },
      local: linkedTo(cluster(false)),
      findings: found(CLUSTER, "disconnected"),
      verify(result) {
        says("no answer")(result);
        shows(`--max-time 10 ${URL}/ping`)(result);
      },
    },
    {
      name: "a crash loop, with its one line of log",
      objects: downstream(crashing),
      logs: { [POD]: at(3, NO_DNS) },
      findings: found(AGENT, "failing"),
      verify: says("cannot resolve"),
    },
    {
      name: "a crash loop, with no grant for logs",
      objects: downstream(crashing),
      denied: ["pods/log"],
      findings: found(AGENT, "failing"),
      verify: says("keeps exiting", "agent-log"),
    },
    ...[`${TOKEN_LINE}\n${NO_DNS}`, TOKEN_LINE].map((message, index) => ({
      name: `a termination message with the token in it (${index})`,
      objects: downstream(pod({ terminated: { reason: "Error", message } })),
      findings: found(AGENT, "failing"),
      verify: (result: ReportResult<string>) => expect(JSON.stringify(result)).not.toContain("q7x2p"),
    })),
    {
      name: "with nothing but the cluster's record",
      objects: [cluster(false)],
      findings: found(CLUSTER, "disconnected"),
    },
    {
      name: "files in which nothing is newer than the disconnection",
      objects: local(cluster(false, -90)),
      source: { type: "files", clockInferred: true },
      findings: found(CLUSTER, "disconnected"),
    },
    {
      name: "a crash loop that a paste explains",
      objects: downstream(crashing),
      denied: ["pods/log"],
      paste: NO_DNS,
      findings: found(AGENT, "failing"),
      verify: says("cannot resolve"),
    },
    {
      name: "an image that cannot be pulled, whatever an old paste says",
      objects: downstream(
        pod({ waiting: { reason: "ImagePullBackOff", message: "Back-off pulling image" } }),
      ),
      paste: NO_DNS,
      findings: found(AGENT, "failing"),
      verify: says("None of the agent's pods", "describe"),
    },
    {
      name: "an agent that is scaled to zero",
      objects: [...bare, { ...agentDeployment("v2.8.5"), spec: { replicas: 0, template: {} } }],
      findings: found(AGENT, "failing"),
      verify: says("scaled to zero", "scale-up"),
    },
    {
      name: "an agent that was deleted",
      objects: bare,
      local: linkedTo(cluster(false)),
      findings: found(CLUSTER, "disconnected"),
      verify: says("Deployment is gone", "register"),
    },
    {
      name: "Rancher is down, so its record still says connected",
      objects: downstream(running),
      logs: { [POD]: retrying(8, 0, refused("503 - 503 Service Unavailable", "")) },
      local: linkedTo(cluster(true)),
      findings: found(CLUSTER, "failing"),
      verify: shows("still says connected"),
    },
    {
      name: "a load balancer cuts the tunnel every few minutes",
      objects: downstream(running),
      logs: { [POD]: [8, 5, 2].flatMap((minutes) => at(minutes, DROP, ATTEMPT)) },
      local: linkedTo(cluster(true)),
      findings: found(CLUSTER, "flapping", "at-risk"),
    },
    {
      name: "a paste, with nothing else to read",
      denied: ["namespaces", "deployments.apps", "pods"],
      notServed: [],
      paste: NO_DNS,
      findings: found(AGENT, "pasteOnly", "at-risk"),
    },
    {
      name: "two clusters are down, and the paste is pinned on neither",
      objects: local(cluster(false), cluster(false, 30, { id: "c-other" })),
      paste: NO_DNS,
      findings: [CLUSTER, "Cluster.management.cattle.io/c-other"].flatMap((each) =>
        found(each, "disconnected"),
      ),
      verify(result) {
        expect(JSON.stringify(result.findings)).not.toContain("resolve");
        shows("not in which cluster")(result);
      },
    },
  ],
  unknown: [
    {
      name: "a running pod with a quiet log, and no local cluster",
      objects: downstream(running),
      because: "needsLocal",
      verify: shows("logs no success"),
    },
    {
      name: "a running pod whose log may not be read",
      objects: downstream(running),
      denied: ["pods/log"],
      because: "needsLocal",
      verify: shows("log was not read"),
    },
    {
      name: "an agent that is starting",
      objects: downstream(pod({ waiting: { reason: "ContainerCreating" } }, { age: 1 })),
      because: "needsLocal",
    },
    {
      name: "pods that may not be listed are not missing",
      objects: downstream(running),
      denied: ["pods"],
      because: "needsLocal",
      verify: shows("could not be read"),
    },
    {
      name: "a run that is limited to another namespace",
      objects: downstream(crashing),
      namespaces: ["shop"],
      because: "needsLocal",
    },
    { name: "no condition", objects: local(withConditions({ Provisioned: "True" })), because: "noCondition" },
    {
      name: "Rancher's records may not be listed",
      objects: local(cluster(false)),
      denied: ["clusters.management.cattle.io"],
      because: "clusters.management.cattle.io",
    },
    {
      name: "the linked local cluster is down",
      objects: downstream(running),
      local: { clusterId: CLUSTER_ID, unreachable: true },
      because: "clusters.management.cattle.io",
    },
    {
      name: "Rancher has no such cluster",
      objects: downstream(running),
      local: linkedTo(),
      because: "notInRancher",
    },
    {
      name: "a forgotten agent's log, on a Rancher whose clusters are all connected",
      objects: local(cluster(true)),
      paste: FORGOTTEN,
      because: "pasteUnplaced",
    },
    {
      name: "Rancher's message, during a blip",
      objects: local(cluster(false, 1)),
      paste: "Cluster agent is not connected",
      because: "statusUnplaced",
    },
  ],
});
