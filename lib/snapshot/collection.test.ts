import { describe, expect, test } from "vitest";
import { NOW } from "@/lib/testing/snapshot-of";
import { Collection } from "./collection";
import type { Gap } from "./gap";
import { kinds } from "./kinds";
import { Logs } from "./logs";
import { need, needLogs, type ObjectsNeed } from "./needs";
import type { LogTail, Read, Snapshot } from "./snapshot";

const secret = (namespace: string, name: string, type?: string) => ({
  kind: "Secret",
  metadata: { namespace, name },
  ...(type && { type }),
});
const read = (fields: Partial<Read>): Read => ({
  resource: "secrets",
  state: "read",
  objects: [],
  ...fields,
});
const snapshotWith = (fields: Partial<Snapshot>): Snapshot => ({
  takenAt: NOW,
  source: { type: "cluster" },
  reads: [],
  logs: [],
  pasted: [],
  ...fields,
});

function view(reads: Read[], options: Partial<ObjectsNeed> = {}, namespaces?: string[]) {
  const gaps: string[] = [];
  const secrets = new Collection(
    snapshotWith({ reads, namespaces }),
    need(options.kind ?? kinds.Secret, options),
    ({ state, namespace = "*" }) => gaps.push(`${state} ${namespace}`),
  );
  return { secrets, gaps };
}

const regcred = { namespace: "shop", name: "regcred" };

describe("find", () => {
  test.each<[string, Read[]]>([
    ["the cluster was read", [read({})]],
    ["its namespace was read", [read({ state: "denied" }), read({ namespace: "shop" })]],
    ["the server has no such kind", [read({ state: "not-served" })]],
    ["only a paste lists it", [read({}), read({ pasted: true, objects: [secret("shop", "regcred")] })]],
  ])("is absent when %s", (_, reads) => {
    const { secrets, gaps } = view(reads);
    expect([secrets.find(regcred).state, gaps]).toEqual(["absent", []]);
  });

  test.each<[string, Read[], string]>([
    ["nothing was read", [], "not-captured *"],
    ["it was denied", [read({ state: "denied" })], "denied *"],
    ["the list was cut short", [read({ state: "cut-short" })], "cut-short *"],
    ["the list failed", [read({ state: "failed", namespace: "shop" })], "failed shop"],
    ["another namespace was read", [read({ namespace: "other" })], "not-captured shop"],
    ["the list had a selector", [read({ fieldSelector: "type=Opaque" })], "not-captured *"],
    ["a person pasted the list", [read({ namespace: "shop", pasted: true })], "not-captured shop"],
    [
      "it was denied and a torn list was pasted",
      [read({ state: "denied" }), read({ namespace: "shop", state: "cut-short", pasted: true })],
      "denied *",
    ],
  ])("is unknown when %s", (_, reads, gap) => {
    const { secrets, gaps } = view(reads);
    expect([secrets.find(regcred).state, gaps]).toEqual(["unknown", [gap]]);
  });

  test("is unknown outside the run's namespaces, and outside the need's", () => {
    for (const { secrets, gaps } of [
      view([read({})], {}, ["other"]),
      view([read({})], { namespace: "other" }),
    ]) {
      expect([secrets.find(regcred).state, gaps]).toEqual(["unknown", ["out-of-scope shop"]]);
    }
  });

  test("is present in a list that was cut short", () => {
    const { secrets, gaps } = view([read({ state: "cut-short", objects: [secret("shop", "regcred")] })]);
    expect([secrets.find(regcred).state, gaps]).toEqual(["present", []]);
  });

  test("is unknown for an optional need too, which reports nothing", () => {
    const { secrets, gaps } = view([], { optional: true });
    expect([secrets.find(regcred).state, gaps]).toEqual(["unknown", []]);
  });

  test.each([
    ["denied", 0],
    ["failed", 1],
    ["cut-short", 1],
  ] as const)("in an optional list that is %s reports %i gaps", (state, count) => {
    const { secrets, gaps } = view([read({ state })], { optional: true });
    secrets.find(regcred);
    expect(gaps).toHaveLength(count);
  });
});

