import {
  affected,
  ageOf,
  cannotTell,
  DAY,
  defineCheck,
  type Evidence,
  HOUR,
  lookedAt,
  MINUTE,
  occurs,
  type Outcome,
  timeline,
} from "@/lib/diagnosis";
import {
  conditionOf,
  containersOf,
  controllerOf,
  groupBy,
  lastEndOf,
  lineOf,
  type LogTail,
  type Pod,
  type PodContainer,
  refKey,
  refOf,
  troubledLogsNeed,
  workloadOf,
} from "@/lib/snapshot";
import { PastedLines } from "../pasted-lines";
import { ageOfPod, youngestAmong } from "../youngest-pods";
import { wouldBeReplaced } from "../waiting-pods";
import { say } from "./messages";
import { fillableMounts, type Mount, mountIn, saysNoSpace } from "./mounts";
import { type Cluster, needs } from "./needs";
import { remedyFor } from "./remedies";

/** Until then a container that is not ready is only starting, and its log is not missed. */
const STARTS_IN = 10 * MINUTE;
/** An error further up was survived. */
const LAST_LINES = 30;

interface Suspect {
  pod: Pod;
  container: PodContainer;
  mounts: Mount[];
}

type Quote = Extract<Evidence, { text: string }>;

export default defineCheck({
  slug: "volume-full",
  needs,
  explains: ["container-dies", "pod-down"],

  *run(cluster, { now, pasted }) {
    const paste = new PastedLines(pasted);
    const suspects = suspectsIn(cluster, now);
    const tails = groupBy(
      suspects.length > 0 ? cluster.logsIfRead.all() : [],
      ({ pod, container }) => `${refKey(pod)}/${container}`,
    );
    let missesLogs = false;

    for (const suspect of suspects) {
      const { pod, container, mounts } = suspect;
      const [tail] = tails.get(`${refKey(refOf(pod))}/${container.spec.name}`) ?? [];
      const proofs = (hasOutlivedItsEnd(container, now) ? [] : complaintsOf(suspect, tail)).flatMap(
        (quote) => {
          const place = mountIn(quote.text, mounts);
          return place ? [{ ...place, quote }] : [];
        },
      );
      const proof = proofs.find(({ isNamed }) => isNamed) ?? proofs[0];
      if (proof) yield report(suspect, proof, cluster, paste);
      else if (!mounts.some(({ claim }) => claim) || isStarting(suspect, now)) continue;
      else if (tail && hasOutlivedItsEnd(container, now))
        yield cannotTell(say.logOutdated({ pod: pod.metadata.name }), { object: workloadOf(pod, cluster) });
      else if (!tail) {
        missesLogs = true;
        // One replica's log is read for all, but a StatefulSet's each have a volume of their own.
        if (controllerOf(pod)?.kind === "StatefulSet" && tails.size > 0)
          yield cannotTell(say.logUnread({ pod: pod.metadata.name }), { object: workloadOf(pod, cluster) });
      }
    }

    // Asking the required need says which logs were not read, and how to grant them.
    if (missesLogs) cluster.logs.all();
    // The API does not say how full a volume is, so nothing here can show that a pasted error has passed.
    yield* paste.doubts(() => false);
    yield lookedAt(say.none());
  },
});

/** Containers that are failing now, and write to a volume. A failed pod counts until a newer one replaces it. */
function suspectsIn(cluster: Cluster, now: number): Suspect[] {
  const pods = cluster.pods.all();
  const isYoungest = youngestAmong(pods, cluster, now);
  return pods.flatMap((pod) => {
    if (pod.status?.phase === "Succeeded") return [];
    if (pod.status?.phase === "Failed" && (ageOfPod(pod, now) > DAY || !isYoungest(pod))) return [];
    const troubled = troubledLogsNeed.select(pod).map(({ container }) => container);
    if (troubled.length === 0) return [];
    return containersOf(pod)
      .filter(({ spec, status }) => troubled.includes(spec.name) && status?.state?.terminated?.exitCode !== 0)
      .map((container) => ({ pod, container, mounts: fillableMounts(pod, container) }))
      .filter(({ mounts }) => mounts.length > 0);
  });
}

/** Of a container that has restarted, only the last run's words are read, and those may be long out of date. */
function hasOutlivedItsEnd(container: PodContainer, now: number): boolean {
  return (
    container.status?.state?.running !== undefined && ageOf(lastEndOf(container)?.finishedAt, now) > HOUR
  );
}

function isStarting({ pod, container }: Suspect, now: number): boolean {
  if (!container.status?.state?.running) return false;
  // An init container is not ready for as long as it works.
  if (container.init && !lastEndOf(container)) return true;
  return ageOf(conditionOf(pod, "Ready")?.lastTransitionTime, now) < STARTS_IN;
}

function complaintsOf({ pod, container }: Suspect, tail: LogTail | undefined): Quote[] {
  const object = refOf(pod);
  const { message = "", reason, finishedAt } = lastEndOf(container) ?? {};
  const lines = (tail?.lines ?? []).slice(-LAST_LINES).reverse();
  const quotes: Quote[] = [
    { type: "status", object, label: reason, text: lineOf(message, saysNoSpace), at: finishedAt },
    ...lines.map(({ text, at }): Quote => ({ type: "log", object, text, at })),
  ];
  return quotes.filter(({ text }) => saysNoSpace(text));
}

function report(
  { pod, container }: Suspect,
  { mount, isNamed, quote }: { mount: Mount; isNamed: boolean; quote: Quote },
  cluster: Cluster,
  paste: PastedLines,
): Outcome {
  const { advice, evidence, steps } = remedyFor(mount, cluster);
  const { namespace, name } = pod.metadata;
  const names = { container: container.spec.name, path: mount.path };
  const values = {
    namespace,
    pod: name,
    container: names.container,
    node: pod.spec?.nodeName,
    claim: mount.claim?.name,
  };
  const isRunning = container.status?.state?.running !== undefined;
  return affected({
    object: workloadOf(pod, cluster),
    summary: (isNamed ? say.full : say.probablyFull)({ ...names, advice }),
    related: [refOf(pod), ...(mount.claim ? [mount.claim] : [])],
    evidence: [quote, ...evidence, ...paste.quote({})],
    timeline: timeline({ at: quote.at, text: say.writeFailed(names), role: "fault" }),
    commands: [
      ...(isRunning ? [{ id: "df", values: { ...values, path: mount.path } }] : []),
      ...steps.filter((id) => id !== "restart" || wouldBeReplaced(pod)).map((id) => ({ id, values })),
    ],
    causes: [
      occurs("pod-down", pod),
      ...(lastEndOf(container) ? [occurs("container-dies", pod, names.container)] : []),
    ],
  });
}
