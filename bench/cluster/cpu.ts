// Whose processor time a piece of work takes.
import { cpuSecondsOf, familyOf, TICKS_A_SECOND } from "@/e2e/durability/processes";
import type { Lab } from "@/e2e/lab/scenario";

export type CpuSeconds = Record<"pages" | "worker" | "cluster", number>;
export type CpuMeter = (work: () => Promise<unknown>) => Promise<CpuSeconds>;

/** Of the API server and etcd, since they started. */
export async function clusterSeconds(lab: Lab): Promise<number> {
  const ticks = await lab.onNode(
    "cat /proc/[0-9]*/stat 2>/dev/null | awk '$2 ~ /kube-apiserver|etcd/ { sum += $14 + $15 } END { print sum }' || true",
  );
  return Number(ticks) / TICKS_A_SECOND;
}

export function cpuMeter(serverPid: number, lab: Lab): CpuMeter {
  const read = async (): Promise<CpuSeconds> => {
    const [pages = 0, ...children] = familyOf(serverPid).map(cpuSecondsOf);
    const worker = children.reduce((sum, seconds) => sum + seconds, 0);
    return { pages, worker, cluster: await clusterSeconds(lab) };
  };
  return async (work) => {
    const before = await read();
    await work();
    const after = await read();
    const spent = (by: keyof CpuSeconds): number => after[by] - before[by];
    return { pages: spent("pages"), worker: spent("worker"), cluster: spent("cluster") };
  };
}
