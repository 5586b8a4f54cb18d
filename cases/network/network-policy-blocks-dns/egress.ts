import { type LabelSelector, type NetworkPolicy, selects, type Service } from "@/lib/snapshot";
import { DNS_PORT } from "../dns-service";
import type { Labels } from "../label-index";

type Rule = NonNullable<NonNullable<NetworkPolicy["spec"]>["egress"]>[number];
type Peer = NonNullable<Rule["to"]>[number];

/** The DNS pods, as a policy sees them: after the Service's address and port have been translated. */
export interface Resolver {
  namespace: string;
  /** Gives nothing where the namespace was not read. */
  namespaceLabels: () => Labels | undefined;
  podLabels: Labels[];
  port: number;
  portName?: string;
  /** The Service that sends lookups to that port. */
  service?: Service;
  addresses: string[];
  /** NodeLocal DNSCache, which gets the lookups first. On the node's network it has no labels that a policy can see. */
  cache?: Pick<Resolver, "podLabels" | "addresses">;
}

/** How near a rule comes to allowing DNS, the nearest first. */
export const VERDICTS = ["allows", "missesCache", "wrongPeer", "servicePort", "tcpOnly", "noRule"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Where NodeLocal DNSCache listens, by Kubernetes' and Kubespray's defaults. */
export const NODE_CACHES = ["169.254.20.10", "169.254.25.10"];
/** What GKE gives pods for a `nameserver` when it uses Cloud DNS. */
const CLOUD_DNS = "169.254.169.254/32";

export function isolatesEgress({ spec }: NetworkPolicy): boolean {
  return spec?.policyTypes ? spec.policyTypes.includes("Egress") : Boolean(spec?.egress?.length);
}

/** With no resolver to aim at, any destination beyond the namespace gets the benefit of the doubt. */
export function judgeRule(
  rule: Rule,
  namespace: string | undefined,
  resolver: Resolver | undefined,
): Verdict {
  const { port = DNS_PORT, portName } = resolver ?? {};
  const peers = rule.to ?? [];
  if (opens(rule, "UDP", port, portName)) {
    if (peers.length === 0) return "allows";
    // A rule for every port of some other destination was never meant for DNS.
    const isMeant = Boolean(rule.ports?.length);
    if (isMeant && peers.some(({ ipBlock }) => ipBlock?.cidr === CLOUD_DNS)) return "allows";
    if (!resolver)
      return isMeant || peers.some((peer) => peer.ipBlock ?? peer.namespaceSelector) ? "allows" : "noRule";
    const isReached = (target: Resolver): boolean => peers.some((peer) => reaches(peer, namespace, target));
    if (isReached({ ...resolver, ...resolver.cache })) return "allows";
    if (isReached(resolver)) return "missesCache";
    return isMeant ? "wrongPeer" : "noRule";
  }
  if (opens(rule, "UDP", DNS_PORT)) return peers.some(({ ipBlock }) => ipBlock) ? "allows" : "servicePort";
  return rule.ports?.some((each) => each.port === port || each.port === DNS_PORT) ? "tcpOnly" : "noRule";
}

function opens({ ports = [] }: Rule, wanted: string, number: number, name?: string): boolean {
  return (
    ports.length === 0 ||
    ports.some(({ protocol = "TCP", port, endPort }) => {
      if (protocol !== wanted) return false;
      if (typeof port === "string") return name ? port === name : port.includes("dns");
      return port === undefined || (port <= number && number <= (endPort ?? port));
    })
  );
}

function reaches(
  { ipBlock, namespaceSelector, podSelector }: Peer,
  namespace: string | undefined,
  resolver: Resolver,
): boolean {
  if (ipBlock) {
    const { cidr = "", except = [] } = ipBlock as Partial<typeof ipBlock>;
    // Only a narrow range shows that the node's cache is in use: `0.0.0.0/0` holds its address by chance.
    const addresses = cidr.startsWith("169.254.") ? NODE_CACHES : resolver.addresses;
    if (cidr.includes(":")) return addresses.some((each) => each.includes(":"));
    return addresses.some((each) => isWithin(each, cidr) && !except.some((range) => isWithin(each, range)));
  }
  if (!resolver.podLabels.some((labels) => selects(podSelector ?? {}, labels))) return false;
  return namespaceSelector ? selectsNamespace(namespaceSelector, resolver) : namespace === resolver.namespace;
}

function selectsNamespace(selector: LabelSelector, resolver: Resolver): boolean {
  if (!selector.matchLabels && !selector.matchExpressions) return true;
  const labels = resolver.namespaceLabels();
  return !labels || selects(selector, labels);
}

function isWithin(address: string, cidr: string): boolean {
  const [base = "", bits = "32"] = cidr.split("/");
  const blockOf = (ip: string): number =>
    Math.floor(ip.split(".").reduce((sum, part) => sum * 256 + Number(part), 0) / 2 ** (32 - Number(bits)));
  return blockOf(address) === blockOf(base);
}
