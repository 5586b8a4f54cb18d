import { defineMessages } from "@/lib/i18n/message";
import { resourceName } from "@/lib/snapshot/kinds";
import { isAzureAlone, type Need, objectsNeeds } from "@/lib/snapshot/needs";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { failedForTeam } from "@/lib/snapshot/team/reads";
import type { AzureTarget } from "./azure/target";
import type { Connection } from "./kubernetes/connection";
import type { KindProgress } from "./kubernetes/progress";
import type { ReadOptions } from "./kubernetes/read-cluster";
import type { readRancherLinks } from "./rancher/read-links";

const say = defineMessages("live", {
  azureAlone: {
    en: "This cluster has Azure credentials alone. Add Kubernetes credentials on its page to check inside it.",
    "zh-Hans": "该集群只配置了 Azure 凭据。要检查集群内部，请在集群页面添加 Kubernetes 凭据。",
  },
});

export type RancherTargets = Parameters<typeof readRancherLinks>[0];

/** A cluster and what lies round it. Any part may be missing: an AKS cluster that never came up has no API server. */
export interface LiveSource {
  type: "cluster";
  name?: string;
  connection?: Connection;
  azure?: AzureTarget;
  rancher?: RancherTargets;
}

type Options = Omit<ReadOptions, "name">;

/** Reads the parts that the needs ask about into one snapshot. Each reader is loaded when it is used. */
export async function readLive(
  source: LiveSource,
  needs: readonly Need[],
  options: Options,
): Promise<Snapshot> {
  const target = needs.some(({ type }) => type === "azure") ? source.azure : undefined;
  // A private cluster's API server is often out of reach, and an Azure case has no reason to wait for it.
  const connection = target && isAzureAlone(needs) ? undefined : source.connection;

  const progress: Record<"cluster" | "azure", KindProgress[]> = { cluster: [], azure: [] };
  const optionsFor = (part: keyof typeof progress): Options => ({
    ...options,
    onProgress: (latest) => {
      progress[part] = latest;
      options.onProgress?.([...progress.cluster, ...progress.azure]);
    },
  });

  const [inside, azure] = await Promise.all([
    connection && readInside(connection, source, needs, optionsFor("cluster")),
    target && import("./azure/read-azure").then(({ readAzure }) => readAzure(target, optionsFor("azure"))),
  ]);
  const snapshot = inside ?? withoutApiServer(source.name, needs, options);
  // With nothing read from either, the run failed. Otherwise each case says what it lacks.
  if (azure?.problem && (!inside || inside.source.problem)) {
    return { ...snapshot, source: { problem: azure.problem, ...snapshot.source } };
  }
  return { ...snapshot, azure: azure?.facts };
}

async function readInside(
  connection: Connection,
  { name, rancher }: LiveSource,
  needs: readonly Need[],
  options: Options,
): Promise<Snapshot> {
  const started = Date.now();
  const { readCluster } = await import("./kubernetes/read-cluster");
  const snapshot = await readCluster(connection, needs, { ...options, name });
  if (!rancher) return snapshot;
  const { readRancherLinks } = await import("./rancher/read-links");
  const deadlineMs = options.deadlineMs && Math.max(1, options.deadlineMs - (Date.now() - started));
  return {
    ...snapshot,
    rancher: await readRancherLinks(rancher, needs, snapshot, { signal: options.signal, deadlineMs }),
  };
}

function withoutApiServer(
  name: string | undefined,
  needs: readonly Need[],
  { namespaces }: Options,
): Snapshot {
  const resources = new Set(objectsNeeds(needs).map(({ kind }) => resourceName(kind)));
  return {
    takenAt: new Date().toISOString(),
    source: { type: "azure", name },
    namespaces,
    reads: [...resources].map((resource) => ({
      resource,
      state: "failed",
      problem: say.azureAlone(),
      objects: [],
    })),
    teamReads: failedForTeam(needs, say.azureAlone()),
    logs: [],
    pasted: [],
  };
}
