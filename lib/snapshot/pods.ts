import type { Collection } from "./collection";
import { conditionOf } from "./conditions";
import { kinds } from "./kinds";
import { need } from "./needs";
import {
  type Container,
  type ContainerStatus,
  type KubeObject,
  type ObjectRef,
  type Pod,
  refOf,
} from "./objects";

export interface PodContainer {
  spec: Container;
  status?: ContainerStatus;
  init: boolean;
}

/** Init containers first, each with its status. Declare `name` on all four lists. */
export function containersOf({ spec, status }: Pod): PodContainer[] {
  const joined = withStatuses(false, spec?.containers, status?.containerStatuses);
  return spec?.initContainers || status?.initContainerStatuses
    ? withStatuses(true, spec?.initContainers, status?.initContainerStatuses).concat(joined)
    : joined;
}

function withStatuses(
  init: boolean,
  specs: Container[] = [],
  statuses: ContainerStatus[] = [],
): PodContainer[] {
  const statusOf = (name: string): ContainerStatus | undefined => statuses.find((each) => each.name === name);
  const joined = specs.map((spec) => ({ spec, status: statusOf(spec.name), init }));
  // A pod that someone cut down by hand may have a status and no spec.
  for (const { name, image } of statuses) {
    if (!specs.some((each) => each.name === name))
      joined.push({ spec: { name, image }, status: statusOf(name), init });
  }
  return joined;
}

/** The paths of some fields on ordinary and init containers alike, with the statuses that `containersOf` joins. */
export function containerFields(...fields: string[]): string[] {
  return [
    ...["name", ...fields].flatMap((field) => [`spec.containers.${field}`, `spec.initContainers.${field}`]),
    "status.containerStatuses",
    "status.initContainerStatuses",
  ];
}

export type End = Partial<NonNullable<NonNullable<ContainerStatus["state"]>["terminated"]>>;

/** How a container's latest finished run ended. */
export function lastEndOf({ status }: Pick<PodContainer, "status">): End | undefined {
  return status?.state?.terminated ?? status?.lastState?.terminated;
}

/** A pod that has finished, or is on its way out, will not be started again. Declare `status.phase`. */
export function isOver({ metadata, status }: Pod): boolean {
  return (
    metadata.deletionTimestamp !== undefined || status?.phase === "Succeeded" || status?.phase === "Failed"
  );
}

/** Declare `status.conditions`. */
export function isReady(pod: Pod): boolean {
  return conditionOf(pod, "Ready")?.status === "True";
}

/** Spread these into a check's needs to use `workloadOf`. */
export const ownerNeeds = {
  replicaSets: need(kinds.ReplicaSet, { optional: true }),
  jobs: need(kinds.Job, { optional: true }),
};

export type Owners = Record<keyof typeof ownerNeeds, Collection>;

/** The top-level workload that a pod belongs to, or the pod itself. */
export function workloadOf(pod: Pod, { replicaSets, jobs }: Owners): ObjectRef {
  const owner = controllerOf(pod);
  // A static pod's owner is its Node, which is no workload.
  if (!owner || owner.kind === "Node") return refOf(pod);
  if (owner.kind !== "ReplicaSet" && owner.kind !== "Job") return owner;

  const { object } = (owner.kind === "Job" ? jobs : replicaSets).find(owner);
  if (object) return controllerOf(object) ?? owner;

  // Unread, the workload still shows in its child's name, which keeps the finding's id steady.
  const [, name = "", suffix = ""] = /^(.+)-([^-]+)$/.exec(owner.name) ?? [];
  if (owner.kind === "Job") return wasScheduledAt(pod, suffix) ? { ...owner, kind: "CronJob", name } : owner;
  return suffix === pod.metadata.labels?.["pod-template-hash"]
    ? { ...owner, kind: "Deployment", name }
    : owner;
}

/** Editing its template replaces its pods. A Job's template is fixed, and nothing replaces a bare pod. */
export function rollsOut({ kind }: ObjectRef): boolean {
  return ["Deployment", "StatefulSet", "DaemonSet"].includes(kind);
}

const MOST_SECONDS_AFTER_SCHEDULE = 7 * 24 * 3600;

/** A CronJob ends a Job's name with its scheduled time: minutes since the epoch, or seconds before 1.21. */
function wasScheduledAt({ metadata }: Pod, suffix: string): boolean {
  const createdAt = Date.parse(metadata.creationTimestamp ?? "") / 1000;
  return [Number(suffix) * 60, Number(suffix)].some(
    (scheduledAt) => createdAt >= scheduledAt && createdAt - scheduledAt < MOST_SECONDS_AFTER_SCHEDULE,
  );
}

export function controllerOf({ metadata }: KubeObject): ObjectRef | undefined {
  const owner = metadata.ownerReferences?.find((each) => each.controller);
  return owner && { kind: owner.kind, namespace: metadata.namespace, name: owner.name };
}
