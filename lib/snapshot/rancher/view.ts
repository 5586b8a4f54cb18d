import { Collection } from "../collection";
import type { GapListener } from "../gap";
import { kinds } from "../kinds";
import { need, type ObjectsNeeds, type RancherNeed } from "../needs";
import type { KubeObject } from "../objects";
import type { Snapshot } from "../snapshot";
import type { PastedNodes } from "./links";
import { asSnapshot, checkedLists, linkedLists, type Lists } from "./lists";
import { signs, ties } from "./need";
import { LOCAL_ID, RANCHER_NAMESPACE, type RancherRole, rancherRoleOf } from "./role";
import { agentVersionOf, type RancherVersion, serverVersionOf } from "./version";

export interface DownstreamCluster<Downstream extends ObjectsNeeds> {
  /** Its name in Casebook. Files and pastes may have none. */
  name?: string;
  /** `checked` is the checked cluster itself; `proxy` is through Rancher, which takes a connected agent. */
  via: "checked" | "direct" | "proxy";
  lists: Lists<Downstream>;
}

export interface LocalCluster<Local extends ObjectsNeeds, Downstream extends ObjectsNeeds> {
  /** Its name in Casebook. Files and pastes may have none. */
  name?: string;
  /** Set on a linked one: the checked cluster's id, to which its lists are limited. */
  clusterId?: string;
  version?: RancherVersion;
  lists: Lists<Local>;
  /** One of the clusters that it manages, or nothing when that one is not linked. */
  downstream: (clusterId: string) => DownstreamCluster<Downstream> | undefined;
}

/** A check's view of both sides of a Rancher link, whichever side is being checked. */
export class Rancher<
  Local extends ObjectsNeeds = ObjectsNeeds,
  Downstream extends ObjectsNeeds = ObjectsNeeds,
> {
  readonly #snapshot: Snapshot;
  readonly #need: RancherNeed<Local, Downstream>;
  readonly #onGap: GapListener;
  readonly #role: RancherRole;

  constructor(snapshot: Snapshot, need: RancherNeed<Local, Downstream>, onGap: GapListener) {
    this.#snapshot = snapshot;
    this.#need = need;
    this.#onGap = onGap;
    this.#role = rancherRoleOf(snapshot);
  }

  /** When it is `unknown`, asking reports what was not read, so the result cannot be `clear`. */
  role(): RancherRole {
    if (this.#role.type === "unknown") this.#reportUnreadSigns();
    if (this.#role.type === "none") this.#reportFaultsInRecords();
    return this.#role;
  }

  /** The local clusters that bear on this run: the checked one, the linked one, or both for a hosted Rancher. */
  locals(): LocalCluster<Local, Downstream>[] {
    const { type } = this.role();
    return [
      type === "local" || type === "both" ? this.#checkedLocal() : [],
      this.#linkedLocal() ?? [],
    ].flat();
  }

  /** Whether a Rancher manages the checked cluster, and its local cluster is not linked. */
  get lacksLocal(): boolean {
    return this.#isManaged() && !this.#snapshot.rancher?.local;
  }

  /** The checked cluster's own downstream lists, whatever its role. */
  get checked(): DownstreamCluster<Downstream> {
    const lists = checkedLists(this.#snapshot, this.#need.downstream, this.#onGap);
    return { name: this.#snapshot.source.name, via: "checked", lists };
  }

  /** Files are judged as of the newest time in them, so how long ago that moment or a later one was is not known. */
  isUndated(timestamp: string | undefined): boolean {
    const { source, takenAt } = this.#snapshot;
    return source.clockInferred === true && Date.parse(timestamp ?? "") >= Date.parse(takenAt);
  }

  get pastedNodes(): PastedNodes | undefined {
    return this.#snapshot.rancher?.pastedNodes;
  }

  /** Of the Rancher that manages the checked cluster, or else of the one that runs on it. It reports no gap. */
  get version(): RancherVersion | undefined {
    if (this.#isManaged()) return this.#linkedLocal()?.version ?? agentVersionOf(this.#snapshot);
    return this.#role.type === "local" ? serverVersionOf(this.#snapshot) : undefined;
  }

  #isManaged(): boolean {
    return this.#role.type === "downstream" || this.#role.type === "both";
  }

  #checkedLocal(): LocalCluster<Local, Downstream> {
    const { source, rancher, takenAt } = this.#snapshot;
    return {
      name: source.name,
      version: serverVersionOf(this.#snapshot),
      lists: checkedLists(this.#snapshot, this.#need.local, this.#onGap),
      downstream: (clusterId) => {
        if (clusterId === LOCAL_ID) return this.checked;
        const links = rancher?.downstream.filter((each) => each.clusterId === clusterId) ?? [];
        const reachable = links.filter((each) => !each.source.problem);
        const link = reachable.find(({ via }) => via === "direct") ?? reachable[0] ?? links[0];
        if (!link) return undefined;
        const lists = linkedLists(asSnapshot(link, takenAt), this.#need.downstream, this.#onGap);
        return { name: link.source.name, via: link.via, lists };
      },
    };
  }

  #linkedLocal(): LocalCluster<Local, Downstream> | undefined {
    const link = this.#snapshot.rancher?.local;
    if (!link) return undefined;
    const local = asSnapshot(link, this.#snapshot.takenAt);
    return {
      name: link.source.name,
      clusterId: link.clusterId,
      version: serverVersionOf(local),
      lists: linkedLists(local, this.#need.local, this.#onGap, link.clusterId),
      downstream: (clusterId) => (clusterId === link.clusterId ? this.checked : undefined),
    };
  }

  /** Rancher in a single container shows only in its records, so a fault in those rules nothing out. */
  #reportFaultsInRecords(): void {
    for (const kind of [signs.records.kind, kinds.RancherCluster, ties.provisioned.kind])
      new Collection(this.#snapshot, need<KubeObject>(kind, { optional: true }), this.#onGap).all();
  }

  /** One gap, for the first list that would have told. */
  #reportUnreadSigns(): void {
    const asks = [
      [signs.namespaces, undefined],
      [signs.deployments, RANCHER_NAMESPACE],
      [signs.records, LOCAL_ID],
    ] as const;
    for (const [sign, namespace] of asks) {
      const list = new Collection<KubeObject>(this.#snapshot, { ...sign, optional: false }, this.#onGap);
      list.in(namespace);
      if (!list.covers(namespace)) return;
    }
  }
}
