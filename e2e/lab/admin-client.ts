// Calls the API from this process. Each run of kubectl costs a tenth of a second of CPU, which polling multiplies.
import { readFileSync } from "node:fs";
import { Agent, request } from "node:https";
import { text } from "node:stream/consumers";
import { parse } from "yaml";
import type { Kind } from "@/lib/snapshot/kinds";
import type { KubeObject } from "@/lib/snapshot/objects";

const TIMEOUT_MILLISECONDS = 60_000;

interface Kubeconfig {
  clusters: [{ cluster: { server: string; "certificate-authority-data": string } }];
  users: [{ user: { "client-certificate-data": string; "client-key-data": string } }];
}

export interface AdminClient {
  /** Gives the answer's body, and throws unless its status is a success. A PATCH is a merge patch. */
  request(method: string, path: string, body?: object): Promise<string>;
  /** Throws if there is no such object. */
  get<T extends KubeObject>(kind: Kind<T>, name: string, namespace?: string): Promise<T>;
  list<T extends KubeObject>(kind: Kind<T>, namespace?: string, labelSelector?: string): Promise<T[]>;
}

export function adminClient(kubeconfig: string): AdminClient {
  const {
    clusters: [{ cluster }],
    users: [{ user }],
  } = parse(readFileSync(kubeconfig, "utf8")) as Kubeconfig;
  const agent = new Agent({
    keepAlive: true,
    // A socket is let go well before the API server would close it under a request.
    timeout: TIMEOUT_MILLISECONDS / 2,
    ca: Buffer.from(cluster["certificate-authority-data"], "base64"),
    cert: Buffer.from(user["client-certificate-data"], "base64"),
    key: Buffer.from(user["client-key-data"], "base64"),
  });

  const send: AdminClient["request"] = (method, path, body) =>
    new Promise((resolve, reject) => {
      const headers = { "content-type": `application/${method === "PATCH" ? "merge-patch+json" : "json"}` };
      const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
      request(cluster.server + path, { agent, method, headers, signal }, (response) => {
        const { statusCode = 0 } = response;
        text(response).then((answer) => {
          if (statusCode < 300) resolve(answer);
          else reject(new Error(`${method} ${path} was answered with ${statusCode}: ${answer}`));
        }, reject);
      })
        .on("error", reject)
        .end(JSON.stringify(body));
    });

  return {
    request: send,
    async get<T extends KubeObject>(kind: Kind<T>, name: string, namespace?: string) {
      return JSON.parse(await send("GET", `${pathOf(kind, namespace)}/${name}`)) as T;
    },
    async list<T extends KubeObject>(kind: Kind<T>, namespace?: string, labelSelector = "") {
      const path = `${pathOf(kind, namespace)}?labelSelector=${encodeURIComponent(labelSelector)}`;
      return (JSON.parse(await send("GET", path)) as { items: T[] }).items;
    },
  };
}

/** The path of a kind's list. */
export function pathOf({ group, version, plural, namespaced }: Kind, namespace?: string): string {
  const root = group ? `/apis/${group}/${version}` : `/api/${version}`;
  return `${root}${namespaced && namespace ? `/namespaces/${namespace}` : ""}/${plural}`;
}
