// A stand-in for an API server with one pod that crashes. These trials are of Casebook's own side.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { kubeconfigOf } from "@/lib/sources/kubernetes/testing/kubeconfig-of";
import { type Answer, authority, standInServer } from "@/lib/sources/kubernetes/testing/stand-in-server";

export const CASE = "container-crash-loop";
export const CRASHING = "checkout-7d9f";
export const POD_LIST = "/api/v1/pods";

export interface Cluster {
  kubeconfig(token: string): string;
  /** The tokens that it has been sent since this was last asked. */
  takeTokens(): Set<string>;
  /** By path. They may be changed at any time. */
  answers: Record<string, Answer>;
}

export function podOf(name: string): object {
  const at = new Date(Date.now() - 60_000).toISOString();
  const crashed = {
    restartCount: 12,
    state: { waiting: { reason: "CrashLoopBackOff" } },
    lastState: { terminated: { exitCode: 1, reason: "Error", startedAt: at, finishedAt: at } },
  };
  const running = { restartCount: 0, ready: true, state: { running: { startedAt: at } } };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, namespace: "shop", uid: name, creationTimestamp: at },
    spec: { nodeName: "node-1", containers: [{ name: "app", image: "registry.example.com/app:1" }] },
    status: {
      phase: "Running",
      containerStatuses: [{ name: "app", ...(name === CRASHING ? crashed : running) }],
    },
  };
}

export function podList(names: string[] = [CRASHING], next = ""): object {
  return { kind: "PodList", metadata: { continue: next }, items: names.map(podOf) };
}

export async function withCluster<T>(use: (cluster: Cluster) => Promise<T>): Promise<T> {
  const answers = { [POD_LIST]: podList() };
  const { server, requests } = standInServer(answers);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cluster = {
    server: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    "certificate-authority-data": btoa(authority.cert),
  };
  try {
    return await use({
      answers,
      kubeconfig: (token) => kubeconfigOf({ cluster, user: { token } }),
      takeTokens: () =>
        new Set(requests.splice(0).map(({ headers }) => headers.authorization?.replace("Bearer ", "") ?? "")),
    });
  } finally {
    server.close().closeAllConnections();
  }
}
