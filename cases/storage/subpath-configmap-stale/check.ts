import {
  affected,
  atRisk,
  cannotTell,
  type Context,
  DAY,
  defineCheck,
  lookedAt,
  occurs,
  type Outcome,
  term,
  type Views,
} from "@/lib/diagnosis";
import {
  containerFields,
  kinds,
  minorOf,
  need,
  type Node,
  ownerNeeds,
  type Pod,
  warningsNeed,
  workloadOf,
} from "@/lib/snapshot";
import { ageOfPod, youngestAmong } from "../youngest-pods";
import { changeFields, type History, historySince, missingAmong, timesMoveOn } from "./changes";
import { say } from "./messages";
import { currentMountError, hasRedactedStartError, type MountError } from "./mount-error";
import { isNested, isRunning, type Source, type SubPathMount, subPathMountsOf } from "./mounts";
import { isFrom, judgePaste, pastedAbout } from "./paste";
import { compare, recreate, showError } from "./steps";
import { namesOf, storyOf, storyOfLoss } from "./story";

/** From this minor on, a kubelet binds the file afresh each time that it starts a container. */
const FIXED_IN = 19;
/** A pod that failed for good is history after this long. */
const FAILED_POD_MATTERS_FOR = DAY;

const needs = {
  pods: need(kinds.Pod, {
    fields: [
      ...containerFields("volumeMounts"),
      ...["name", "configMap", "secret", "projected"].map((field) => `spec.volumes.${field}`),
      "spec.nodeName",
      "spec.restartPolicy",
      "status.phase",
    ],
  }),
  // These only date a change. Where a verdict hangs on a date that is not to be had, the check says so itself.
  configMaps: need(kinds.ConfigMap, { fields: changeFields, optional: true }),
  secrets: need(kinds.Secret, { fields: changeFields, optional: true }),
  nodes: need(kinds.Node, { fields: ["status.nodeInfo.kubeletVersion"], optional: true }),
  events: warningsNeed,
  ...ownerNeeds,
};

type Cluster = Views<typeof needs>;

export default defineCheck({
  slug: "subpath-configmap-stale",
  needs,
  explains: ["container-dies", "pod-down"],
  *run(cluster, context) {
    const everyMount = cluster.pods.all().flatMap(subPathMountsOf);
    const current = podsThatMatter(cluster, context);
    const mounts = everyMount.filter(({ pod }) => current.has(pod));

    const failing = new Set<SubPathMount>();
    for (const mount of mounts) {
      const error = currentMountError(mount, cluster.events);
      if (error) {
        failing.add(mount);
        yield* judgeFailure(mount, error, cluster, context);
      } else if (isRunning(mount)) {
        yield* judgeRunning(mount, cluster, context);
      }
    }

    const explained = new Set([...failing].map(({ container }) => container));
    for (const mount of mounts) {
      if (explained.has(mount.container) || !hasRedactedStartError(mount, cluster.events)) continue;
      const about = { object: workloadOf(mount.pod, cluster), commands: [showError(mount)] };
      yield cannotTell(say.redacted({ container: mount.container.spec.name }), about);
    }

    for (const line of context.pasted) yield* judgePaste(line, everyMount, failing, cluster);
    yield lookedAt(mounts.length > 0 ? say.allCurrent({ count: mounts.length }) : say.noMounts());
  },
});

/** The runtime's message is the proof. Times only tell the story. */
function* judgeFailure(
  mount: SubPathMount,
  error: MountError,
  cluster: Cluster,
  context: Context,
): Iterable<Outcome> {
  const { pod } = mount;
  const { change, untold } = historyOf(
    mount,
    mount.volumeSources,
    pod.metadata.creationTimestamp,
    cluster,
    context,
  );
  const pasted = pastedAbout(mount, context.pasted);
  if (isNested(mount) && !change) {
    if (untold.length > 0 || pasted.length > 0) {
      const object = workloadOf(pod, cluster);
      yield cannotTell(say.nested(namesOf(mount)), { object, commands: [showError(mount)] });
    }
    return;
  }

  const { node, version, isFixed } = kubeletOf(pod, cluster);
  const isFinal = pod.spec?.restartPolicy === "Never";
  const byKubelet = isFixed === undefined ? say.failing : isFixed ? say.failedOnce : say.failsForever;
  const workload = workloadOf(pod, cluster);
  const missing = missingFrom(pod, cluster);
  const story = storyOf(mount, { change, error, node, missing });
  yield affected({
    ...story,
    object: workload,
    severity: isFixed && !isFinal ? "warning" : "critical",
    summary: (isFinal ? say.failedForGood : byKubelet)({ ...namesOf(mount), version: term(version ?? "") }),
    evidence: [...story.evidence, ...pasted],
    commands: [showError(mount), ...(missing.length > 0 ? [] : recreate(mount, workload))],
    causes: [occurs("container-dies", pod, mount.container.spec.name), occurs("pod-down", pod)],
  });
}

