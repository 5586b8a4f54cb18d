import { MOST_LEVELS } from "@/lib/nesting";
import { apiVersionOf, type Kind } from "./kinds";
import { MUTE_ANNOTATIONS } from "./mute-annotations";
import type { ObjectsNeed } from "./needs";
import { distinctKind, isRecord } from "./objects";
import { safeFieldsOf } from "./rancher/safe-fields";
import { scrubber } from "./scrub";
import { datesOfBundle } from "./validity";

/** `true` keeps a whole subtree. */
export type Shape = Map<string, Shape | true>;

export const ALWAYS_KEPT = [
  "name",
  "namespace",
  "uid",
  "labels",
  "ownerReferences",
  "creationTimestamp",
  "deletionTimestamp",
];

/** Fields that hold values, or free text that often does. No need can keep them. */
export const NEVER_KEPT = new Set([
  "data",
  "stringData",
  "binaryData",
  "command",
  "args",
  "httpHeaders",
  "volumeAttributes",
  "options",
  "mountOptions",
  "parameters",
  "attachmentMetadata",
  "annotations",
]);

/** Annotations in which a tool keeps a copy of the object, or of a token. */
export const COPYING_ANNOTATION = /applied|original|\.value$/i;

/** Maps whose keys are the user's, so that `data` or `command` is just a label there. */
export const LABEL_MAPS = new Set(["labels", "matchLabels", "selector", "nodeSelector"]);

/** Builds the function that cuts an object down to what some needs of one kind declare. */
export function trimmerFor(
  needs: readonly ObjectsNeed[],
): (raw: Record<string, unknown>) => Record<string, unknown> {
  const kind = needs[0]?.kind;
  const declared = needs.flatMap((need) => [...need.fields, ...Object.keys(need.where ?? {})]);
  const shape = shapeOf([...ALWAYS_KEPT.map((field) => `metadata.${field}`), ...declared]);
  const wanted = [...Object.values(MUTE_ANNOTATIONS), ...needs.flatMap((need) => need.annotations)];
  const annotations = [...new Set(wanted)].filter((name) => !COPYING_ANNOTATION.test(name));

  const safeFieldsIn = kind && safeFieldsOf(kind);
  const mark = kind && groupMark(kind);
  const scrub = scrubber();

  return (raw) => {
    const source = safeFieldsIn ? pickFields(raw, shapeOf(safeFieldsIn(raw)), "", 0) : raw;
    const trimmed = Object.assign(pickFields(source, shape, "", 0), mark);
    const found = isRecord(raw.metadata) ? raw.metadata.annotations : undefined;
    if (isRecord(found) && isRecord(trimmed.metadata)) {
      const kept: Record<string, string> = {};
      for (const name of annotations) {
        const value = found[name];
        if (typeof value !== "string") continue;
        kept[name] = scrub(value);
        trimmed.metadata.annotations = kept;
      }
    }
    return trimmed;
  };
}

/** What `refOf` needs to tell Rancher's Node from Kubernetes' own. */
function groupMark(kind: Kind): Record<string, unknown> {
  const apiVersion = apiVersionOf(kind);
  return distinctKind({ kind: kind.kind, apiVersion }) === kind.kind ? {} : { apiVersion };
}

function shapeOf(paths: readonly string[]): Shape {
  const shape: Shape = new Map();
  for (const path of paths) addPath(shape, path.split("."));
  return shape;
}

export function addPath(shape: Shape, [field, ...rest]: readonly string[]): void {
  if (field === undefined || shape.get(field) === true) return;
  if (rest.length === 0) {
    shape.set(field, true);
    return;
  }
  const inner = (shape.get(field) ?? new Map()) as Shape;
  shape.set(field, inner);
  addPath(inner, rest);
}

function pick(value: unknown, shape: Shape | true, parent: string, depth: number): unknown {
  if (depth > MOST_LEVELS) return undefined;
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) return pickFields(value as Record<string, unknown>, shape, parent, depth);
  const items: unknown[] = value.includes(null) ? value.filter((item) => item !== null) : value;
  return items.map((item) => pick(item, shape, parent, depth + 1));
}

function pickFields(
  source: Record<string, unknown>,
  shape: Shape | true,
  parent: string,
  depth: number,
): Record<string, unknown> {
  const kept: Record<string, unknown> = {};
  const keep = (inner: Shape | true, field: string, value: unknown): void => {
    if (value === undefined || value === null || field === "__proto__") return;
    if (isWithheld(field, value, parent)) return;
    if (field === "caBundle" && !LABEL_MAPS.has(parent))
      kept[field] = typeof value === "string" ? datesOfBundle(value) : undefined;
    else kept[field] = pick(value, inner, field, depth + 1);
  };
  if (shape === true) for (const field in source) keep(true, field, source[field]);
  else shape.forEach((inner, field) => keep(inner, field, ownValue(source, field)));
  return kept;
}

/** What parsed data inherits is all functions. */
function ownValue(source: Record<string, unknown>, field: string): unknown {
  const value = source[field];
  return typeof value === "function" ? undefined : value;
}

function isWithheld(field: string, value: unknown, parent: string): boolean {
  if (parent === "env") return field !== "name" && field !== "valueFrom";
  // Outside a pod, `env` may be a map of values or a list of `NAME=value`.
  const holdsValues =
    field === "env"
      ? !Array.isArray(value) || !value.every((item) => item === null || isRecord(item))
      : NEVER_KEPT.has(field);
  return holdsValues && !(typeof value === "string" && LABEL_MAPS.has(parent));
}
