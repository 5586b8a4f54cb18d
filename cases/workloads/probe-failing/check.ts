import {
  affected,
  atRisk,
  cannotTell,
  defineCheck,
  field,
  lookedAt,
  occurs,
  type Outcome,
  SECOND,
  term,
  timeline,
} from "@/lib/diagnosis";
import {
  containerFields,
  containersOf,
  lastEndOf,
  type Pod,
  type PodContainer,
  refOf,
  rollsOut,
  warningsAbout,
} from "@/lib/snapshot";
import { doubtsAboutPaste } from "../container-paste";
import { commandsFor, livePods, podNeeds, type PodViews, subjectOf } from "../container-pods";
import { endEvidence, lengthOf, paceOf, restartsOf, specPathOf } from "../container-runs";
import { answerTo, quoteFailure } from "./answers";
import { say } from "./messages";
import { namesNoPort, type Probe, probeOf } from "./probes";
import { flapOf, killerAmong, lateKillerOf, unreadyBy, type Verdict } from "./verdicts";

/** Ends that the runtime explains, and that no probe brings about. */
const EXPLAINED = ["OOMKilled", "StartError", "ContainerCannotRun", "Unknown", "ContainerStatusUnknown"];

export default defineCheck({
  slug: "probe-failing",
  needs: podNeeds(
    ...containerFields("ports", "startupProbe", "livenessProbe", "readinessProbe"),
    "spec.terminationGracePeriodSeconds",
  ),
  explains: ["pod-down", "container-dies"],
  *run(cluster, context) {
    const found = livePods(cluster).flatMap((pod) =>
      containersOf(pod).flatMap((container) => judge(pod, container, cluster, context.now) ?? []),
    );
    yield* found;
    yield* doubtsAboutPaste(context, cluster, found);
    yield lookedAt(say.nonePersists());
  },
});

function judge(pod: Pod, container: PodContainer, cluster: PodViews, now: number): Outcome | undefined {
  const warnings = warningsAbout(pod, cluster.events);
  const [startup, liveness, readiness] = (["startup", "liveness", "readiness"] as const).map((type) =>
    probeOf(type, pod, container, warnings),
  );
  const { ready, started, state } = container.status ?? {};
  const pace = paceOf(pod, container, now);
  const end = lastEndOf(container);

  if (pace && end && !EXPLAINED.includes(end.reason ?? "")) {
    const killers = [startup, liveness].flatMap((each) =>
      each && !namesNoPort(each, container) ? each : [],
    );
    const verdict = killerAmong(killers, end, pace);
    if (verdict) return report(verdict, pod, container, cluster);
    if (
      !cluster.events.covers(pod.metadata.namespace) &&
      killers.some((each) => lengthOf(end) >= each.soonestVerdict)
    )
      return cannotTell(say.eventsNotRead({ container: container.spec.name }), {
        object: subjectOf(pod, cluster).object,
        commands: commandsFor(pod, refOf(pod), ["show-failures"]),
      });
  }
  // A container that crashes fails its readiness probe too, and that is no fault of the probe.
  if (pace === "loop" || !state?.running) return undefined;

  const gate = startup && started === false ? startup : readiness;
  const signsOf = (probe: Probe): Parameters<typeof unreadyBy>[3] => ({
    isMistake: answerTo(probe, pod, container).isMistake,
    heldOffAt: startup?.failures[0]?.lastAt,
  });
  const verdict =
    (gate && !ready ? unreadyBy(gate, pod, container, signsOf(gate), now) : undefined) ??
    (liveness && !EXPLAINED.includes(end?.reason ?? "")
      ? lateKillerOf(liveness, container, now)
      : undefined) ??
    (readiness && flapOf(readiness, pod, container, now));
  if (verdict) return report(verdict, pod, container, cluster);
  return liveness && namesNoPort(liveness, container)
    ? report({ probe: liveness, story: "neverRuns", isCertain: false }, pod, container, cluster)
    : undefined;
}

function report(verdict: Verdict, pod: Pod, container: PodContainer, cluster: PodViews): Outcome {
  const { probe, story, isCertain, minutes = 0 } = verdict;
  const { type, handler, port, failures } = probe;
  const { name } = container.spec;
  const answer = answerTo(probe, pod, container);
  const subject = subjectOf(pod, cluster);
  const path = `${specPathOf(pod, container)}.${type}Probe`;
  const end = ["kills", "neverStarts", "mayKill", "failsAndRestarts"].includes(story)
    ? lastEndOf(container)
    : undefined;
  const isRolled = rollsOut(subject.object);
  // The patches name `containers`, and those for a port or a path name `httpGet`.
  const isPatched = isRolled && !container.init;
  const needsLonger = end && !answer.isMistake && answer.fix !== "set-timeout";
  return (isCertain ? affected : atRisk)({
    ...subject,
    summary: say[story]({
      container: name,
      probe: say[type](),
      detail: answer.detail,
      restarts: restartsOf(container),
      minutes,
      seconds: end ? Math.round(lengthOf(end) / SECOND) : 0,
    }),
    evidence: [
      ...(port === undefined
        ? []
        : [field(pod, `${path}.${handler}.port`, typeof port === "number" ? term(String(port)) : port)]),
      field(pod, `${path}.timeoutSeconds`, probe.timeoutSeconds),
      field(pod, `${path}.failureThreshold`, probe.threshold),
      ...quoteFailure(probe, pod),
      ...(end ? endEvidence(pod, container) : []),
    ],
    timeline: timeline(
      { at: (end ?? container.status?.state?.running)?.startedAt, text: say.started({ container: name }) },
      { at: failures[0]?.lastAt, text: say.lastFailed(), role: "fault" },
      { at: end?.finishedAt, text: say.ended({ container: name }) },
    ),
    commands: commandsFor(
      pod,
      subject.object,
      [
        "show-failures",
        "show-probes",
        isPatched && (handler === "httpGet" || answer.fix === "set-timeout") && answer.fix,
        isPatched && needsLonger && "allow-failures",
        isRolled && "verify",
      ],
      { container: name, probe: term(`${type}Probe`), port: answer.port && term(String(answer.port)) },
    ),
    causes: [
      ...(isCertain && !container.status?.ready ? [occurs("pod-down", pod)] : []),
      ...(isCertain && end ? [occurs("container-dies", pod, name)] : []),
    ],
  });
}
