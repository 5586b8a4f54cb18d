import { type CommandCall, type Evidence, type Message, type Outcome, term } from "@/lib/diagnosis";
import {
  type Collection,
  type Deployment,
  isRedacted,
  parseQuantity,
  type Refusal,
  type ResourceQuota,
  rollsOut,
} from "@/lib/snapshot";
import { awaitsRetry, refused, valuesFor } from "../../control-plane/refused-pods";
import { resourceWord } from "../resource-name";
import { say } from "./messages";

interface Cluster {
  quotas: Collection<ResourceQuota>;
  refusedDeployments: Collection<Deployment>;
}

interface Shortage {
  resource: string;
  requested: string;
  used: string;
  hard: string;
}

export function judgeQuota(refusal: Refusal, cluster: Cluster): Outcome | undefined {
  const { message, workload } = refusal;
  const { namespace } = workload;
  const values = valuesFor(workload);
  const look = ["confirm", "show-rules"].map((id) => ({ id, values }));
  if (/insufficient quota to (?:match|consume)/.test(message)) {
    return refused(refusal, { summary: say.noCoveringQuota(), commands: look });
  }

  const [, verdict, quota] = /(exceeded|failed|status unknown for) quota: ([^\s,:]+)/.exec(message) ?? [];
  if (!quota) return undefined;
  const { state, object } = cluster.quotas.find({ namespace, name: quota });
  if (state === "absent" && !isRedacted(quota)) return awaitsRetry(refusal, say.quotaGone({ quota }));
  const related = [{ kind: "ResourceQuota", namespace, name: quota }];
  const resize = (resource: string, container?: string): CommandCall[] => {
    const [, compute] = /^(?:requests\.|limits\.)?(cpu|memory)$/.exec(resource) ?? [];
    if (!compute || !rollsOut(workload)) return [];
    return [{ id: "set-resources", values: { ...values, resource: term(compute), container } }];
  };

  if (verdict === "failed" && message.includes("must specify")) {
    const { resources, containers } = unspecifiedIn(message);
    return refused(refusal, {
      summary: say.mustSpecify({ quota, resources: resources.map(term) }),
      related,
      evidence: containers.length > 0 ? [{ type: "note", note: say.lacking({ containers }) }] : [],
      commands: [...look, ...resize(resources[0] ?? "", containers[0])],
    });
  }

  const shortages = shortagesIn(message, object);
  const caps = object?.status?.hard;
  const lasting = shortages.filter(
    (each) => !fits(each) && (!caps || each.resource in caps || isRedacted(each.resource)),
  );
  const [first] = lasting;
  if (shortages.length > 0 && !first) return awaitsRetry(refusal, say.hasRoom({ quota }));
  if (!first) {
    const summary = verdict === "status unknown for" ? say.uncounted({ quota }) : say.unparsed();
    return refused(refusal, { summary, related, commands: look });
  }

  const isRollout = hasAllReplicas(refusal, cluster) && !isTooBig(first);
  const tell = (shortage: Shortage): Message => {
    const { resource, requested, used, hard } = shortage;
    const sentence = isTooBig(shortage) ? say.tooBig : isRollout ? say.noRoomToRoll : say.usedUp;
    const amounts = { requested: term(requested), used: term(used), hard: term(hard) };
    return sentence({ quota, resource: resourceWord(resource), ...amounts });
  };
  return refused(refusal, {
    summary: tell(first),
    related,
    evidence: lasting.slice(1).map((each): Evidence => ({ type: "note", note: tell(each) })),
    commands: [
      ...look,
      ...(isTooBig(first) ? resize(first.resource) : []),
      ...(isRollout && refusal.controller.kind === "ReplicaSet" ? [{ id: "roll-in-place", values }] : []),
      { id: "raise-quota", values: { namespace, quota, resource: resourceWord(first.resource) } },
    ],
  });
}

/** What was asked for is in the message alone. What is used and allowed may have changed since. */
function shortagesIn(message: string, quota: ResourceQuota | undefined): Shortage[] {
  const [, ...lists] = /requested: (\S+), used: (\S+), limited: ([^\s\]]+)/.exec(message) ?? [];
  const [asked, usedThen, hardThen] = lists.map(
    (list) => new Map(list.split(",").map((pair) => pair.split("=") as [string, string | undefined])),
  );
  return [...(asked ?? [])].flatMap(([resource, requested]) => {
    const used = quota?.status?.used?.[resource] ?? usedThen?.get(resource);
    const hard = quota?.status?.hard?.[resource] ?? hardThen?.get(resource);
    return requested && used && hard ? [{ resource, requested, used, hard }] : [];
  });
}

/** Newer servers say `limits.cpu for: a,b; limits.memory for: a`, and older ones `limits.cpu,limits.memory`. */
function unspecifiedIn(message: string): { resources: string[]; containers: string[] } {
  const list = message.slice(message.indexOf("must specify"));
  const containers = [...list.matchAll(/for: ([a-z\d,-]+)/g)].flatMap(([, names = ""]) => names.split(","));
  const resources = list.replace(/for: [^;]+/g, "").match(/(?:requests\.|limits\.)?(?:cpu|memory)/g) ?? [];
  return { resources, containers: [...new Set(containers)] };
}

function hasAllReplicas({ workload }: Refusal, { refusedDeployments }: Cluster): boolean {
  const deployment = workload.kind === "Deployment" ? refusedDeployments.find(workload).object : undefined;
  return (deployment?.status?.readyReplicas ?? 0) >= (deployment?.spec?.replicas ?? 1);
}

function fits({ requested, used, hard }: Shortage): boolean {
  return thousandths(requested) + thousandths(used) <= thousandths(hard);
}

function isTooBig({ requested, hard }: Shortage): boolean {
  return thousandths(requested) > thousandths(hard);
}

/** Whole numbers, since 0.1 and 0.2 of a core would not fit in 0.3. */
function thousandths(quantity: string): number {
  return Math.round((parseQuantity(quantity) ?? NaN) * 1000);
}
