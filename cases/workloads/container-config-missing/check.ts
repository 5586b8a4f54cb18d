import {
  affected,
  ageOf,
  atRisk,
  defineCheck,
  type Evidence,
  field,
  lookedAt,
  type Message,
  MINUTE,
  cannotTell,
  occurs,
  type Outcome,
  term,
  timeline,
  type Views,
} from "@/lib/diagnosis";
import {
  type Collection,
  containerFields,
  kinds,
  need,
  type Pod,
  refOf,
  rollsOut,
  warningsAbout,
} from "@/lib/snapshot";
import { Namesakes } from "../container-namesakes";
import { doubtsAboutPaste } from "../container-paste";
import { commandsFor, livePods, podNeeds, subjectOf } from "../container-pods";
import { awaitsSandbox, hasWaitedLong } from "../container-sandbox";
import { type Complaint, complaintInEvents, complaintInStatus } from "./complaints";
import { say } from "./messages";
import { type Reference, referencesOf, referencesSaidOf } from "./references";

/** A mount that still fails is reported again well within this, however the kubelet rations its events. */
const STALE_AFTER = 25 * MINUTE;

const needs = {
  ...podNeeds(
    ...containerFields("env", "envFrom", "volumeMounts.name"),
    ...["name", "configMap", "secret", "projected"].map((each) => `spec.volumes.${each}`),
    "spec.serviceAccountName",
  ),
  // The kubelet's messages tell without these. They add the names nearby, and pods that will fail later.
  configMaps: need(kinds.ConfigMap, { optional: true }),
  secrets: need(kinds.Secret, { optional: true }),
};

type Cluster = Views<typeof needs>;

interface Missing {
  pod: Pod;
  reference: Reference;
  complaint?: Complaint;
  /** It keeps the pod from starting now. */
  blocks: boolean;
  /** Only an old event says so, and a pod that is pulling its first image looks the same. */
  mayHavePassed?: boolean;
}

export default defineCheck({
  slug: "container-config-missing",
  needs,
  explains: ["pod-down"],
  *run(cluster, context) {
    const namesakes = {
      ConfigMap: new Namesakes(cluster.configMaps),
      Secret: new Namesakes(cluster.secrets),
    };
    const found = livePods(cluster).flatMap((pod) => {
      const references = referencesOf(pod);
      const judgeAll = (all: Reference[]): Missing[] =>
        all.map((each) => judge(pod, each, cluster, context.now)).filter((each) => each !== undefined);
      const missing = judgeAll(references);
      if (!missing.some(({ complaint }) => complaint)) {
        const said = judgeAll(referencesSaidOf(pod, warningsAbout(pod, cluster.events)));
        missing.push(...said.filter(({ complaint, blocks }) => complaint && blocks));
      }
      if (missing.length > 0)
        return missing.map((each) =>
          each.mayHavePassed
            ? doubt(say.mayHavePassed, pod, cluster)
            : report(each, cluster, namesakes[each.reference.kind]),
        );
      return doubtsAbout(pod, references, cluster, context.now);
    });
    yield* found;
    yield* doubtsAboutPaste(context, cluster, found);
    yield lookedAt(
      cluster.configMaps.covers() && cluster.secrets.covers() ? say.allExist() : say.noneWaits(),
    );
  },
});

function listOf({ kind }: Reference, { configMaps, secrets }: Cluster): Collection {
  return kind === "Secret" ? secrets : configMaps;
}

