import type { Lab } from "@/e2e/lab/scenario";
import { conditionOf, kinds } from "@/lib/snapshot";

/** Waits until the scheduler has turned down a pod of each of these apps. */
export async function turnedDown(lab: Lab, namespace: string, ...apps: string[]): Promise<void> {
  for (const app of apps) {
    await lab.waitFor(`the scheduler to turn down ${app}`, async () =>
      (await lab.list(kinds.Pod, namespace, `app=${app}`)).some(
        (pod) => conditionOf(pod, "PodScheduled")?.reason === "Unschedulable",
      ),
    );
  }
}