function* judgeRunning(mount: SubPathMount, cluster: Cluster, context: Context): Iterable<Outcome> {
  const [lost] = missingAmong(mount.volumeSources, cluster);
  if (lost) {
    yield atRisk({
      ...storyOfLoss(mount, lost),
      object: workloadOf(mount.pod, cluster),
      summary: say.sourceGone({ ...namesOf(mount), kind: term(lost.kind), name: lost.name }),
    });
    return;
  }

  const { node, version, isFixed } = kubeletOf(mount.pod, cluster);
  const startedAt = mount.container.status?.state?.running?.startedAt ?? mount.pod.metadata.creationTimestamp;
  // On an old kubelet, a change to any file of the volume breaks the next start.
  const sources = isFixed === false ? mount.volumeSources : mount.fileSources;
  const { change, untold } = historyOf(mount, sources, startedAt, cluster, context);
  if (!change) {
    for (const { source, reason } of untold) {
      const object = { kind: source.kind, namespace: source.namespace, name: source.name };
      yield cannotTell(reason, { object, commands: [compare(mount, source)] });
    }
    return;
  }

  const workload = workloadOf(mount.pod, cluster);
  const missing = missingFrom(mount.pod, cluster);
  const story = storyOf(mount, { change, node, missing });
  yield atRisk({
    ...story,
    object: workload,
    summary: (isFixed === false ? say.nextStartFails : say.mayBeStale)({
      ...namesOf(mount),
      kind: term(change.source.kind),
      name: change.source.name,
      version: term(version ?? ""),
    }),
    evidence: [...story.evidence, ...pastedAbout(mount, context.pasted)],
    commands: [compare(mount, change.source), ...(missing.length > 0 ? [] : recreate(mount, workload))],
  });
}

/** Leaves out pods that are done or on their way out, and failed ones that are old or were replaced. */
function podsThatMatter(cluster: Cluster, { now, pasted }: Context): Set<Pod> {
  const pods = cluster.pods.all().filter(({ metadata }) => !metadata.deletionTimestamp);
  const isYoungest = youngestAmong(pods, cluster, now);
  return new Set(
    pods.filter((pod) => {
      if (pod.status?.phase !== "Failed") return pod.status?.phase !== "Succeeded";
      const isOfInterest =
        ageOfPod(pod, now) < FAILED_POD_MATTERS_FOR || pasted.some((line) => isFrom(line, pod));
      return isOfInterest && isYoungest(pod);
    }),
  );
}

/** While any of these is missing, a new pod could not start, so the old one must be left alone. */
function missingFrom(pod: Pod, cluster: Cluster): Source[] {
  return missingAmong(
    subPathMountsOf(pod).flatMap(({ volumeSources }) => volumeSources),
    cluster,
  );
}

function historyOf(
  { pod }: SubPathMount,
  sources: Source[],
  since: string | undefined,
  cluster: Cluster,
  { serverVersion }: Context,
): History {
  const timesMove = timesMoveOn(minorOf(serverVersion), minorOf(kubeletOf(pod, cluster).version));
  return historySince(since, sources, { ...cluster, timesMove });
}

function kubeletOf(pod: Pod, { nodes }: Cluster): { node?: Node; version?: string; isFixed?: boolean } {
  const node = nodes.find({ name: pod.spec?.nodeName ?? "" }).object;
  const version = node?.status?.nodeInfo?.kubeletVersion;
  const minor = minorOf(version);
  return { node, version, isFixed: minor === undefined ? undefined : minor >= FIXED_IN };
}
