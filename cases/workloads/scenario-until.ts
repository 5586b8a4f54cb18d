import type { Lab } from "@/e2e/lab/scenario";
import type { Kind } from "@/lib/snapshot/kinds";
import type { KubeObject } from "@/lib/snapshot/objects";

/** Waits until a field of an object has this value. */
export async function until<T extends KubeObject, Value extends string | number>(
  lab: Lab,
  kind: Kind<T>,
  { namespace, name }: { namespace?: string; name: string },
  field: (object: T) => Value | undefined,
  value: Value,
): Promise<void> {
  await lab.waitFor(`${kind.kind} ${name} to show ${value}`, async () => {
    const found = field(await lab.get(kind, name, namespace));
    if (found !== value) throw new Error(`It shows ${found ?? "nothing"}.`);
    return true;
  });
}
