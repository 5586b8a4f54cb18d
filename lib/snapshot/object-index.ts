import type { KubeObject } from "./objects";
import type { Read } from "./snapshot";

/** The objects of one kind, by namespace and name, so that a verdict never depends on the order of reading. */
export interface ObjectIndex<T> {
  all: readonly T[];
  byNamespace: ReadonlyMap<string | undefined, ReadonlyMap<string, T>>;
}

const shared = new WeakMap<readonly Read[], Map<string, ObjectIndex<KubeObject>>>();

/** Some forty checks look at the pods, and one index serves them all. `key` names all else that it depends on. */
export function sharedIndex<T extends KubeObject>(
  reads: readonly Read[],
  key: string,
  build: () => ObjectIndex<T>,
): ObjectIndex<T> {
  const indexes = shared.get(reads) ?? new Map<string, ObjectIndex<KubeObject>>();
  const index = indexes.get(key) ?? build();
  shared.set(reads, indexes.set(key, index));
  return index as ObjectIndex<T>;
}

export function indexObjects<T extends KubeObject>(
  reads: readonly Read[],
  belongs: (object: T, read: Read) => boolean,
): ObjectIndex<T> {
  const found = new Map<string | undefined, Map<string, T>>();
  for (const read of reads.toSorted((a, b) => Number(a.pasted ?? false) - Number(b.pasted ?? false))) {
    for (const object of read.objects as T[]) {
      if (!belongs(object, read)) continue;
      const { namespace, name } = object.metadata;
      const byName = found.get(namespace) ?? new Map<string, T>();
      if (byName.size === 0) found.set(namespace, byName);
      const known = byName.get(name);
      // Lists overlap, and one of metadata alone must not replace the whole object.
      if (!known || (!read.pasted && Object.keys(object).length >= Object.keys(known).length)) {
        byName.set(name, object);
      }
    }
  }
  const byNamespace = new Map(
    inKeyOrder(found).map(([namespace, byName]) => [namespace, new Map(inKeyOrder(byName))]),
  );
  return { byNamespace, all: [...byNamespace.values()].flatMap((byName) => [...byName.values()]) };
}

function inKeyOrder<K extends string | undefined, V>(map: Map<K, V>): [K, V][] {
  return [...map].sort((a, b) => ((a[0] ?? "") < (b[0] ?? "") ? -1 : 1));
}
