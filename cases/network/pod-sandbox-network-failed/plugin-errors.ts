// Reads a failure to make a pod's sandbox.

/** How containerd, dockershim and CRI-O introduce a network plugin's error. */
const OF_THE_NETWORK =
  /set ?up network for sandbox|networkPlugin \S+ failed|create pod network sandbox|network is not ready|failed \(add\)|network for pod/i;

/** The first that fits decides. */
const WORDINGS = [
  ["rangeFull", /no IP addresses available in (?:range set|network)/],
  [
    "noAddress",
    /failed to assign an IP address|no more free|no (?:more )?IPs (?:currently )?available|failed to allocate (?:address|IP|pool)|No available addresses|range is full|Assigned 0 out of|not enough IPs/i,
  ],
  [
    "notInstalled",
    /cni (?:plugin not initialized|config uninitialized)|No CNI configuration file|NetworkPluginNotReady/i,
  ],
  ["noProgram", /failed to find plugin/],
  ["unauthorized", /unauthorized/i],
  ["bridgeClash", /already has an IP address different from/],
  [
    "agentDown",
    /subnet\.env|\/var\/lib\/calico\/nodename|connect to Cilium|cilium\.sock|127\.0\.0\.1:(?:50051|6784)/i,
  ],
] as const;

export type PluginError = (typeof WORDINGS)[number][0] | "pluginFails";

/** Nothing for a failure that is not the network's. */
export function pluginErrorIn(message: string): PluginError | undefined {
  if (!OF_THE_NETWORK.test(message)) return undefined;
  return WORDINGS.find(([, wording]) => wording.test(message))?.[0] ?? "pluginFails";
}

/** The plugin that could not be found, or else the one that failed. */
export function pluginNamedIn(message: string): string | undefined {
  return (
    /failed to find plugin \\*"([\w.-]+)/.exec(message) ?? /plugin type=\\*"([\w.-]+)/.exec(message)
  )?.[1];
}

/** How many pods a full IPv4 range can hold. The bridge takes one address. */
export function rangeIn(message: string): { range: string; size: number } | undefined {
  const [, first, last] = /range set: ((?:\d+\.){3}\d+)-((?:\d+\.){3}\d+)(?![\d,])/.exec(message) ?? [];
  if (!first || !last) return undefined;
  const numberOf = (address: string): number =>
    address.split(".").reduce((sum, part) => sum * 256 + Number(part), 0);
  return { range: `${first}-${last}`, size: numberOf(last) - numberOf(first) };
}
