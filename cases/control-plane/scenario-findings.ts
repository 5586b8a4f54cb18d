import { pathOf } from "@/e2e/lab/admin-client";
import { podSpec } from "@/e2e/lab/objects";
import type { Lab, Trial } from "@/e2e/lab/scenario";
import type { Finding } from "@/lib/diagnosis/diagnosis";
import { kinds } from "@/lib/snapshot";

/** Admission reads from caches, so one retry may come too early, and the controller's next be minutes away. */
export async function retryUntilAdmitted(finding: Finding, lab: Lab, trial: Trial): Promise<void> {
  await lab.waitFor(`${finding.object.name} to be admitted`, async () => {
    await trial.run(finding, "retry");
    return (await trial.check()).findings.every(({ id }) => id !== finding.id);
  });
  await trial.run(finding, "verify");
}

/** A pod is refused for want of it in a namespace's first moments, which would stay in a ReplicaSet's condition. */
export async function defaultAccountIn(namespace: string, lab: Lab): Promise<void> {
  await lab.waitFor(`the default ServiceAccount of ${namespace}`, async () => {
    const { secrets } = await lab.get(kinds.ServiceAccount, "default", namespace);
    return lab.version !== "1.17" || secrets;
  });
}

/** A new webhook or policy takes a moment to act, and a pod admitted meanwhile would spoil the fault. */
export async function untilPodsAreRefused(
  namespace: string,
  image: string,
  why: RegExp,
  lab: Lab,
): Promise<void> {
  await defaultAccountIn(namespace, lab);
  const pod = {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { namespace, name: "canary" },
    spec: podSpec({ container: { image } }),
  };
  await lab.waitFor(`pods in ${namespace} to be refused`, () =>
    lab.request("POST", `${pathOf(kinds.Pod, namespace)}?dryRun=All`, pod).then(
      () => false,
      (error: unknown) => why.test(String(error)),
    ),
  );
}
