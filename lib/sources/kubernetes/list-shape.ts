// Well-formed JSON of the wrong sort would pass for a list with nothing in it, and so for good health.
import type { Kind } from "@/lib/snapshot/kinds";
import { isRecord } from "@/lib/snapshot/objects";

const METADATA_LIST = "PartialObjectMetadataList";

/** The items of a page, or nothing if it is not the list that was asked for. */
export function itemsOf(
  page: Record<string, unknown>,
  { kind, metadataOnly }: { kind: Kind; metadataOnly: boolean },
): unknown[] | undefined {
  const isMetadata = page.kind === METADATA_LIST;
  // Null stands for none in a list of metadata, and perhaps from an extension. The API server's own lists have `[]`.
  const items: unknown = page.items === null && (isMetadata || !isKubernetesOwn(kind)) ? [] : page.items;
  if (!Array.isArray(items)) return undefined;
  if (isMetadata) return metadataOnly ? items : undefined;
  return isListOf(kind, page) && items.every((item) => mayBe(kind, item)) ? items : undefined;
}

function isListOf(kind: Kind, page: Record<string, unknown>): boolean {
  if (page.kind === "List") return true;
  const group = typeof page.apiVersion === "string" ? groupOf(page.apiVersion) : undefined;
  if (group !== undefined && group !== kind.group) return false;
  if (page.kind === `${kind.kind}List`) return true;
  // A definition may give its list any name, so there the group and the items must speak for it.
  return (
    !isKubernetesOwn(kind) &&
    typeof page.kind === "string" &&
    (group !== undefined || page.kind.endsWith("List"))
  );
}

/** Only a custom resource names its kind within a list. */
function mayBe({ kind }: Kind, item: unknown): boolean {
  return !kind || !isRecord(item) || typeof item.kind !== "string" || item.kind === kind;
}

function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

function isKubernetesOwn({ group }: Kind): boolean {
  return !group.includes(".") || /^[a-z]+(?:\.authorization)?\.k8s\.io$/.test(group);
}
