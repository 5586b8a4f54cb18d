import type { Finding, Result } from "@/lib/diagnosis/diagnosis";
import type { ObjectRef } from "@/lib/snapshot/objects";
import type { AdminClient } from "./admin-client";

export type LabVersion = "1.34" | "1.17";
export type LabParts = "all" | "control" | "api";

/** The one image that the node holds. */
export const IMAGE = "lab.test/busybox:1";
export const NODE = "node1";
/** On the node: `kubectl` and `coredns`, for pods to mount. The path is the same on every machine, since it ends up in the recording. */
export const NODE_PROGRAMS = "/run/programs";

/** A running cluster, with an admin's rights. */
export interface Lab extends AdminClient {
  version: LabVersion;
  /** The admin's kubeconfig file. */
  kubeconfig: string;
  server: string;
  /** On the node: the API server's own log. */
  apiServerLog: string;
  /** A real registry that the node can reach. It serves `<host>/private/app:1` to this login alone. */
  registry: { host: string; username: string; password: string };
  /** Gives standard output, and throws when kubectl fails. To poll, `get` and `list` cost far less. */
  kubectl(...args: string[]): Promise<string>;
  /** `kubectl apply` of these objects. */
  apply(...objects: object[]): Promise<void>;
  /** Bash on the host, with kubectl set up. */
  shell(script: string): Promise<string>;
  /**
   * Bash on the node, laid out as kubeadm leaves one: the kubelet reads `/var/lib/kubelet/config.yaml`.
   * `sudo`, `systemctl restart kubelet` and `journalctl -u kubelet` are stand-ins that do the same here.
   */
  onNode(script: string): Promise<string>;
  /** Starts a program on the node, as a unit that `systemctl` and `journalctl` know. It ends with the lab. */
  startUnit(name: string, command: string): Promise<void>;
  /** Polls until the probe gives something truthy. A probe that throws is tried again. */
  waitFor<T>(what: string, probe: () => Promise<T | undefined | false>, seconds?: number): Promise<T>;
}

/** Casebook, pointed at the lab under the generated RBAC manifest with every opt-in grant. */
export interface Trial {
  /** Runs the scenario's own case once. */
  check(options?: { paste?: string }): Promise<Result>;
  /** Checks until there is such a finding on the object of this name. */
  findingOn(name: string, wanted?: Wanted): Promise<Finding>;
  /** Runs one of a finding's commands, as shown and where the article says, giving the values that it left open. */
  run(finding: Pick<Finding, "commands">, id: string, open?: Record<string, string>): Promise<string>;
  /** Later checks are judged by a clock this far ahead, in place of waiting. */
  advanceClock(milliseconds: number): void;
}

interface Wanted {
  /** What its summary must match, in English. */
  says?: RegExp;
  /** Its summary's key in the case's messages. */
  message?: string;
  /** Pasted into each check. */
  paste?: string;
}

/** A finding that a scenario expects. */
export interface Planted {
  case: string;
  object: ObjectRef;
}

interface Steps {
  on?: undefined;
  versions: LabVersion[];
  /**
   * Scenarios with one name here share a cluster, side by side. Without one it joins the main cluster, which is
   * also the recording's. Name another only where it would spoil the other faults, or they its.
   */
  lab?: string;
  /** Only its fix needs a cluster apart, so the newest main cluster has its fault too. */
  alsoBreaksMain?: true;
  /** What it needs of a cluster, by default `all`. `control` has no node, and `api` no controllers either. */
  parts?: LabParts;
  /** Its break or its fix upsets the others in its cluster, so it is broken before them and mended after. */
  disturbs?: true;
  /** It takes a minute or more, mostly waiting, so it does not queue behind the others. */
  slow?: true;
  /** The namespaces that are its own, by default the victim's. Its checks leave out what belongs to other scenarios. */
  namespaces?: string[];
  /** How far the clock is ahead from the break on, for a fault that counts only after a wait. */
  lead?: number;
  /** The object that must be `affected` once the cluster is broken. */
  victim: ObjectRef;
  /** For a case that never says more. */
  status?: "at-risk";
  /** The findings that must explain the victim's, the nearest first. With none, the victim's must be a root cause. */
  causedBy?: Planted[];
  /** Findings that must hang under the victim's, however far down. */
  takesDown?: Planted[];
  /** Further faults that it plants, such as variants. Each must be an `affected` root, and there must be no other. */
  alsoPlants?: Planted[];
  /** Adds healthy things that resemble the fault, in a namespace of their own, and waits until they do resemble it. */
  lookAlikes?(lab: Lab): Promise<void>;
  /** Asserts what else the finding must hold. */
  inspect?(finding: Finding, lab: Lab, trial: Trial): void | Promise<void>;
  /** Runs the article's fix, and waits until the cluster has really recovered. The check must then be `clear`. */
  mend(finding: Finding, lab: Lab, trial: Trial): Promise<void>;
}

/**
 * Breaks the lab and mends it. The article's proof level follows from how it is broken: by `reproduce`,
 * where real components produce the fault, or by `model`, which writes objects shaped from upstream source.
 */
export type Scenario = Steps & ({ reproduce(lab: Lab): Promise<void> } | { model(lab: Lab): Promise<void> });

export function defineScenario(scenario: Scenario): Scenario {
  return scenario;
}
