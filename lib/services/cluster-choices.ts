import type { Caller } from "@/lib/access/caller";
import type { Cluster } from "./clusters";
import { standingOf } from "./standing";

/** A cluster as an article's panel offers it. */
export interface ClusterChoice extends Pick<Cluster, "id" | "name" | "azure" | "pushOnly"> {
  /** Of a cluster that only pushes: the run that stands for it now. */
  pushedRunId?: string;
}

export function choicesAmong(caller: Caller, clusters: readonly Cluster[]): Promise<ClusterChoice[]> {
  return Promise.all(
    clusters.map(async (cluster) => {
      const { id, name, azure, pushOnly } = cluster;
      const pushedRunId = pushOnly ? (await standingOf(caller, cluster)).latest?.id : undefined;
      return { id, name, azure, pushOnly, pushedRunId };
    }),
  );
}