function judge(pod: Pod, reference: Reference, cluster: Cluster, now: number): Missing | undefined {
  const inStatus = complaintInStatus(pod, reference);
  if (inStatus) return { pod, reference, complaint: inStatus, blocks: true };

  const { state } = listOf(reference, cluster).find({
    namespace: pod.metadata.namespace,
    name: reference.name,
  });
  const isHeld = reference.volume !== undefined && awaitsSandbox(pod);
  const complaint = complaintInEvents(pod, reference, warningsAbout(pod, cluster.events), now);
  if (complaint && (complaint.key || state !== "present")) {
    const mayHavePassed = state !== "absent" && ageOf(complaint.at, now) > STALE_AFTER;
    return { pod, reference, complaint, blocks: isHeld, mayHavePassed };
  }

  // A token Secret that is gone is a case of its own, and a new pod's objects may be a moment behind it.
  const isToken = reference.name.startsWith(`${pod.spec?.serviceAccountName ?? "default"}-token-`);
  if (state !== "absent" || (isToken && !isHeld) || !hasWaitedLong(pod, now)) return undefined;
  return { pod, reference, blocks: isHeld };
}

/** Only an event says which mount a pod waits for. */
function doubtsAbout(pod: Pod, references: Reference[], cluster: Cluster, now: number): Outcome[] {
  const { namespace } = pod.metadata;
  if (cluster.events.covers(namespace) || !awaitsSandbox(pod) || !hasWaitedLong(pod, now)) return [];
  const isOpen = (each: Reference): boolean =>
    each.keys.length > 0 || !listOf(each, cluster).find({ namespace, name: each.name }).object;
  return references.some((each) => each.volume && isOpen(each)) ? [doubt(say.noEvents, pod, cluster)] : [];
}

function doubt(reason: typeof say.noEvents, pod: Pod, cluster: Cluster): Outcome {
  const commands = commandsFor(pod, refOf(pod), ["show-events"]);
  return cannotTell(reason({ pod: pod.metadata.name }), { object: subjectOf(pod, cluster).object, commands });
}

function report(missing: Missing, cluster: Cluster, namesakes: Namesakes): Outcome {
  const { pod, reference, complaint, blocks } = missing;
  const { namespace = "", name: podName, creationTimestamp } = pod.metadata;
  const { kind, name, path } = reference;
  const key = complaint?.key;
  const subject = subjectOf(pod, cluster);
  const { elsewhere, similar } = key ? { elsewhere: [], similar: [] } : namesakes.of(namespace, name);
  const notes = [
    !complaint && say.notListed({ kind: term(kind), name }),
    similar.length > 0 && say.similar({ names: similar }),
    elsewhere.length > 0 && say.elsewhere({ kind: term(kind), name, namespaces: elsewhere }),
  ];
  const resource = kind.toLowerCase();
  return (blocks ? affected : atRisk)({
    ...subject,
    summary: summaryOf(missing),
    related: [refOf(pod), { kind, namespace, name }],
    evidence: [
      ...(path ? [field(pod, path, name)] : []),
      ...(complaint ? [complaint.evidence] : []),
      ...notes.flatMap((note): Evidence[] => (note ? [{ type: "note", note }] : [])),
    ],
    timeline: timeline(
      { at: creationTimestamp, text: say.podCreated({ pod: podName }) },
      { at: complaint?.at, text: say.mountFailed(), role: "fault" },
    ),
    commands: commandsFor(
      pod,
      subject.object,
      [
        ...(key ? ["list-keys", `add-${resource}-key`] : ["find-object", `create-${resource}`]),
        blocks && rollsOut(subject.object) && "verify",
      ],
      { resource: term(resource), name, [resource]: name, key: key ?? reference.keys[0] },
    ),
    causes: blocks ? [occurs("pod-down", pod)] : [],
  });
}

function summaryOf({ pod, reference, complaint, blocks }: Missing): Message {
  const { kind, name, variable, volume = "", container } = reference;
  const { namespace = "" } = pod.metadata;
  const user = container?.spec.name ?? "";
  const unnamed = reference.path ? say.forEnvironment : say.forContainer;
  const inEnvironment = variable
    ? say.forVariable({ variable, container: user })
    : unnamed({ container: user });
  const values = {
    kind: term(kind),
    name,
    namespace,
    use: container ? inEnvironment : say.forVolume({ volume }),
  };
  const key = complaint?.key;
  if (key) return (blocks ? say.keyMissing : say.keyGone)({ ...values, key });
  return (blocks ? say.objectMissing : say.objectGone)(values);
}
