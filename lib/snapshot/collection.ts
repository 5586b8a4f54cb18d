import { type Gap, type GapListener, listenerFor } from "./gap";
import { resourceName } from "./kinds";
import { fieldSelectorOf, type ObjectsNeed } from "./needs";
import { indexObjects, type ObjectIndex, sharedIndex } from "./object-index";
import type { KubeObject } from "./objects";
import { isComplete, type Read, type Snapshot } from "./snapshot";

export type Lookup<T> = { state: "present"; object: T } | { state: "absent" | "unknown"; object?: undefined };

/** A check's view of one need. It reports each gap that it is asked about, so "not read" never passes for "none". */
export class Collection<T extends KubeObject = KubeObject> {
  readonly #need: ObjectsNeed<T>;
  readonly #onGap: GapListener;
  readonly #allReads: readonly Read[];
  readonly #reads: Read[];
  /** The namespaces that the run is limited to, where that bears on this kind. */
  readonly #scope: readonly string[] | undefined;
  readonly #gaps = new Map<string | undefined, Gap | undefined>();
  #found: ObjectIndex<T> | undefined;

  constructor(snapshot: Snapshot, need: ObjectsNeed<T>, onGap: GapListener) {
    const resource = resourceName(need.kind);
    const selector = fieldSelectorOf(need);
    this.#need = need;
    this.#onGap = listenerFor(need, snapshot.source, onGap);
    this.#scope = need.kind.namespaced ? snapshot.namespaces : undefined;
    this.#allReads = snapshot.reads;
    this.#reads = snapshot.reads.filter(
      (read) =>
        read.resource === resource &&
        (read.fieldSelector ? read.fieldSelector === selector : canBeFiltered(read, need)),
    );
  }

  /** Every object in the run's scope, by namespace and name. */
  all(): T[] {
    for (const namespace of this.#wanted()) this.#ask(namespace);
    return this.#index().all.slice();
  }

  in(namespace: string | undefined): T[] {
    const place = this.#placeOf(namespace);
    this.#ask(place);
    return [...(this.#index().byNamespace.get(place)?.values() ?? [])];
  }

  /** With a `where`, absent means that no object of this name meets it. */
  find({ namespace, name }: { namespace?: string; name: string }): Lookup<T> {
    const place = this.#placeOf(namespace);
    const object = this.#index().byNamespace.get(place)?.get(name);
    if (object) return { state: "present", object };
    const gap =
      this.#gapIn(place) ?? (this.isPasted(place) ? this.#describe(place, this.#direct(place)) : undefined);
    if (gap) this.#onGap(gap);
    return { state: gap ? "unknown" : "absent" };
  }

  /** Whether the run's scope, or one namespace, was read in full. Asking reports no gap, but for a fault in an optional need. */
  covers(namespace?: string): boolean {
    const places = namespace === undefined ? this.#wanted() : [namespace];
    // A check that does without a list may miss what it held, and has no other moment to say so.
    if (this.#need.optional) for (const place of places) this.#ask(place);
    return places.every((each) => !this.#gapIn(each));
  }

  /** Whether a person's listing stands in for a real list here: it has names and rough ages, and little else. */
  isPasted(namespace: string | undefined): boolean {
    return !this.#direct(namespace).some(isComplete) && this.#spanning(namespace).some((read) => read.pasted);
  }

  #wanted(): readonly (string | undefined)[] {
    if (this.#need.namespace) return [this.#need.namespace];
    // A scope of no namespaces covers nothing, so it must still ask.
    return this.#scope?.length ? this.#scope : [undefined];
  }

  #placeOf(namespace: string | undefined): string | undefined {
    return this.#need.kind.namespaced ? namespace : undefined;
  }

  #ask(namespace: string | undefined): void {
    const gap = this.#gapIn(namespace);
    if (gap) this.#onGap(gap);
  }

  #inScope(namespace: string | undefined): boolean {
    return this.#isNeeded(namespace) && this.#inRun(namespace);
  }

  #isNeeded(namespace: string | undefined): boolean {
    return !this.#need.namespace || namespace === this.#need.namespace;
  }

  #inRun(namespace: string | undefined): boolean {
    return !this.#scope || (namespace !== undefined && this.#scope.includes(namespace));
  }

  /** The run's namespaces limit what is read from the cluster, not what a person pastes. */
  #spanning(namespace: string | undefined): Read[] {
    const reads = this.#inRun(namespace) ? this.#reads : this.#reads.filter((read) => read.pasted);
    return reads.filter((read) => read.namespace === undefined || read.namespace === namespace);
  }

  #direct(namespace: string | undefined): Read[] {
    return this.#spanning(namespace).filter((read) => !read.pasted);
  }

  #gapIn(namespace: string | undefined): Gap | undefined {
    if (!this.#gaps.has(namespace)) {
      const reads = this.#spanning(namespace);
      const covered = this.#isNeeded(namespace) && reads.some(isComplete);
      this.#gaps.set(namespace, covered ? undefined : this.#describe(namespace, reads));
    }
    return this.#gaps.get(namespace);
  }

  #describe(namespace: string | undefined, reads: Read[]): Gap {
    const base = { resource: resourceName(this.#need.kind), grant: this.#need.grant };
    if (!this.#inScope(namespace)) return { ...base, namespace, state: "out-of-scope" };
    // Why the cluster could not be read says more than that a paste was torn.
    const telling = reads.some((each) => !each.pasted) ? reads.filter((each) => !each.pasted) : reads;
    const read = telling.findLast((each) => each.namespace === namespace) ?? telling.at(-1);
    if (!read || read.state === "read" || read.state === "not-served") {
      // With none of the kind captured, one gap speaks for every namespace.
      const named = this.#reads.length > 0 ? namespace : this.#need.namespace;
      return { ...base, namespace: named, state: "not-captured" };
    }
    return {
      ...base,
      namespace: this.#need.namespace ?? read.namespace,
      state: read.state,
      problem: read.problem,
    };
  }

  #index(): ObjectIndex<T> {
    if (this.#found) return this.#found;
    const { kind, namespace: only, where = {} } = this.#need;
    const key = JSON.stringify([resourceName(kind), only, where, this.#scope]);
    return (this.#found = sharedIndex(this.#allReads, key, () => {
      const conditions = Object.entries(where);
      return indexObjects<T>(this.#reads, (object, { pasted }) => {
        const { namespace } = object.metadata;
        const isHere = pasted
          ? this.#isNeeded(namespace) && this.isPasted(namespace)
          : this.#inScope(namespace);
        return isHere && conditions.every(([field, value]) => Reflect.get(object, field) === value);
      });
    }));
  }
}

/** A list of metadata alone lacks the fields that a `where` tests, and would seem to hold no match. */
function canBeFiltered({ objects, pasted }: Read, { where = {} }: ObjectsNeed): boolean {
  if (pasted || objects.length === 0) return true;
  return Object.keys(where).every((field) => objects.some((object) => field in object));
}
