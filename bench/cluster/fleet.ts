// The objects of a large cluster: apps of ten pods each, on nodes of fifty pods each.
import { randomBytes } from "node:crypto";
import { IMAGE } from "@/e2e/lab/scenario";
import { MINUTE } from "@/lib/diagnosis/time";

export const REPLICAS = 10;
export const NAMESPACES = 100;
export const PODS_ON_A_NODE = 50;
export const RANCHER_NAMESPACE = "cattle-impersonation-system";
export const RANCHER_USER = "cattle-impersonation-u-x7k2p";

/** The eight kinds that make up the apps. */
export const LISTS = [
  ...["pods", "events", "nodes", "services", "configmaps"].map((plural) => `/api/v1/${plural}`),
  "/apis/apps/v1/deployments",
  "/apis/apps/v1/replicasets",
  "/apis/discovery.k8s.io/v1/endpointslices",
];

const ONE_CRASHING_IN = 20;
const PORT = 8080;
const SINCE = new Date(Date.now() - 30 * MINUTE).toISOString().replace(/\.\d+Z/, "Z");

export interface Sizes {
  pods: number;
  secrets: number;
}

export function plantedIn({ pods }: Sizes): Record<string, number> {
  const crashing = pods / REPLICAS / ONE_CRASHING_IN;
  return {
    "container-crash-loop": crashing,
    "service-no-endpoints": crashing,
    "rancher-impersonation-secrets": 1,
  };
}

export interface App {
  name: string;
  namespace: string;
  isCrashing: boolean;
}

export function appOf(number: number): App {
  return {
    name: `app-${number}`,
    namespace: `team-${number % NAMESPACES}`,
    isCrashing: number % ONE_CRASHING_IN === 7,
  };
}

function conditions(states: Record<string, boolean>): object[] {
  return Object.entries(states).map(([type, holds]) => ({
    type,
    status: holds ? "True" : "False",
    lastTransitionTime: SINCE,
  }));
}

export function node(number: number): object {
  const annotations = { "volumes.kubernetes.io/controller-managed-attach-detach": "true" };
  return {
    metadata: { name: `node-${number}`, annotations },
    status: {
      allocatable: { cpu: "16", memory: "64Gi", pods: "110" },
      conditions: conditions({ Ready: true }),
      nodeInfo: { kubeletVersion: "v1.34.3" },
    },
  };
}

export function podSpec({ name }: App): object {
  const probe = (path: string): object => ({ httpGet: { path, port: PORT } });
  const container = {
    name: "app",
    image: IMAGE,
    env: Array.from({ length: 8 }, (_, digit) => ({ name: `SETTING_${digit}`, value: `${name}-${digit}` })),
    ports: [{ name: "http", containerPort: PORT }],
    resources: { requests: { cpu: "100m", memory: "128Mi" }, limits: { memory: "256Mi" } },
    livenessProbe: probe("/live"),
    readinessProbe: probe("/ready"),
    volumeMounts: [{ name: "conf", mountPath: "/etc/app" }],
  };
  return { containers: [container], volumes: [{ name: "conf", configMap: { name } }] };
}

export function workloadSpec(app: App): object {
  const labels = { app: app.name };
  const template = { metadata: { labels }, spec: podSpec(app) };
  return { replicas: REPLICAS, selector: { matchLabels: labels }, template };
}

export function replicaSetStatus({ isCrashing }: App): object {
  const ready = isCrashing ? 0 : REPLICAS;
  return { observedGeneration: 1, replicas: REPLICAS, readyReplicas: ready, availableReplicas: ready };
}

export function deploymentStatus(app: App): object {
  const available = conditions({ Available: !app.isCrashing });
  return { ...replicaSetStatus(app), updatedReplicas: REPLICAS, conditions: available };
}

export function podStatus({ isCrashing }: App, podIP: string): object {
  const ready = !isCrashing;
  const states = isCrashing
    ? {
        restartCount: 9,
        state: {
          waiting: { reason: "CrashLoopBackOff", message: "back-off 5m0s restarting failed container=app" },
        },
        lastState: { terminated: { reason: "Error", exitCode: 1, startedAt: SINCE, finishedAt: SINCE } },
      }
    : { restartCount: 0, state: { running: { startedAt: SINCE } } };
  const ids = {
    imageID: `sha256:${"a".repeat(64)}`,
    containerID: `containerd://${randomBytes(32).toString("hex")}`,
  };
  return {
    phase: "Running",
    podIP,
    startTime: SINCE,
    conditions: conditions({ PodScheduled: true, Initialized: true, ContainersReady: ready, Ready: ready }),
    containerStatuses: [{ name: "app", image: IMAGE, ready, started: ready, ...ids, ...states }],
  };
}

export function podEvent({ isCrashing }: App, pod: { name: string }): object {
  const told = isCrashing
    ? { type: "Warning", reason: "BackOff", message: "Back-off restarting failed container app" }
    : { type: "Normal", reason: "Started", message: "Started container app" };
  const times = { count: 1, firstTimestamp: SINCE, lastTimestamp: SINCE };
  return { metadata: { name: `${pod.name}.1` }, involvedObject: pod, ...times, ...told };
}

export function endpointSlice({ name }: App, endpoints: object[]): object {
  const metadata = { name, labels: { "kubernetes.io/service-name": name } };
  return { metadata, addressType: "IPv4", ports: [{ port: PORT }], endpoints };
}

export function impersonationSecret(number: number, authority: string): object {
  const annotations = { "kubernetes.io/service-account.name": RANCHER_USER };
  return {
    metadata: { name: `${RANCHER_USER}-token-${number}`, annotations },
    type: "kubernetes.io/service-account-token",
    stringData: { "ca.crt": authority, token: randomBytes(700).toString("base64") },
  };
}
