import type { Collection } from "./collection";
import { conditionOf } from "./conditions";
import { type Warning, warningsAbout, warningsNeed } from "./events";
import { byOwner, groupedBy } from "./grouped";
import { kinds } from "./kinds";
import { need, type ObjectsNeed } from "./needs";
import { isKept, type Job, type KubeObject, type ObjectRef, type Pod, refKey, refOf } from "./objects";
import { controllerOf, isOver } from "./pods";
import { timeOf } from "./timestamps";

const REVISION = "deployment.kubernetes.io/revision";
const replicated = ["spec.replicas", "status.replicas", "status.readyReplicas", "status.conditions"];

/** Spread these into a check's needs to use `refusalsIn`. Their names leave the plain ones to the check. */
export const refusalNeeds = {
  refusedDeployments: need(kinds.Deployment, { fields: replicated }),
  refusedReplicaSets: need(kinds.ReplicaSet, { fields: replicated, annotations: [REVISION] }),
  refusedStatefulSets: need(kinds.StatefulSet, { fields: replicated }),
  refusedDaemonSets: need(kinds.DaemonSet, {
    fields: [
      "metadata.generation",
      "status.observedGeneration",
      "status.desiredNumberScheduled",
      "status.currentNumberScheduled",
      "status.updatedNumberScheduled",
    ],
  }),
  refusedJobs: need(kinds.Job, {
    fields: [
      "spec.suspend",
      "spec.parallelism",
      "spec.completions",
      "status.active",
      "status.succeeded",
      "status.conditions",
    ],
  }),
  refusedCronJobs: need(kinds.CronJob, { fields: ["spec.suspend", "status.lastScheduleTime"] }),
  admittedPods: need(kinds.Pod, { fields: ["status.phase"], optional: true }),
  refusalEvents: warningsNeed,
  // The same two lists, asked for only where nothing else could show a refusal.
  decisivePods: need(kinds.Pod, { fields: ["status.phase"] }),
  decisiveEvents: { ...warningsNeed, optional: false },
};

export type RefusalViews = {
  [Name in keyof typeof refusalNeeds]: (typeof refusalNeeds)[Name] extends ObjectsNeed<infer T>
    ? Collection<T>
    : never;
};

/** The API server's latest answer to a controller that still lacks pods. `message` may have several lines. */
export interface Refusal extends Warning {
  /** The top-level workload. */
  workload: ObjectRef;
  /** The object that the message is about: often a ReplicaSet, or a CronJob's Job. */
  controller: KubeObject;
  /** Where the message was read, as a type of evidence. */
  source: "status" | "event";
  /** The workload has no pod left that could do its work. */
  isDown: boolean;
}

/** One refusal for each workload whose pods the API server will not create: the latest. */
export function refusalsIn(views: RefusalViews): Refusal[] {
  const latest = new Map<string, Refusal>();
  const podsOf = groupedBy(() => views.admittedPods.all(), controllerOf);
  const found = [...ofReplicaSets(views, podsOf), ...ofOtherControllers(views, podsOf), ...ofCronJobs(views)];
  for (const refusal of found.toSorted((a, b) => timeOf(a.lastAt) - timeOf(b.lastAt))) {
    latest.set(refKey(refusal.workload), refusal);
  }
  for (const refusal of ofDeployments(views)) {
    if (!latest.has(refKey(refusal.workload))) latest.set(refKey(refusal.workload), refusal);
  }
  return [...latest.values()].filter(({ message }) => !HARMLESS.test(message));
}

/** A race that the controller has lost, and a namespace that is meant to be empty. */
const HARMLESS = /" already exists$|because it is being terminated/;

type PodsOf = (controller: KubeObject) => Pod[];

function* ofReplicaSets(views: RefusalViews, podsOf: PodsOf): Iterable<Refusal> {
  const wanting = views.refusedReplicaSets.all().filter((each) => isKept(each) && each.spec?.replicas !== 0);
  const setsOf = byOwner(wanting, controllerOf);
  for (const replicaSet of wanting) {
    const { spec, status } = replicaSet;
    const failure = conditionOf(replicaSet, "ReplicaFailure");
    if (failure && (failure.status !== "True" || failure.reason === "FailedDelete")) continue;
    if ((status?.replicas ?? 0) >= (spec?.replicas ?? 1)) continue;

    const workload = controllerOf(replicaSet) ?? refOf(replicaSet);
    // An old template is refused until the one that mends it is ready, and is no longer the story.
    if (setsOf(workload).some((each) => revisionOf(each) > revisionOf(replicaSet))) continue;
    const deployment = workload.kind === "Deployment" ? views.refusedDeployments.find(workload) : undefined;
    const isDown = !(deployment?.object ?? replicaSet).status?.readyReplicas;
    const event = lastFailure(replicaSet, views.refusalEvents);
    if (!failure) {
      // A dump that was cut down by hand may keep the event and not the condition.
      const pods = podsOf(replicaSet);
      if (event && pods.length < (spec?.replicas ?? 1) && !pods.some((pod) => disproves(pod, event))) {
        yield { ...event, source: "event", workload, controller: replicaSet, isDown };
      }
      continue;
    }
    const { message = "", lastTransitionTime: firstAt } = failure;
    // The condition keeps its first message for as long as it is true, even when the reason changes.
    const said =
      event && timeOf(event.lastAt) >= timeOf(firstAt)
        ? { ...event, source: "event" as const }
        : { reason: "ReplicaFailure", message, count: 1, lastAt: firstAt, source: "status" as const };
    yield { ...said, firstAt, workload, controller: replicaSet, isDown };
  }
}

