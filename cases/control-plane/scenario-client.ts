import { realpathSync } from "node:fs";
import { pathOf } from "@/e2e/lab/admin-client";
import { deployment } from "@/e2e/lab/objects";
import { type Lab, NODE_PROGRAMS } from "@/e2e/lab/scenario";
import { kinds } from "@/lib/snapshot";

/** kubectl needs no library, but it does need the loader, which the image lacks. */
const LOADER = "/lib64/ld-linux-x86-64.so.2";

/** A Deployment that runs the real kubectl as its own ServiceAccount when it starts, and dies if that fails. */
export function apiClient(
  lab: Lab,
  namespace: string,
  name: string,
  kubectl: string,
  configMap?: string,
): object[] {
  const { hostname, port } = new URL(lab.server);
  const files = configMap ? [{ name: "files", configMap: { name: configMap } }] : [];
  return [
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { namespace, name } },
    deployment(namespace, name, {
      container: {
        command: ["sh", "-c", `/tools/kubectl ${kubectl} && exec sleep 86400`],
        // The lab has no kube-proxy to carry the Service's address.
        env: [
          { name: "KUBERNETES_SERVICE_HOST", value: hostname },
          { name: "KUBERNETES_SERVICE_PORT", value: port },
        ],
        volumeMounts: [
          { name: "kubectl", mountPath: "/tools/kubectl", readOnly: true },
          { name: "loader", mountPath: LOADER, readOnly: true },
          ...files.map(() => ({ name: "files", mountPath: "/files" })),
        ],
      },
      pod: {
        serviceAccountName: name,
        volumes: [
          { name: "kubectl", hostPath: { path: `${NODE_PROGRAMS}/kubectl`, type: "File" } },
          { name: "loader", hostPath: { path: realpathSync(LOADER), type: "File" } },
          ...files,
        ],
      },
    }),
  ];
}

/** Of each pod with the label `app=<name>`. */
export async function lastLines(lab: Lab, namespace: string, name: string, count: number): Promise<string> {
  const logs = (await lab.list(kinds.Pod, namespace, `app=${name}`)).map(({ metadata }) =>
    lab.request("GET", `${pathOf(kinds.Pod, namespace)}/${metadata.name}/log?tailLines=${count}`),
  );
  return (await Promise.all(logs)).join("");
}

export async function untilItLogs(
  lab: Lab,
  namespace: string,
  name: string,
  phrase: string,
): Promise<string> {
  return lab.waitFor(`${name} to log "${phrase}"`, async () => {
    const log = await lastLines(lab, namespace, name, 10);
    return log.includes(phrase) && log;
  });
}