describe("lists", () => {
  const objects = [secret("shop", "b", "Opaque"), secret("other", "c", "tls"), secret("shop", "a", "tls")];
  const namesOf = (listed: typeof objects) => listed.map(({ metadata }) => metadata.name);

  test("come in order of namespace and name", () => {
    expect(namesOf(view([read({ objects })]).secrets.all())).toEqual(["c", "a", "b"]);
  });

  test("of some namespaces do not stand for the cluster", () => {
    const { secrets, gaps } = view([read({ namespace: "shop" })]);
    expect([secrets.covers(), secrets.covers("shop"), gaps]).toEqual([false, true, []]);
    secrets.all();
    expect(gaps).toEqual(["not-captured *"]);
  });

  test("hold only the run's namespaces, and report each one that was not read", () => {
    const { secrets, gaps } = view([read({ namespace: "shop", objects })], {}, ["shop", "third"]);
    expect([namesOf(secrets.all()), gaps]).toEqual([["a", "b"], ["not-captured third"]]);
  });

  test("that were pasted count outside the run's namespaces", () => {
    const listed = secret("shop", "a");
    const pasted = read({ namespace: "shop", pasted: true, objects: [listed] });
    for (const direct of [read({ namespace: "other" }), read({ objects })]) {
      const { secrets, gaps } = view([direct, pasted], {}, ["other"]);
      expect([secrets.in("shop"), secrets.isPasted("shop"), gaps]).toEqual([[listed], true, []]);
      expect([secrets.find(regcred).state, gaps]).toEqual(["unknown", ["out-of-scope shop"]]);
    }
  });

  test("that were pasted add nothing to a namespace that was read", () => {
    const reads = [read({ namespace: "shop" }), read({ pasted: true, objects })];
    expect(view(reads, {}, ["shop"]).secrets.in("shop")).toEqual([]);
  });

  test("cover nothing when the run has no namespaces", () => {
    const { secrets, gaps } = view([read({})], {}, []);
    expect([secrets.all(), gaps]).toEqual([[], ["out-of-scope *"]]);
  });

  test("of a cluster-wide kind ignore namespaces", () => {
    const node = { kind: "Node", metadata: { name: "a" } };
    const { secrets } = view([read({ resource: "nodes", objects: [node] })], { kind: kinds.Node }, ["shop"]);
    expect([secrets.all(), secrets.in("shop")]).toEqual([[node], [node]]);
  });

  test("are filtered by `where`, whether or not the server did it", () => {
    for (const fieldSelector of [undefined, "type=tls"]) {
      const { secrets, gaps } = view([read({ objects, fieldSelector })], { where: { type: "tls" } });
      expect([namesOf(secrets.all()), gaps]).toEqual([["c", "a"], []]);
    }
  });

  test("of metadata alone cannot answer a `where`", () => {
    const { secrets, gaps } = view([read({ objects: [secret("shop", "a")] })], { where: { type: "tls" } });
    expect([secrets.all(), gaps]).toEqual([[], ["not-captured *"]]);
  });

  test("that overlap give the fuller object, and never a pasted one for a real one", () => {
    const whole = secret("shop", "a", "tls");
    const reads = [
      read({ state: "cut-short", namespace: "shop", objects: [whole] }),
      read({ state: "cut-short", objects: [secret("shop", "a")] }),
      read({ namespace: "shop", pasted: true, objects: [secret("shop", "a", "pasted")] }),
    ];
    for (const order of [reads, reads.toReversed()]) expect(view(order).secrets.in("shop")).toEqual([whole]);
  });
});

describe("logs", () => {
  const pod = { kind: "Pod", namespace: "shop", name: "api" };
  const pods = read({ resource: "pods", objects: [{ kind: "Pod", metadata: pod }] });
  const tail: LogTail = { need: "own", pod, container: "app", state: "read", lines: [] };
  const logsOf = (reads: Read[], logs: LogTail[], optional = false) => {
    const gaps: Gap[] = [];
    const wanted = needLogs({
      id: "own",
      pods: need(kinds.Pod, { optional: true }),
      select: () => [{ container: "app" }],
      sinceSeconds: 60,
      keep: () => true,
      optional,
    });
    const tails = new Logs(snapshotWith({ reads, logs }), wanted, (gap) => gaps.push(gap)).all();
    return [tails.length, gaps.map(({ resource, state }) => `${resource} ${state}`)];
  };

  test.each<[string, LogTail, unknown]>([
    ["read", tail, [1, []]],
    ["cut short", { ...tail, lines: [{ text: "a line" }], state: "cut-short" }, [1, ["pods/log cut-short"]]],
    ["cut short before any line", { ...tail, state: "cut-short" }, [0, ["pods/log cut-short"]]],
    ["denied", { ...tail, state: "denied" }, [0, ["pods/log denied"]]],
    ["read for another need", { ...tail, need: "other" }, [0, ["pods/log not-captured"]]],
    ["read from the previous container", { ...tail, previous: true }, [0, ["pods/log not-captured"]]],
  ])("that were %s", (_, held, expected) => {
    expect(logsOf([pods], [held])).toEqual(expected);
  });

  test("that are required report the pods that could not be read", () => {
    const denied = [read({ resource: "pods", state: "denied" })];
    expect(logsOf(denied, [])).toEqual([0, ["pods denied"]]);
    expect(logsOf(denied, [], true)).toEqual([0, []]);
  });
});
