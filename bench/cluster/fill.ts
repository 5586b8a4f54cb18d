import { readFileSync } from "node:fs";
import { KubeConfig } from "@kubernetes/client-node";
import pLimit from "p-limit";
import { Pool } from "undici";
import * as fleet from "./fleet";

const WRITERS = 32;

interface Made {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; uid: string };
}
type Create = (path: string, object: object, status?: object) => Promise<Made>;

/** Writes into an API server that has no controllers, so each object's status is written too. */
export async function fill(kubeconfig: string, sizes: fleet.Sizes): Promise<void> {
  const config = new KubeConfig();
  config.loadFromString(readFileSync(kubeconfig, "utf8"));
  const [cluster, user] = [config.getCurrentCluster(), config.getCurrentUser()];
  const [ca, cert, key] = [cluster?.caData, user?.certData, user?.keyData].map((data) => atob(data ?? ""));
  const pool = new Pool(cluster?.server ?? "", { connections: WRITERS, connect: { ca, cert, key } });
  const create = creatorOn(pool);
  const limit = pLimit(WRITERS);
  const times = (count: number, make: (number: number) => Promise<unknown>): Promise<unknown> =>
    Promise.all(Array.from({ length: count }, (_, number) => limit(make, number)));

  const nodes = Math.ceil(sizes.pods / fleet.PODS_ON_A_NODE);
  const namespace = (name: string): Promise<Made> => create("/api/v1/namespaces", { metadata: { name } });
  await times(fleet.NAMESPACES, (number) => namespace(fleet.appOf(number).namespace));
  await times(nodes, (number) => create("/api/v1/nodes", fleet.node(number)));
  await times(sizes.pods / fleet.REPLICAS, (number) => createApp(create, number, nodes));

  await namespace(fleet.RANCHER_NAMESPACE);
  const rancher = `/api/v1/namespaces/${fleet.RANCHER_NAMESPACE}`;
  await create(`${rancher}/serviceaccounts`, { metadata: { name: fleet.RANCHER_USER } });
  await times(sizes.secrets, (number) =>
    create(`${rancher}/secrets`, fleet.impersonationSecret(number, ca ?? "")),
  );
  await pool.close();
}

function creatorOn(pool: Pool): Create {
  const write = async (method: string, path: string, type: string, object: object): Promise<Made> => {
    const request = { method, path, headers: { "content-type": type }, body: JSON.stringify(object) };
    const { statusCode, body } = await pool.request(request);
    if (statusCode >= 300) throw new Error(`${method} ${path}: ${await body.text()}`);
    return (await body.json()) as Made;
  };
  return async (path, object, status) => {
    const made = await write("POST", path, "application/json", object);
    if (status)
      await write("PATCH", `${path}/${made.metadata.name}/status`, "application/merge-patch+json", {
        status,
      });
    return made;
  };
}

async function createApp(create: Create, number: number, nodes: number): Promise<void> {
  const app = fleet.appOf(number);
  const { name, namespace } = app;
  const at = (root: string, plural: string): string => `${root}/namespaces/${namespace}/${plural}`;
  const labels = { app: name };
  const under = ({ apiVersion, kind, metadata }: Made, own = name): object => ({
    name: own,
    labels,
    ownerReferences: [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }],
  });

  const spec = fleet.workloadSpec(app);
  const deployment = await create(
    at("/apis/apps/v1", "deployments"),
    { metadata: { name, labels }, spec },
    fleet.deploymentStatus(app),
  );
  const replicaSet = await create(
    at("/apis/apps/v1", "replicasets"),
    { metadata: under(deployment), spec },
    fleet.replicaSetStatus(app),
  );
  await create(at("/api/v1", "configmaps"), {
    metadata: { name },
    data: { "app.conf": "k=v\n".repeat(500) },
  });
  const ports = [{ port: 80, targetPort: "http" }];
  await create(at("/api/v1", "services"), { metadata: { name }, spec: { selector: labels, ports } });

  const endpoints = [];
  for (let serial = number * fleet.REPLICAS; serial < (number + 1) * fleet.REPLICAS; serial++) {
    const address = [10, 128 + (serial >> 16), (serial >> 8) % 256, serial % 256].join(".");
    const placed = { ...fleet.podSpec(app), nodeName: `node-${serial % nodes}` };
    const { metadata } = await create(
      at("/api/v1", "pods"),
      { metadata: under(replicaSet, `${name}-${serial}`), spec: placed },
      fleet.podStatus(app, address),
    );
    const targetRef = { kind: "Pod", namespace, name: metadata.name, uid: metadata.uid };
    await create(at("/api/v1", "events"), fleet.podEvent(app, targetRef));
    endpoints.push({ addresses: [address], conditions: { ready: !app.isCrashing }, targetRef });
  }
  await create(at("/apis/discovery.k8s.io/v1", "endpointslices"), fleet.endpointSlice(app, endpoints));
}