/** The ReplicaSet itself was refused, or was not read: a Deployment copies its condition. */
function* ofDeployments({ refusedDeployments, refusedReplicaSets }: RefusalViews): Iterable<Refusal> {
  const setsOf = byOwner(refusedReplicaSets.all(), controllerOf);
  for (const deployment of refusedDeployments.all().filter(isKept)) {
    const isCopyNeeded =
      !refusedReplicaSets.covers(deployment.metadata.namespace) || setsOf(refOf(deployment)).length === 0;
    const failure = deployment.status?.conditions?.find(
      ({ reason }) => reason === "ReplicaSetCreateError" || (isCopyNeeded && reason === "FailedCreate"),
    );
    if (!failure || deployment.spec?.replicas === 0) continue;
    yield {
      workload: refOf(deployment),
      controller: deployment,
      source: "status",
      reason: failure.reason ?? "",
      message: failure.message ?? "",
      count: 1,
      firstAt: failure.lastTransitionTime,
      lastAt: failure.lastUpdateTime,
      isDown: !deployment.status?.readyReplicas,
    };
  }
}

/** These have no condition for it, so an event counts while they lack pods and have made none since. */
function* ofOtherControllers(views: RefusalViews, podsOf: PodsOf): Iterable<Refusal> {
  const judge = (controller: KubeObject, reported: number, lacks: (has: number) => boolean): Refusal[] => {
    const pods = podsOf(controller);
    // Older controllers leave their status as it was when a creation fails.
    const has = views.admittedPods.covers(controller.metadata.namespace)
      ? pods.filter((pod) => !isOver(pod)).length
      : reported;
    const event = isKept(controller) && lacks(has) && lastFailure(controller, views.decisiveEvents);
    if (!event || pods.some((pod) => disproves(pod, event))) return [];
    const owner = controller.kind === "Job" ? controllerOf(controller) : undefined;
    return [
      { ...event, source: "event", workload: owner ?? refOf(controller), controller, isDown: has === 0 },
    ];
  };

  for (const set of views.refusedStatefulSets.all()) {
    const wanted = set.spec?.replicas ?? 1;
    // Only its pods can show whether one that is not ready is there at all.
    const { namespace } = set.metadata;
    const isShort = isKept(set) && (set.status?.readyReplicas ?? 0) < wanted;
    if (isShort && !views.admittedPods.covers(namespace)) views.decisivePods.in(namespace);
    yield* judge(set, set.status?.replicas ?? 0, (has) => has < wanted);
  }
  for (const set of views.refusedDaemonSets.all()) {
    const wanted = set.status?.desiredNumberScheduled ?? 0;
    const updated = set.status?.updatedNumberScheduled ?? 0;
    const isUnseen = (set.status?.observedGeneration ?? 0) < (set.metadata.generation ?? 0);
    const reported = set.status?.currentNumberScheduled ?? 0;
    // With `maxSurge`, every node keeps its old pod while the new one is refused.
    yield* judge(set, reported, (has) => isUnseen || Math.min(has, updated) < wanted);
  }
  for (const job of views.refusedJobs.all()) {
    yield* judge(job, job.status?.active ?? 0, (has) => has < podsWantedBy(job));
  }
}

/** The Job itself was refused, and no run has started since. An event is the only trace of that. */
function* ofCronJobs({ refusedCronJobs, refusedJobs, decisiveEvents }: RefusalViews): Iterable<Refusal> {
  const jobsOf = byOwner(refusedJobs.all(), controllerOf);
  for (const cronJob of refusedCronJobs.all().filter(isKept)) {
    const event = !cronJob.spec?.suspend && lastFailure(cronJob, decisiveEvents);
    if (!event) continue;
    const starts = [
      cronJob.status?.lastScheduleTime,
      ...jobsOf(refOf(cronJob)).map(({ metadata }) => metadata.creationTimestamp),
    ];
    if (starts.some((at) => timeOf(at) >= timeOf(event.lastAt))) continue;
    yield { ...event, source: "event", workload: refOf(cronJob), controller: cronJob, isDown: true };
  }
}

function podsWantedBy(job: Job): number {
  const { suspend, parallelism = 1, completions } = job.spec ?? {};
  const succeeded = job.status?.succeeded ?? 0;
  const isEnding = ["Complete", "Failed", "FailureTarget", "SuccessCriteriaMet"].some(
    (type) => conditionOf(job, type)?.status === "True",
  );
  if (suspend || isEnding) return 0;
  if (completions === undefined) return succeeded > 0 ? 0 : parallelism;
  return Math.min(parallelism, completions - succeeded);
}

/** Times are in whole seconds, but a StatefulSet's event also names the pod that it could not make. */
function disproves({ metadata }: Pod, { message, lastAt }: Warning): boolean {
  return (
    timeOf(metadata.creationTimestamp) > timeOf(lastAt) ||
    message.includes(`Pod ${metadata.name} in StatefulSet`)
  );
}

function lastFailure(controller: KubeObject, events: RefusalViews["refusalEvents"]): Warning | undefined {
  return warningsAbout(controller, events).find(({ reason }) => reason === "FailedCreate");
}

function revisionOf({ metadata }: KubeObject): number {
  return Number(metadata.annotations?.[REVISION]);
}
