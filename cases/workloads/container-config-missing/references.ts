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
  return [
    ...(pod.spec?.volumes ?? []).flatMap((volume, at) =>
      isMounted(volume) ? inVolume(volume, `spec.volumes[${at}]`) : [],
    ),
    ...containers
      .filter(({ spec }) => spec.envFrom ?? spec.env?.some(({ valueFrom }) => valueFrom))
      .flatMap((container) => inEnvironment(container, specPathOf(pod, container))),
  ];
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

function inEnvironment(container: PodContainer, path: string): Reference[] {
  const { envFrom = [], env = [] } = container.spec;
  return [
    ...envFrom.flatMap(({ configMapRef, secretRef }, at) => [
      ...required("ConfigMap", configMapRef, `${path}.envFrom[${at}].configMapRef.name`),
      ...required("Secret", secretRef, `${path}.envFrom[${at}].secretRef.name`),
    ]),
    ...env.flatMap(({ name: variable, valueFrom }, at) =>
      [
        ...required(
          "ConfigMap",
          valueFrom?.configMapKeyRef,
          `${path}.env[${at}].valueFrom.configMapKeyRef.name`,
        ),
        ...required("Secret", valueFrom?.secretKeyRef, `${path}.env[${at}].valueFrom.secretKeyRef.name`),
      ].map((each) => ({ ...each, variable })),
    ),
  ].map((each) => ({ ...each, container }));
}

function inVolume({ name: volume, configMap, secret, projected }: Volume, path: string): Reference[] {
  return [
    ...required("ConfigMap", configMap, `${path}.configMap.name`),
    ...required("Secret", secret && { ...secret, name: secret.secretName }, `${path}.secret.secretName`),
    ...(projected?.sources ?? []).flatMap((source, at) => [
      ...required("ConfigMap", source.configMap, `${path}.projected.sources[${at}].configMap.name`),
      ...required("Secret", source.secret, `${path}.projected.sources[${at}].secret.name`),
    ]),
  ].map((each) => ({ ...each, volume }));
}

function required(kind: Reference["kind"], source: Source | undefined, path: string): Reference[] {
  if (!source?.name || source.optional) return [];
  const keys = [source, ...(source.items ?? [])].flatMap(({ key }) => key ?? []);
  return [{ kind, name: source.name, keys, path }];
}
