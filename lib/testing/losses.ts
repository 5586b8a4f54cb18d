import { expect } from "vitest";
import { compareRuns } from "@/lib/diagnosis/changes";
import type { Case } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { objectsNeeds } from "@/lib/snapshot/needs";
import { resourceName } from "@/lib/snapshot/kinds";
import type { LinkedCluster } from "@/lib/snapshot/rancher/links";
import type { Read, Snapshot } from "@/lib/snapshot/snapshot";
import { messageOf } from "./samples";

const MOST_NAMESPACES = 4;

type Loss = [name: string, snapshot: Snapshot];

/** The cluster stays as it is and a later run reads less of it, in each way that it can. No finding may count as fixed. */
export function expectNoFalseFix(snapshot: Snapshot, subject: Case, label: string): void {
  const whole = diagnose(snapshot, [subject]);
  const resources = objectsNeeds(Object.values(subject.check.needs)).map(({ kind }) => resourceName(kind));
  const falseFixes = [...lossesOf(snapshot, new Set(resources))].flatMap(([loss, less]) =>
    compareRuns(whole, diagnose(less, [subject])).fixed.map(
      ({ object }) => `${object.kind}/${object.name} with ${loss}`,
    ),
  );
  expect.soft(falseFixes, label).toEqual([]);
}

function* lossesOf(snapshot: Snapshot, resources: ReadonlySet<string>): Generator<Loss> {
  const { reads, logs, metrics, customResources, rancher, azure, handshake } = snapshot;
  const own = reads.filter(({ resource }) => resources.has(resource));
  const held = [...new Set(own.flatMap(({ objects }) => objects.flatMap((o) => o.metadata.namespace ?? [])))];
  for (const [name, less] of lesserLists(own)) yield [name, { ...snapshot, reads: less }];
  for (const namespace of snapshot.namespaces ? [] : held.slice(0, MOST_NAMESPACES)) {
    yield [`${namespace} alone`, { ...snapshot, namespaces: [namespace] }];
    const namespaces = [...held.filter((each) => each !== namespace), "unrelated"];
    yield [`${namespace} left out`, { ...snapshot, namespaces }];
    if (held.length === 1 || held.length > MOST_NAMESPACES) continue;
    for (const [index, read] of own.entries()) {
      if (!read.objects.some(({ metadata }) => metadata.namespace === namespace) || read.pasted) continue;
      const less = own.toSpliced(index, 1, ...deniedIn(namespace, read, held));
      yield [`${read.resource} denied in ${namespace}`, { ...snapshot, namespaces: held, reads: less }];
    }
  }
  for (const state of ["denied", "cut-short"] as const) {
    if (logs.length > 0)
      yield [`logs ${state}`, { ...snapshot, logs: logs.map((tail) => ({ ...tail, state, lines: [] })) }];
    if (metrics?.samples.length)
      yield [`metrics ${state}`, { ...snapshot, metrics: { ...metrics, state, samples: [] } }];
    if (customResources?.length) {
      const less = customResources.map((read) => ({ ...read, state, objects: [] }));
      yield [`custom resources ${state}`, { ...snapshot, customResources: less }];
    }
  }
  if (handshake) yield ["no handshake", { ...snapshot, handshake: undefined }];
  if (azure) yield ["no Azure", { ...snapshot, azure: undefined }];
  if (!rancher) return;
  for (const [name, local] of rancher.local ? lesserLinks(rancher.local) : [])
    yield [`the local cluster's ${name}`, { ...snapshot, rancher: { ...rancher, local } }];
  for (const [index, link] of rancher.downstream.entries()) {
    for (const [name, less] of lesserLinks(link)) {
      const downstream = rancher.downstream.with(index, less);
      yield [`${link.clusterId}'s ${name}`, { ...snapshot, rancher: { ...rancher, downstream } }];
    }
  }
}

function deniedIn(denied: string, read: Read, namespaces: readonly string[]): Read[] {
  return namespaces.map((namespace) =>
    namespace === denied
      ? { ...read, namespace, state: "denied", objects: [] }
      : {
          ...read,
          namespace,
          objects: read.objects.filter(({ metadata }) => metadata.namespace === namespace),
        },
  );
}

function* lesserLinks<Link extends LinkedCluster>(link: Link): Generator<[string, Link]> {
  yield ["server down", { ...link, source: { ...link.source, problem: messageOf("Down.") }, reads: [] }];
  for (const [name, reads] of lesserLists(link.reads)) yield [name, { ...link, reads }];
}

function* lesserLists(reads: Read[]): Generator<[string, Read[]]> {
  for (const [index, read] of reads.entries()) {
    const { resource, objects, pasted } = read;
    if (pasted || objects.length === 0) continue;
    yield [`${resource} denied`, reads.with(index, { ...read, state: "denied", objects: [] })];
    if (objects.length === 1) continue;
    const half = objects.slice(0, objects.length / 2);
    yield [`${resource} cut short`, reads.with(index, { ...read, state: "cut-short", objects: half })];
  }
}
