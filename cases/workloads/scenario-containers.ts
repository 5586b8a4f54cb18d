// Steps that the scenarios about containers share.
import { deployment, type PodParts } from "@/e2e/lab/objects";
import type { Lab, Planted } from "@/e2e/lab/scenario";
import { kinds, type ObjectRef } from "@/lib/snapshot";

/** Answers `/healthz` on port 8080. */
export const SERVE = "mkdir -p /tmp/www; echo ok >/tmp/www/healthz; exec httpd -f -p 8080 -h /tmp/www";

export function shell(script: string): { command: string[] } {
  return { command: ["sh", "-c", script] };
}

export function deploymentRef(namespace: string, name: string): ObjectRef {
  return { kind: "Deployment", namespace, name };
}

export function onDeployment(slug: string, namespace: string, name: string): Planted {
  return { case: slug, object: deploymentRef(namespace, name) };
}

/** A broken revision with a sound one before it to roll back to. The first gets no pod, which spares the node. */
export async function badRelease(
  lab: Lab,
  namespace: string,
  name: string,
  sound: PodParts,
  broken: PodParts,
): Promise<void> {
  await lab.apply(deployment(namespace, name, { ...sound, replicas: 0 }));
  await lab.waitFor(
    `the first revision of ${name}`,
    async () => (await lab.list(kinds.ReplicaSet, namespace, `app=${name}`)).length > 0,
  );
  await lab.apply(deployment(namespace, name, { ...broken, replicas: 0 }));
  await lab.kubectl("-n", namespace, "scale", `deployment/${name}`, "--replicas=1");
}

/** Waits until the namespace has a warning that says this. */
export async function warned(lab: Lab, namespace: string, words: RegExp): Promise<void> {
  await lab.waitFor(`a warning like ${words.source}`, async () =>
    (await lab.list(kinds.Event, namespace)).some(
      ({ type, message = "" }) => type === "Warning" && words.test(message),
    ),
  );
}
