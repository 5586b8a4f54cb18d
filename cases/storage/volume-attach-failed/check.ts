import {
  affected,
  ageOf,
  cannotTell,
  defineCheck,
  type Evidence,
  field,
  lookedAt,
  type Message,
  MINUTE,
  occurs,
  type Outcome,
  quoteWarning,
  term,
  timeline,
} from "@/lib/diagnosis";
import { holds, lineOf, refOf, workloadOf } from "@/lib/snapshot";
import { type Attachment, type Disk, disksIn, isHeldElsewhere, lastWordOn, quoteError } from "../disks";
import { PastedLines } from "../pasted-lines";
import { attachNeeds, type AttachViews, CONTROLLER_ATTACHES } from "../storage-needs";
import { reportUntraced, untracedDisks } from "../untraced-disks";
import { isDown, type WaitingPod, waitingPods, wouldBeReplaced } from "../waiting-pods";
import { variantOf } from "./attach-errors";
import { say } from "./messages";

/** A driver's first tries often time out, or meet a machine that is busy. */
const RETRIES_FOR = 2 * MINUTE;
const ATTACHES_IN = 5 * MINUTE;
const ANOTHER_CASES = ["Multi-Attach error", "attaching volumes from the kubelet is not supported"];
const NO_RECORD = ["no relationship found between node", "has GET error for volume attachment"];

interface Fault {
  summary: Message;
  evidence: Evidence[];
  steps: string[];
}

export default defineCheck({
  slug: "volume-attach-failed",
  needs: attachNeeds,
  explains: ["volume-unattached", "pod-down"],

  *run(cluster, { now, pasted }) {
    const paste = new PastedLines(pasted);
    const disksOf = disksIn(cluster);
    for (const waiting of waitingPods(cluster, now).filter(({ waited }) => waited >= RETRIES_FOR)) {
      const all = disksOf(waiting);
      const disks = all.filter((disk) => !isHeldElsewhere(disk));
      const untraced = untracedDisks(waiting, all, cluster).filter(
        ({ warning }) => !ANOTHER_CASES.some((words) => holds(warning.message, words)),
      );
      if (disks.length + untraced.length === 0) continue;
      // A lost node, and a kubelet that attaches by itself, are cases of their own.
      const node = cluster.nodes.find({ name: waiting.node }).object;
      if (node && isDown(node)) continue;
      const controllerAttaches = Boolean(node?.metadata.annotations?.[CONTROLLER_ATTACHES]);

      for (const each of untraced) {
        const summary = say[variantOf(each.warning.message)]({ volume: each.volume, node: waiting.node });
        yield reportUntraced(waiting, each, summary, cluster, paste);
      }
      for (const disk of disks.filter((each) => controllerAttaches || hasFailed(each, waiting))) {
        const fault = disk.driver ? ofCsi(disk, disk.driver, waiting, cluster, now) : ofInTree(disk, waiting);
        if (fault) yield report(waiting, disk, fault, cluster, paste);
        else if (!disk.driver && !cluster.events.covers(waiting.pod.metadata.namespace))
          yield cannotTell(say.inTreeUnread(namesOf(disk, waiting)), {
            object: workloadOf(waiting.pod, cluster),
          });
      }
    }
    yield* paste.doubts(({ volume = "" }) => cluster.volumes.find({ name: volume }).state === "present");
    yield lookedAt(say.none());
  },
});

function hasFailed(disk: Disk, waiting: WaitingPod): boolean {
  return (
    disk.here?.status?.attachError !== undefined || lastWordOn(disk, waiting)?.reason === "FailedAttachVolume"
  );
}

function namesOf({ volume }: Disk, { node }: WaitingPod): { volume: string; node: string } {
  return { volume: volume.metadata.name, node };
}

