import assert from "node:assert/strict";
import { deployment } from "@/e2e/lab/objects";
import type { Lab } from "@/e2e/lab/scenario";
import type { Finding } from "@/lib/diagnosis/diagnosis";
import { formatPlain } from "@/lib/i18n/format";
import { kinds } from "@/lib/snapshot";

/** Its pods answer `ok` on port 8080, which by default they declare as `http`. */
export function webServer(
  namespace: string,
  name: string,
  { replicas = 1, ports = [{ name: "http", containerPort: 8080 }] } = {},
): object {
  const command = ["sh", "-c", "mkdir /www; echo ok >/www/index.html; exec httpd -f -p 8080 -h /www"];
  return deployment(namespace, name, { replicas, container: { command, ports } });
}

/** In the shape that the lab's version serves. */
export function ingress(
  lab: Lab,
  namespace: string,
  name: string,
  to: [string, number],
  spec?: object,
): object {
  const [service, port] = to;
  const isBeta = lab.version === "1.17";
  const path = isBeta
    ? { path: "/", backend: { serviceName: service, servicePort: port } }
    : { path: "/", pathType: "Prefix", backend: { service: { name: service, port: { number: port } } } };
  return {
    apiVersion: `networking.k8s.io/${isBeta ? "v1beta1" : "v1"}`,
    kind: "Ingress",
    metadata: { namespace, name, annotations: { "kubernetes.io/ingress.class": "nginx" } },
    spec: { rules: [{ host: `${name}.example.com`, http: { paths: [path] } }], ...spec },
  };
}

/** Waits for what `kubectl rollout status` does. */
export async function rolledOut(lab: Lab, namespace: string, name: string): Promise<void> {
  const isDone = async (): Promise<boolean> => {
    const { metadata, spec, status = {} } = await lab.get(kinds.Deployment, name, namespace);
    const counts = [status.replicas, status.updatedReplicas, status.availableReplicas];
    return (
      status.observedGeneration === metadata.generation &&
      counts.every((count = 0) => count === spec?.replicas)
    );
  };
  await lab.waitFor(`${name} to be rolled out`, isDone, 300);
}

/** Waits until a container of the pods with these labels is held up for such a reason. */
export async function waitingFor(lab: Lab, namespace: string, labels: string, reason: RegExp): Promise<void> {
  await lab.waitFor(`${labels} to show ${reason.source}`, async () =>
    (await lab.list(kinds.Pod, namespace, labels))
      .flatMap(({ status }) => status?.containerStatuses ?? [])
      .some(({ state }) => reason.test(state?.waiting?.reason ?? "")),
  );
}

/** The lab has no kube-proxy, so this asks through the API server, which also picks among the endpoints. */
export function callService(lab: Lab, namespace: string, service: string, port = "80"): Promise<string> {
  return lab.request("GET", `/api/v1/namespaces/${namespace}/services/${service}:${port}/proxy/`);
}

export async function answers(lab: Lab, namespace: string, service: string, port?: string): Promise<void> {
  await lab.waitFor(
    `${service} to answer`,
    async () => (await callService(lab, namespace, service, port)).trim() === "ok",
  );
}

export function assertSays({ summary }: Finding, expected: RegExp): void {
  assert.match(formatPlain(summary, "en"), expected);
}
