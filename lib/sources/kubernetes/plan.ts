import { type Kind, kinds, resourceName } from "@/lib/snapshot/kinds";
import { fieldSelectorOf, isMetadataOnly, type Need, objectsNeeds } from "@/lib/snapshot/needs";
import type { Read } from "@/lib/snapshot/snapshot";

export type Slice = Pick<Read, "namespace" | "fieldSelector">;

/** What some needs ask of one kind. */
export interface KindPlan {
  kind: Kind;
  resource: string;
  /** For all its lists or none, since a check cannot tell which list an object came from. */
  metadataOnly: boolean;
  /** No need looks at them. */
  dropsManagedFields?: boolean;
  slices: Slice[];
}

export function planReads(needs: readonly Need[], scope: readonly string[] | undefined): KindPlan[] {
  const plans = new Map<string, KindPlan>();
  for (const need of objectsNeeds(needs)) {
    const { kind } = need;
    const namespaces = kind.namespaced ? placesOf(need.namespace, scope) : [undefined];
    if (namespaces.length === 0) continue;
    const resource = resourceName(kind);
    const plan = plans.get(resource) ?? {
      kind,
      resource,
      metadataOnly: true,
      dropsManagedFields: true,
      slices: [],
    };
    plan.metadataOnly &&= isMetadataOnly(need);
    plan.dropsManagedFields &&= !need.fields.some((path) => /^metadata(?:$|\.managedFields)/.test(path));
    plan.slices.push(...namespaces.map((namespace) => ({ namespace, fieldSelector: fieldSelectorOf(need) })));
    plans.set(resource, plan);
  }
  // Free text is scrubbed against its pod's environment, which is in the spec.
  const pods = plans.get(resourceName(kinds.Pod));
  const hasFreeText = needs.some((need) => need.type === "logs") || plans.has(resourceName(kinds.Event));
  if (pods && hasFreeText) pods.metadataOnly = false;
  return [...plans.values()];
}

/** The slices that no other holds, each once. */
export function broadest(slices: readonly Slice[]): Slice[] {
  return slices.filter((slice, index) =>
    slices.every((other, place) => !holds(other, slice) || (holds(slice, other) && index <= place)),
  );
}

export function holds(outer: Slice, inner: Slice): boolean {
  return (
    (outer.namespace === undefined || outer.namespace === inner.namespace) &&
    (outer.fieldSelector === undefined || outer.fieldSelector === inner.fieldSelector)
  );
}

export function placesOf(
  fixed: string | undefined,
  scope: readonly string[] | undefined,
): readonly (string | undefined)[] {
  if (!fixed) return scope ?? [undefined];
  return !scope || scope.includes(fixed) ? [fixed] : [];
}