function ofCsi(
  disk: Disk,
  driver: string,
  waiting: WaitingPod,
  cluster: AttachViews,
  now: number,
): Fault | undefined {
  const { here } = disk;
  const names = { ...namesOf(disk, waiting), driver };
  if (!here) {
    const evidence: Evidence[] = [{ type: "note", note: say.noneListed(names) }];
    const word = lastWordOn(disk, waiting)?.message ?? "";
    if (NO_RECORD.some((words) => holds(word, words)))
      return { summary: say.recordLost(names), evidence, steps: ["move-pod"] };
    return waiting.waited < ATTACHES_IN ? undefined : { summary: say.neverAsked(names), evidence, steps: [] };
  }

  const { creationTimestamp, deletionTimestamp } = here.metadata;
  const age = ageOf(deletionTimestamp ?? creationTimestamp, now);
  if (deletionTimestamp) {
    const evidence = [
      quoteError(here, "detachError") ?? field(here, "metadata.deletionTimestamp", term(deletionTimestamp)),
    ];
    return age < ATTACHES_IN
      ? undefined
      : { summary: say.stillDetaching(names), evidence, steps: ["show-attachment", "find-attacher"] };
  }
  if (here.status?.attached) return ofAttached(here, disk, waiting);

  const error = quoteError(here, "attachError");
  if (error) {
    const variant = variantOf(here.status?.attachError?.message ?? "");
    const steps = ["show-attachment", ...(variant === "tooManyDisks" ? ["move-pod"] : [])];
    return { summary: say[variant](names), evidence: [error], steps };
  }
  if (age < ATTACHES_IN) return undefined;

  // An attacher adds its finalizer before it calls the driver.
  const wasTaken = here.metadata.finalizers?.some((each) => each.startsWith("external-attacher/"));
  const evidence = [field(here, "status.attached", term("false"))];
  const steps = ["show-attachment", "find-attacher"];
  if (wasTaken) return { summary: say.noAnswer(names), evidence, steps: [...steps, "restart-controller"] };
  return cluster.drivers.find({ name: driver }).object
    ? { summary: say.noAttacher(names), evidence, steps: [...steps, "start-controller"] }
    : { summary: say.undeclaredDriver(names), evidence, steps };
}

/** The authorizer learns of a new attachment a moment late, so only a refusal that comes well after it counts. */
function ofAttached(here: Attachment, disk: Disk, waiting: WaitingPod): Fault | undefined {
  const word = lastWordOn(disk, waiting);
  const isLate =
    Date.parse(word?.lastAt ?? "") - Date.parse(here.metadata.creationTimestamp ?? "") > RETRIES_FOR;
  if (!word || !isLate || !holds(word.message, "no relationship found between node")) return undefined;
  const evidence = [field(here, "status.attached", term("true"))];
  return { summary: say.notAuthorized(namesOf(disk, waiting)), evidence, steps: ["show-attachment"] };
}

/** An in-tree volume leaves no record but events. */
function ofInTree(disk: Disk, waiting: WaitingPod): Fault | undefined {
  const word = lastWordOn(disk, waiting);
  if (word?.reason !== "FailedAttachVolume" || holds(word.message, "Multi-Attach error")) return undefined;
  const variant = variantOf(word.message);
  return {
    summary: say[variant](namesOf(disk, waiting)),
    evidence: [],
    steps: variant === "tooManyDisks" ? ["move-pod"] : [],
  };
}

function report(
  waiting: WaitingPod,
  disk: Disk,
  fault: Fault,
  cluster: AttachViews,
  paste: PastedLines,
): Outcome {
  const { pod, node, since } = waiting;
  const { volume, claim, here } = disk;
  const { namespace, name } = pod.metadata;
  const word = lastWordOn(disk, waiting);
  const values = {
    namespace,
    pod: name,
    node,
    volume: volume.metadata.name,
    attachment: here?.metadata.name,
  };
  return affected({
    object: workloadOf(pod, cluster),
    summary: fault.summary,
    related: [refOf(pod), claim, refOf(volume), { kind: "Node", name: node }],
    evidence: [
      ...fault.evidence,
      ...(word ? [quoteWarning(pod, { ...word, message: lineOf(word.message, () => true) })] : []),
      ...paste.quote({ volume: volume.metadata.name }),
    ],
    timeline: timeline(
      { at: since, text: say.waitBegan({ pod: name, node }) },
      { at: here?.metadata.creationTimestamp, text: say.attachAsked() },
    ),
    // The driver's controller is not in the pod's namespace, so its steps are left open.
    commands: ["list-attachments", ...fault.steps]
      .filter((id) => id !== "move-pod" || wouldBeReplaced(pod))
      .map((id) => (id.endsWith("-controller") ? { id } : { id, values })),
    causes: [occurs("volume-unattached", pod), occurs("pod-down", pod)],
  });
}
