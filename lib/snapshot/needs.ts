import type { Grant } from "./grants";
import { type Kind, kinds } from "./kinds";
import type { KubeObject, Pod } from "./objects";

/** Objects that a check reads. The reader, the trimming, the RBAC manifest and `unknown` all follow from it. */
export interface ObjectsNeed<T extends KubeObject = KubeObject> {
  type: "objects";
  kind: Kind<T>;
  /**
   * Dotted paths to keep; they pass through arrays, as in `spec.containers.volumeMounts`. Name, namespace,
   * uid, labels, owners and the times of creation and deletion are always kept. With no path outside
   * `metadata`, only metadata is fetched.
   */
  fields: readonly string[];
  /** The annotations to keep. Others are dropped, since they often copy values. */
  annotations: readonly string[];
  namespace?: string;
  /** Top-level fields and the values that they must have. */
  where?: Readonly<Record<string, string>>;
  /** Asking a required need for what was not read makes the result `unknown`. An optional one does so only after a fault. */
  optional: boolean;
  grant?: Grant;
}

export interface LogRequest {
  container: string;
  previous?: boolean;
}

/** A follow-up: the recent log lines of some containers, chosen once the pods are read. */
export interface LogsNeed {
  type: "logs";
  /** It names the tails in a snapshot. Needs with one id share them, and differ only in `optional`. */
  id: string;
  pods: ObjectsNeed<Pod>;
  select: (pod: Pod) => LogRequest[];
  /** Replicas tell one story, so only this many pods of one controller are read. By default, all are. */
  podsPerOwner?: number;
  sinceSeconds?: number;
  /** Only the last lines matter, so a longer log is not cut short. */
  lastLines?: number;
  /** Lines that fail this test are dropped as they arrive. */
  keep: (line: string) => boolean;
  optional: boolean;
}

export type ObjectsNeeds = Record<string, ObjectsNeed>;

/** Lists on either side of a Rancher link. Each is read wherever that side is: in the checked cluster, or in a linked one. */
export interface RancherNeed<
  Local extends ObjectsNeeds = ObjectsNeeds,
  Downstream extends ObjectsNeeds = ObjectsNeeds,
> {
  type: "rancher";
  local: Local;
  downstream: Downstream;
  /** The lists that tell which side a cluster is on. */
  signs: ObjectsNeeds;
}

/** What Azure, or its exported files, say of an AKS cluster. */
export interface AzureNeed {
  type: "azure";
  /** The lists that tell whether a cluster is an AKS one. */
  signs: ObjectsNeeds;
}

/** Whether the API server was reached, and the dates of the certificates on the way. It takes no permission. */
export interface ConnectionNeed {
  type: "connection";
}

/** A few series of the API server's own `/metrics`. */
export interface MetricsNeed {
  type: "metrics";
  /** By name, each with the labels to keep. */
  series: Readonly<Record<string, readonly string[]>>;
  optional: boolean;
}

/** A follow-up: the conditions of every custom kind that the credentials happen to allow. No manifest grants those. */
export interface CustomResourcesNeed {
  type: "custom-resources";
  definitions: ObjectsNeed;
  /** The kinds to leave unread, as kubectl names them. */
  except: RegExp;
}

/** The names of the fields on the way to one. It passes through arrays, and with no name it is the whole object. */
export type FieldPath = readonly string[];

/** Objects that a team's own check reads. They are listed and kept apart, so it cannot change what other checks see. */
export interface TeamNeed {
  type: "team";
  /** It is found by its group and kind. For a custom one, the plural and the scope are only what the team assumed. */
  kind: Kind;
  namespace?: string;
  paths: readonly FieldPath[];
}

export type Need =
  | TeamNeed
  | ObjectsNeed
  | LogsNeed
  | RancherNeed
  | AzureNeed
  | ConnectionNeed
  | MetricsNeed
  | CustomResourcesNeed;

export const connectionNeed: ConnectionNeed = { type: "connection" };

export function needMetrics(series: MetricsNeed["series"], { optional = false } = {}): MetricsNeed {
  return { type: "metrics", series, optional };
}

export function needCustomResources({ except }: Pick<CustomResourcesNeed, "except">): CustomResourcesNeed {
  return { type: "custom-resources", definitions: need(kinds.CustomResourceDefinition), except };
}

export function need<T extends KubeObject>(
  kind: Kind<T>,
  options: Partial<Omit<ObjectsNeed, "type" | "kind">> = {},
): ObjectsNeed<T> {
  return {
    type: "objects",
    kind,
    fields: [],
    annotations: [],
    optional: false,
    grant: kind.grant,
    ...options,
  };
}

export function needLogs(options: Omit<LogsNeed, "type" | "optional"> & { optional?: boolean }): LogsNeed {
  return { type: "logs", optional: false, ...options };
}

/** The lists that some needs ask of the checked cluster, but for a team's. */
export function objectsNeeds(needs: readonly Need[]): ObjectsNeed[] {
  return needs.flatMap((each) => {
    switch (each.type) {
      case "objects":
        return [each];
      case "logs":
        return [each.pods];
      case "rancher":
        return [each.signs, each.local, each.downstream].flatMap((group) => Object.values(group));
      case "azure":
        return Object.values(each.signs);
      case "custom-resources":
        return [each.definitions];
      case "team":
      case "connection":
      case "metrics":
        return [];
    }
  });
}

/** The follow-ups to read, each once. */
export function logsNeeds(needs: readonly Need[]): LogsNeed[] {
  return [...new Map(needs.filter((each) => each.type === "logs").map((each) => [each.id, each])).values()];
}

export function isAzureAlone(needs: readonly Need[]): boolean {
  return needs.every(({ type }) => type === "azure");
}

export function isMetadataOnly({ fields, where }: ObjectsNeed): boolean {
  return !where && fields.every((path) => path.startsWith("metadata."));
}

export function fieldSelectorOf({ where }: ObjectsNeed): string | undefined {
  if (!where) return undefined;
  return Object.entries(where)
    .map(([field, value]) => `${field}=${value}`)
    .sort()
    .join(",");
}
