import { ageOf } from "@/lib/diagnosis";
import { type Owners, type Pod, refKey, workloadOf } from "@/lib/snapshot";

/** A pod of unknown age is not taken for an old one. */
export function ageOfPod({ metadata }: Pod, now: number): number {
  return ageOf(metadata.creationTimestamp, now) || 0;
}

/** Builds the test of whether a pod's workload has made none since. The pods are grouped when it is first used. */
export function youngestAmong(pods: readonly Pod[], owners: Owners, now: number): (pod: Pod) => boolean {
  let youngest: Map<string, number> | undefined;
  const keyOf = (pod: Pod): string => refKey(workloadOf(pod, owners));
  return (pod) => {
    youngest ??= pods.reduce(
      (ages, each) => ages.set(keyOf(each), Math.min(ageOfPod(each, now), ages.get(keyOf(each)) ?? Infinity)),
      new Map<string, number>(),
    );
    return ageOfPod(pod, now) === youngest.get(keyOf(pod));
  };
}
