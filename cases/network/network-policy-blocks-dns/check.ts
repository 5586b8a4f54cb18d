import {
  atRisk,
  defineCheck,
  type Evidence,
  field,
  lookedAt,
  type Outcome,
  timeline,
  type Views,
} from "@/lib/diagnosis";
import {
  containerFields,
  groupBy,
  isOver,
  kinds,
  need,
  type NetworkPolicy,
  type Pod,
  refOf,
  selects,
} from "@/lib/snapshot";
import { DNS_NAMESPACES, DNS_PORT, isClusterDns, isDnsPod, isNodeCache } from "../dns-service";
import { pairsOf, remembered } from "../label-index";
import { declaredPortsOf, portsOf, portValue, targetOn } from "../service-ports";
import { isolatesEgress, judgeRule, NODE_CACHES, type Resolver, type Verdict, VERDICTS } from "./egress";
import { say } from "./messages";

const needs = {
  policies: need(kinds.NetworkPolicy, { fields: ["spec.podSelector", "spec.policyTypes", "spec.egress"] }),
  pods: need(kinds.Pod, {
    fields: [
      ...containerFields("ports"),
      "spec.hostNetwork",
      "spec.dnsPolicy",
      "status.phase",
      "status.podIP",
    ],
  }),
  services: need(kinds.Service, { fields: ["spec.clusterIP", "spec.ports"], optional: true }),
  namespaces: need(kinds.Namespace),
};

type Cluster = Views<typeof needs>;

/** The policy that comes nearest to allowing a pod's lookups, and the rule of it that does. */
interface Nearest {
  policy: NetworkPolicy;
  verdict: Verdict;
  rule?: number;
}

export default defineCheck({
  slug: "network-policy-blocks-dns",
  needs,
  *run(cluster) {
    const policies = cluster.policies.all().filter(isolatesEgress);
    const byNamespace = groupBy(policies, ({ metadata }) => metadata.namespace);
    // Where the DNS pods are matters only to a rule that names its destinations.
    const needsResolver = policies.some(({ spec }) => spec?.egress?.some(({ to }) => to?.length));
    const resolver = needsResolver || cluster.pods.covers("kube-system") ? resolverOf(cluster) : undefined;

    for (const [namespace, own] of byNamespace) {
      const replicas = groupBy(cluster.pods.in(namespace).filter(isSubject), (pod) =>
        JSON.stringify([pod.metadata.labels, usesClusterDns(pod)]),
      );

      const blocked = new Map<string, { nearest: Nearest; pods: Pod[] }>();
      for (const pods of replicas.values()) {
        const nearest = nearestFor(pods[0], own, usesClusterDns(pods[0]) ? resolver : undefined);
        if (!nearest || nearest.verdict === "allows") continue;
        remembered(blocked, nearest.policy.metadata.name, () => ({ nearest, pods: [] })).pods.push(...pods);
      }
      for (const { nearest, pods } of blocked.values()) yield report(nearest, pods, resolver);
    }
    yield lookedAt(policies.length > 0 ? say.allAllow({ count: policies.length }) : say.noneLimit());
  },
});

/** Most network plugins apply no policy to a pod on the node's network. */
function isSubject(pod: Pod): boolean {
  return !isOver(pod) && !pod.spec?.hostNetwork;
}

function usesClusterDns({ spec }: Pod): boolean {
  return (spec?.dnsPolicy ?? "ClusterFirst").startsWith("ClusterFirst");
}

/** Policies add up, so one rule of any that selects the pod is enough. */
function nearestFor(
  { metadata }: Pod,
  policies: NetworkPolicy[],
  resolver: Resolver | undefined,
): Nearest | undefined {
  return policies
    .filter(({ spec }) => selects(spec?.podSelector ?? {}, metadata.labels))
    .flatMap((policy): Nearest[] => [
      { policy, verdict: "noRule" },
      ...(policy.spec?.egress ?? []).map((each, rule) => ({
        policy,
        rule,
        verdict: judgeRule(each, metadata.namespace, resolver),
      })),
    ])
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || widthOf(b) - widthOf(a))[0];
}

/** A namespace's default deny is the one policy to mend, however many others its pods have. */
function widthOf({ policy }: Nearest): number {
  return Number(selects(policy.spec?.podSelector ?? {}, {}));
}

