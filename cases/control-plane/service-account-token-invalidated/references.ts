import { containerFields, containersOf, type Pod, type Volume } from "@/lib/snapshot";

/** Where every Kubernetes client library looks for its token. */
const TOKEN_FOLDER = /^(?:\/var)?\/run\/secrets\/kubernetes\.io\/serviceaccount\/?$/;

export const referenceFields = [
  "spec.volumes.name",
  "spec.volumes.secret",
  "spec.volumes.projected.sources.secret",
  ...containerFields(
    "volumeMounts.name",
    "volumeMounts.mountPath",
    "volumeMounts.subPath",
    "env.valueFrom.secretKeyRef",
    "envFrom.secretRef",
  ),
];

/** One place where a pod takes a token from a Secret, if that Secret holds one. */
export interface Reference {
  secret: string;
  field: string;
  optional?: boolean;
  /** Set when the whole Secret is a volume, file for file, so that a projected token can take its place. */
  volume?: string;
  /** It is mounted as the pod's own credentials, so it is known to be a token even once it is gone. */
  asCredentials?: boolean;
}

/** References that take only other keys, such as `ca.crt`, are left out. */
export function referencesOf(pod: Pod): Reference[] {
  const { volumes = [], containers = [] } = pod.spec ?? {};
  return [
    ...volumes.flatMap((volume, index) => inVolume(pod, volume, `spec.volumes[${index}]`)),
    ...containers.flatMap(({ env = [], envFrom = [] }, index) => {
      const container = `spec.containers[${index}]`;
      return [
        ...env.flatMap(({ valueFrom }, at) =>
          valueFrom?.secretKeyRef?.key === "token"
            ? to(valueFrom.secretKeyRef, `${container}.env[${at}].valueFrom.secretKeyRef.name`)
            : [],
        ),
        ...envFrom.flatMap(({ secretRef }, at) =>
          to(secretRef, `${container}.envFrom[${at}].secretRef.name`),
        ),
      ];
    }),
  ];
}

function inVolume(pod: Pod, { name, secret, projected }: Volume, path: string): Reference[] {
  if (!secret && !projected?.sources?.some((source) => source.secret)) return [];
  const mounts = containersOf(pod)
    .flatMap(({ spec }) => spec.volumeMounts ?? [])
    .filter((mount) => mount.name === name);
  if (mounts.length === 0) return [];
  if (!secret) {
    return (projected?.sources ?? []).flatMap((source, at) =>
      takesToken(source.secret?.items)
        ? to(source.secret, `${path}.projected.sources[${at}].secret.name`)
        : [],
    );
  }
  if (!secret.secretName || !takesToken(secret.items)) return [];
  return [
    {
      secret: secret.secretName,
      field: `${path}.secret.secretName`,
      optional: secret.optional,
      volume: secret.items || mounts.some(({ subPath }) => subPath) ? undefined : name,
      asCredentials: mounts.some(({ mountPath }) => TOKEN_FOLDER.test(mountPath)),
    },
  ];
}

function takesToken(items: { key: string }[] | undefined): boolean {
  return !items || items.some(({ key }) => key === "token");
}

function to(source: { name?: string; optional?: boolean } | undefined, field: string): Reference[] {
  return source?.name ? [{ secret: source.name, field, optional: source.optional }] : [];
}
