import {
  affected,
  ageOf,
  atRisk,
  cannotTell,
  type Evidence,
  MINUTE,
  occurs,
  type Outcome,
} from "@/lib/diagnosis";
import {
  type ContainerStatus,
  isOver,
  kinds,
  type LogLine,
  type LogTail,
  need,
  needLogs,
  type ObjectRef,
  type Owners,
  type Pod,
  refKey,
  refOf,
  workloadOf,
} from "@/lib/snapshot";
import { isDnsPod } from "../dns-service";
import { SETTLING } from "../service-state";
import { fatalFaultIn, silentUpstreamIn } from "./log-lines";
import { say } from "./messages";

const RECENT = 10 * MINUTE;
/** Any resolver loses the odd packet. */
const MANY_FAILURES = 20;
const SERVERS = ["coredns", "dns"];

export const upstreamErrorsNeed = needLogs({
  id: "dns-upstream-errors",
  pods: need(kinds.Pod, { fields: ["status.containerStatuses"] }),
  select: (pod) =>
    (isDnsPod(pod) ? (pod.status?.containerStatuses ?? []) : [])
      .filter(({ name, ready }) => ready && SERVERS.includes(name))
      .map(({ name }) => ({ container: name })),
  podsPerOwner: 3,
  sinceSeconds: RECENT / 1000,
  keep: (line) => silentUpstreamIn(line) !== undefined,
  optional: true,
});

export function quoteLog({ pod, container }: LogTail, { text, at }: LogLine): Evidence {
  return { type: "log", object: pod, label: container, text, at };
}

/** CoreDNS that ends by its own decision. One pod's log speaks for its replicas that end too. */
export function* fatalFaults(
  servers: Pod[],
  tails: LogTail[],
  { owners, isOutage, now }: { owners: Owners; isOutage: boolean; now: number },
): Iterable<Outcome> {
  const heard = new Set(tails.map(({ pod }) => refKey(pod)));
  const ending = servers.filter((pod) =>
    pod.status?.containerStatuses?.some(({ name }) => isDying(pod, name, now)),
  );
  const [unheard] = ending;
  if (unheard && !ending.some((pod) => heard.has(refKey(refOf(pod))))) {
    const workload = workloadOf(unheard, owners);
    const commands = [{ id: "read-log", values: valuesFor(unheard, workload) }];
    yield cannotTell(say.logUnread({ pod: unheard.metadata.name }), { object: workload, commands });
  }

  for (const tail of tails) {
    const line = tail.lines.findLast(({ text }) => fatalFaultIn(text));
    const dying = servers.filter((pod) => !isOver(pod) && isDying(pod, tail.container, now));
    const witness = line && dying.find((pod) => refKey(refOf(pod)) === refKey(tail.pod));
    if (!witness) continue;

    const workload = workloadOf(witness, owners);
    const pods = dying.filter((pod) => refKey(workloadOf(pod, owners)) === refKey(workload));
    const isLoop = fatalFaultIn(line.text) === "loop";
    const values = valuesFor(witness, workload);
    const fixes = isLoop ? ["show-resolvers", "set-upstream"] : ["edit-corefile"];
    yield affected({
      object: workload,
      severity: isOutage ? "critical" : "warning",
      summary: (isLoop ? say.loop : say.badCorefile)({ count: pods.length }),
      related: pods.map(refOf),
      evidence: [quoteLog(tail, line)],
      commands: ["read-log", "show-corefile", ...fixes, "restart"].map((id) => ({ id, values })),
      causes: pods.flatMap((pod) => [occurs("container-dies", pod, tail.container), occurs("pod-down", pod)]),
    });
  }
}

export function* upstreamFaults(servers: Pod[], tails: LogTail[], owners: Owners): Iterable<Outcome> {
  for (const tail of tails) {
    const pod = servers.find((each) => refKey(refOf(each)) === refKey(tail.pod));
    const last = tail.lines.at(-1);
    if (!pod || !last || tail.lines.length < MANY_FAILURES) continue;
    const workload = workloadOf(pod, owners);
    yield atRisk({
      object: workload,
      summary: say.upstreamSilent({ pod: pod.metadata.name, count: tail.lines.length }),
      related: [tail.pod],
      evidence: [quoteLog(tail, last)],
      commands: ["read-log", "show-corefile", "look-up"].map((id) => ({
        id,
        values: valuesFor(pod, workload),
      })),
    });
  }
}

/** A container that has run for a while since is past whatever its previous log says. */
function isDying({ status }: Pod, container: string, now: number): boolean {
  const own: Partial<ContainerStatus> =
    status?.containerStatuses?.find(({ name }) => name === container) ?? {};
  const { ready, state, lastState } = own;
  if (ready || !(state?.terminated ?? lastState?.terminated)) return false;
  return !state?.running || ageOf(state.running.startedAt, now) < SETTLING;
}

function valuesFor({ metadata, spec }: Pod, { kind, name }: ObjectRef): Record<string, string | undefined> {
  const configmap = spec?.volumes?.find(({ name: volume }) => volume === "config-volume")?.configMap?.name;
  return {
    namespace: metadata.namespace,
    pod: metadata.name,
    kind: kind.toLowerCase(),
    workload: name,
    configmap,
  };
}