function resolverOf({ pods, services, namespaces }: Cluster): Resolver | undefined {
  const places = DNS_NAMESPACES.filter((each, at) => at === 0 || pods.covers(each));
  const servers = places.flatMap((each) => pods.in(each)).filter((pod) => isDnsPod(pod) && !isOver(pod));
  const [server] = servers;
  if (!server) return undefined;

  const { namespace = "" } = server.metadata;
  const service = services.in(namespace).find(isClusterDns);
  const udp =
    service && portsOf(service).find(({ port, protocol }) => port === DNS_PORT && protocol === "UDP");
  const port = (udp && targetOn(server, udp)) ?? DNS_PORT;
  const caches = pods.in(namespace).filter((pod) => isNodeCache(pod) && !isOver(pod));
  return {
    namespace,
    cache:
      caches.length > 0
        ? {
            podLabels: caches.filter(isSubject).map(({ metadata }) => metadata.labels ?? {}),
            addresses: [
              ...NODE_CACHES,
              service?.spec?.clusterIP,
              ...caches.filter(isSubject).map(({ status }) => status?.podIP),
            ].flatMap((each) => each ?? []),
          }
        : undefined,
    namespaceLabels() {
      const { object } = namespaces.find({ name: namespace });
      return object && (object.metadata.labels ?? {});
    },
    podLabels: servers.map(({ metadata }) => metadata.labels ?? {}),
    port,
    service,
    portName: declaredPortsOf(server).find(({ number, protocol }) => number === port && protocol === "UDP")
      ?.name,
    // Whether an `ipBlock` sees the Service's address or the pod's depends on the network plugin.
    addresses: [service?.spec?.clusterIP, ...servers.map(({ status }) => status?.podIP)].flatMap(
      (each) => each ?? [],
    ),
  };
}

function report({ policy, verdict, rule }: Nearest, pods: Pod[], resolver: Resolver | undefined): Outcome {
  const { namespace, name, creationTimestamp } = policy.metadata;
  const params = {
    policy: name,
    count: pods.length,
    port: portValue(resolver?.port ?? DNS_PORT),
    namespace: resolver?.namespace ?? "",
  };
  const values = { namespace, policy: name, pod: pods[0]?.metadata.name, name: `${name}-dns` };
  const isUsual =
    !resolver ||
    (!resolver.cache &&
      resolver.port === DNS_PORT &&
      resolver.namespace === "kube-system" &&
      resolver.podLabels.some((each) => each["k8s-app"] === "kube-dns"));
  return atRisk({
    object: refOf(policy),
    summary: say[verdict === "allows" ? "noRule" : verdict](params),
    related: pods.map(refOf),
    evidence: [
      ruleEvidence(policy, rule),
      ...(verdict === "servicePort" && resolver?.service
        ? [field(resolver.service, "spec.ports[*].targetPort", params.port)]
        : []),
      ...(verdict === "wrongPeer"
        ? [{ type: "note" as const, note: say.dnsLabels({ labels: pairsOf(resolver?.podLabels[0]) }) }]
        : []),
      ...(resolver?.cache
        ? [
            {
              type: "note" as const,
              note: (resolver.cache.podLabels.length > 0 ? say.cacheByLabels : say.cacheByAddress)(),
            },
          ]
        : []),
      { type: "note", note: say.notEnforced() },
    ],
    timeline: timeline({ at: creationTimestamp, text: say.created({ policy: name }), role: "trigger" }),
    commands: ["confirm", "show-policies", ...(isUsual ? ["allow-dns"] : [])].map((id) => ({ id, values })),
  });
}

function ruleEvidence(policy: NetworkPolicy, rule: number | undefined): Evidence {
  const rules = policy.spec?.egress ?? [];
  const ports = (rule === undefined ? rules : rules.slice(rule, rule + 1))
    .flatMap((each) => each.ports ?? [])
    .map(({ port = "*", protocol = "TCP" }) => `${port}/${protocol}`);
  if (rules.length === 0) return field(policy, "spec.egress", undefined);
  return field(policy, `spec.egress[${rule ?? "*"}].ports`, ports.length > 0 ? ports : undefined);
}
