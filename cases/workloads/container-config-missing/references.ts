// The ConfigMaps and Secrets that a pod cannot start without.
import { containersOf, type Pod, type PodContainer, type Volume, type Warning } from "@/lib/snapshot";
import { specPathOf } from "../container-runs";

export interface Reference {
  kind: "ConfigMap" | "Secret";
  name: string;
  /** The keys that must be in it. */
  keys: string[];
  /** Where the pod names it, unless only the kubelet does. */
  path?: string;
  /** For the environment. Without `variable`, it is an `envFrom`. */
  container?: PodContainer;
  variable?: string;
  volume?: string;
}

interface Source {
  name?: string;
  optional?: boolean;
  key?: string;
  items?: { key?: string }[];
}

export function referencesOf(pod: Pod): Reference[] {
  const containers = containersOf(pod);
  // The kubelet leaves out a volume that no container mounts.
  const isMounted = ({ name }: Volume): boolean =>
    containers.some(({ spec }) => spec.volumeMounts?.some((mount) => mount.name === name));
  const found: Reference[] = [];
  pod.spec?.volumes?.forEach((volume, at) => {
    if (isMounted(volume)) addVolume(found, volume, `spec.volumes[${at}]`);
  });
  for (const container of containers) {
    const { envFrom, env } = container.spec;
    if (envFrom ?? env?.some(({ valueFrom }) => valueFrom))
      addEnvironment(found, container, specPathOf(pod, container));
  }
  return found;
}

/** What the kubelet's own words name, for a pod whose spec was cut short or written by hand. */
export function referencesSaidOf(pod: Pod, warnings: readonly Warning[]): Reference[] {
  return [
    ...containersOf(pod).flatMap((container) =>
      namedIn(container.status?.state?.waiting?.message ?? "").map((each) => ({ ...each, container })),
    ),
    ...warnings.flatMap(({ message }) => {
      const volume = /SetUp failed for volume "([a-z0-9-]+)"/.exec(message)?.[1];
      const declared = pod.spec?.volumes?.find(({ name }) => name === volume);
      // A storage driver's missing login is worded the same, and is a failed mount.
      const isConfig = !declared || Boolean(declared.configMap ?? declared.secret ?? declared.projected);
      return volume && isConfig ? namedIn(message).map((each) => ({ ...each, volume })) : [];
    }),
  ];
}

function namedIn(message: string): Reference[] {
  if (!message) return [];
  const { kind, name, key } =
    (
      /(?<kind>configmap|secret)s? "(?<name>[a-z0-9.-]+)" not found/.exec(message) ??
      /find key (?<key>[\w.-]+) in (?<kind>ConfigMap|Secret) \S+\/(?<name>[a-z0-9.-]+)/.exec(message)
    )?.groups ?? {};
  if (!kind || !name) return [];
  return [{ kind: kind.toLowerCase() === "secret" ? "Secret" : "ConfigMap", name, keys: key ? [key] : [] }];
}

// These run for every variable of every pod, and few name anything. So they add to one list, and build no others.
function addEnvironment(found: Reference[], container: PodContainer, path: string): void {
  container.spec.envFrom?.forEach(({ configMapRef, secretRef }, at) => {
    add(found, "ConfigMap", configMapRef, `${path}.envFrom[${at}].configMapRef.name`, { container });
    add(found, "Secret", secretRef, `${path}.envFrom[${at}].secretRef.name`, { container });
  });
  container.spec.env?.forEach(({ name: variable, valueFrom }, at) => {
    if (!valueFrom) return;
    const [from, use] = [`${path}.env[${at}].valueFrom`, { variable, container }];
    add(found, "ConfigMap", valueFrom.configMapKeyRef, `${from}.configMapKeyRef.name`, use);
    add(found, "Secret", valueFrom.secretKeyRef, `${from}.secretKeyRef.name`, use);
  });
}

function addVolume(
  found: Reference[],
  { name: volume, configMap, secret, projected }: Volume,
  path: string,
): void {
  add(found, "ConfigMap", configMap, `${path}.configMap.name`, { volume });
  if (secret)
    add(found, "Secret", { ...secret, name: secret.secretName }, `${path}.secret.secretName`, { volume });
  projected?.sources?.forEach((source, at) => {
    add(found, "ConfigMap", source.configMap, `${path}.projected.sources[${at}].configMap.name`, { volume });
    add(found, "Secret", source.secret, `${path}.projected.sources[${at}].secret.name`, { volume });
  });
}

function add(
  found: Reference[],
  kind: Reference["kind"],
  source: Source | undefined,
  path: string,
  { container, variable, volume }: Pick<Reference, "container" | "variable" | "volume">,
): void {
  if (!source?.name || source.optional) return;
  const keys = [source, ...(source.items ?? [])].flatMap(({ key }) => key ?? []);
  found.push({ kind, name: source.name, keys, path, container, variable, volume });
}
