import { describe, expect, test } from "vitest";
import { kinds } from "@/lib/snapshot";
import {
  asJson,
  asYaml,
  clusterInfoFolder,
  clusterInfoStream,
  type Files,
  mustGather,
  supportBundle,
} from "@/lib/testing/dump-layouts";
import { CRASHING, HEALTHY, LIST, NEEDS, SAMPLE } from "@/lib/testing/dump-sample";
import { coverage, givenOf, namesIn, notesOf } from "@/lib/testing/read-files";
import { readDump } from "./read-dump";

const { Pod, Node, DaemonSet, Gateway } = kinds;
const read = (files: Files) => readDump([givenOf(files)], NEEDS);
const PODS = [CRASHING, HEALTHY, "web-6d5f7-x2k9p"];
const ROOT = "support-bundle/cluster-resources";

test.each([
  ["get -o json", { all: asJson(LIST) }, "*", false],
  ["get -o yaml", { all: asYaml(LIST) }, "*", false],
  ["cluster-info dump, as a folder", clusterInfoFolder(SAMPLE), "shop,bank,idle", true],
  ["cluster-info dump, as a stream", { all: clusterInfoStream(SAMPLE) }, "shop,bank", true],
  [
    "cluster-info dump -o yaml",
    { all: clusterInfoStream(SAMPLE, (list) => `---\n${asYaml(list)}`) },
    "shop,bank",
    true,
  ],
  ["a support bundle", supportBundle(SAMPLE), "*", true],
  ["a must-gather", mustGather(SAMPLE), "shop,bank,idle", true],
])("%s", async (_, files, covered, hasLogs) => {
  const snapshot = await read(files);
  expect([namesIn(snapshot, Pod), namesIn(snapshot, Node)]).toEqual([PODS, ["node1", "node2"]]);
  expect([Pod, DaemonSet, Node, Gateway].map((kind) => coverage(snapshot, kind))).toEqual([
    covered,
    covered,
    "*",
    "",
  ]);
  expect(snapshot.source.notes!.filter(({ id }) => !/assumed|clock/.test(id))).toEqual([]);
  expect(snapshot.logs.flatMap(({ lines }) => lines.map(({ text }) => text))).toEqual(
    hasLogs ? ["connecting with [redacted]", "fatal: no cache"] : [],
  );
});

test("a stream that ends inside a log is named, and that log is no tail", async () => {
  const stream = clusterInfoStream(SAMPLE);
  const snapshot = await read({ all: stream.slice(0, stream.indexOf("fatal")) });
  expect(notesOf(snapshot)).toMatch(/all breaks off at line \d+, inside a container’s log/);
  expect([snapshot.logs, coverage(snapshot, Pod)]).toEqual([[], "shop"]);
});

describe("a support bundle", () => {
  const bundle = supportBundle(SAMPLE);

  test("gives its version, and its errors cut their kind short", async () => {
    const snapshot = await read({
      ...bundle,
      "support-bundle/cluster-info/cluster_version.json": asJson({ info: { gitVersion: "v1.31.2" } }),
      [`${ROOT}/pods-errors.json`]: asJson({ vault: "forbidden" }),
      [`${ROOT}/nodes-errors.json`]: "null",
    });
    expect(snapshot.source.serverVersion).toBe("v1.31.2");
    expect([coverage(snapshot, Pod), coverage(snapshot, Node)]).toEqual(["", "*"]);
  });

  test("may have bare arrays, whose kind only the path gives", async () => {
    const snapshot = await read({
      [`${ROOT}/pods/shop.json`]: asJson([{ metadata: { name: "a", namespace: "shop" } }]),
      [`${ROOT}/pods/bank.json`]: "[]",
      [`${ROOT}/daemonsets/idle.json`]: "[]",
      [`${ROOT}/custom-resources/gateways.gateway.networking.k8s.io/shop.json`]: asJson([
        {
          apiVersion: "gateway.networking.k8s.io/v1",
          kind: "Gateway",
          metadata: { name: "g", namespace: "shop" },
        },
      ]),
    });
    expect([Pod, DaemonSet, Gateway].map((kind) => coverage(snapshot, kind))).toEqual([
      "shop,bank",
      "idle",
      "shop",
    ]);
  });

  test("of some namespaces does not speak for the cluster", async () => {
    const objects = SAMPLE.objects.filter(({ metadata }) =>
      [metadata.name, metadata.namespace].includes("shop"),
    );
    expect(coverage(await read(supportBundle({ objects, logs: [] })), Pod)).toBe("shop");
  });
});

describe("a kind that the server lacks", () => {
  const served = (groupVersion: string, name: string) => ({
    kind: "APIResourceList",
    apiVersion: "v1",
    groupVersion,
    resources: [{ name }],
  });
  const definitions = (name: string, metadata = {}) => ({
    kind: "CustomResourceDefinitionList",
    apiVersion: "apiextensions.k8s.io/v1",
    metadata,
    items: name ? [{ metadata: { name } }] : [],
  });
  const GATEWAYS = "gateways.gateway.networking.k8s.io";

  test.each([
    ["no CRDs", asJson(definitions("")), "*"],
    ["other CRDs", asJson(definitions("widgets.example.com")), "*"],
    ["its own CRD", asJson(definitions(GATEWAYS)), ""],
    ["one page of CRDs", asJson(definitions("widgets.example.com", { continue: "x" })), ""],
    [
      "two pages of CRDs",
      asJson(definitions(GATEWAYS, { continue: "x" })) + asJson(definitions("a.example.com")),
      "",
    ],
    ["torn CRDs", asJson(definitions("widgets.example.com")).slice(0, -9), ""],
    ["discovery without it", asJson([served("v1", "pods")]), "*"],
    [
      "discovery with it",
      asJson([served("v1", "pods"), served("gateway.networking.k8s.io/v1", "gateways")]),
      "",
    ],
    ["a part of discovery", asJson([served("batch/v1", "jobs")]), ""],
  ])("beside %s", async (_, text, covered) => {
    const snapshot = await read({
      "nodes.json": clusterInfoFolder(SAMPLE)["nodes.json"],
      [`${ROOT}/resources.json`]: text,
    });
    expect([coverage(snapshot, Gateway), coverage(snapshot, DaemonSet)]).toEqual([covered, ""]);
    expect(notesOf(snapshot).includes(GATEWAYS)).toBe(covered === "*");
  });
});

describe("a must-gather", () => {
  const gathered = mustGather(SAMPLE);

  test("says when it ended", async () => {
    const timestamp = "2030-01-01 10:00:00.1 +0000 UTC m=+0.1\n2030-01-01 18:05:00.2 +0800 CST m=+300\n";
    const { takenAt, source } = await read({ ...gathered, "must-gather/timestamp": timestamp });
    expect([takenAt, source.clockInferred]).toEqual(["2030-01-01T10:05:00.000Z", undefined]);
  });

  test.each(["", "---\napiVersion: v1\nki", "---\napiVersion: v1\nkind: Node\nmetadata:\n"])(
    "has no whole list of Nodes when one of them reads %j",
    async (text) => {
      const file = Object.keys(gathered).find((name) => name.endsWith("node2.yaml"))!;
      expect(coverage(await read({ ...gathered, [file]: text }), Node)).toBe("");
    },
  );
});

describe("YAML", () => {
  const text = asYaml(LIST);
  const beside = (yaml: string) =>
    read({ "a.yaml": yaml, "nodes.json": clusterInfoFolder(SAMPLE)["nodes.json"] });
  const pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: shop}\n";

  test.each(
    Object.entries({
      "UTF-16 and CRLF": Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
      "spaces that do not break": text.replaceAll(": ", ":\u00A0"),
      "a byte-order mark": `\uFEFF${text}`,
      "a prompt and a warning": `$ kubectl get all -o yaml\nWarning: old client\n${text}me@host:~$ `,
      "a code fence": `\`\`\`yaml\n${text.replace(/^/gm, "  ")}\n\`\`\``,
      "no last line break": text.trimEnd(),
    }),
  )("with %s reads as JSON does", async (_, saved) => {
    expect(await read({ all: saved })).toEqual(await read({ all: asJson(LIST) }));
  });

  test.each(["---\n", ""])("documents in a row, parted by %j", async (mark) => {
    expect(namesIn(await read({ all: SAMPLE.objects.map(asYaml).join(mark) }), Pod)).toEqual(PODS);
  });

  test.each([
    ["an item is malformed", text.replace("name: web-", "name: [web-"), /not valid YAML at line \d+/],
    ["a kind is misspelt", text.replace("  kind: Pod", "  kind: pod"), /no kind, name/],
    ["it stops before its kind", text.slice(0, text.indexOf("kind: List")), /breaks off at line/],
    ["it stops inside its kind", text.slice(0, text.indexOf("kind: List") + 8), /a.yaml/],
    ["it stops at its items", "apiVersion: v1\nkind: PodList\nitems:\n", /breaks off at line 3/],
    [
      "it stops inside a line",
      "apiVersion: v1\nkind: PodList\nitems:\n- metadata:\n    namespace: shop\n    name: a",
      /breaks off/,
    ],
    ["its items are no list", "apiVersion: v1\nitems:\n  a: b\nkind: PodList\n", /no kind, name/],
  ])("is no whole list when %s", async (_, yaml, note) => {
    const snapshot = await beside(yaml);
    expect(coverage(snapshot, Pod)).toBe("");
    expect(notesOf(snapshot)).toMatch(note);
  });

  test("aliases are followed, and a bomb of them is named", async () => {
    const levels = (count: number) =>
      Array.from({ length: count }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]\n`).join(
        "",
      );
    expect(namesIn(await beside(`${pod}a0: &a0 x\n${levels(4)}`), Pod)).toEqual(["a"]);
    const bombed = await beside(`${pod}a0: &a0 x\n${levels(30)}`);
    expect([namesIn(bombed, Pod), notesOf(bombed)]).toEqual([[], expect.stringMatching(/a.yaml .* limit/)]);
    expect(namesIn(await beside(`${pod}status: &a [*a]\n`), Pod)).toEqual([]);
  });

  test.each([
    ["YAML", (levels: number) => `${pod}spec: ${"[".repeat(levels - 1)}1${"]".repeat(levels - 1)}\n`],
    ["YAML in blocks", (levels: number) => `${pod}spec:\n${"- ".repeat(levels - 1)}1\n`],
    [
      "JSON",
      (levels: number) =>
        `{"kind":"Pod","metadata":{"name":"a","namespace":"shop"},"spec":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`,
    ],
  ])("%s may be nested to the limit", async (_, nested) => {
    expect(namesIn(await beside(nested(200)), Pod)).toEqual(["a"]);
    for (const levels of [201, 100_000])
      expect(notesOf(await beside(nested(levels)))).toMatch(/more than 200 levels/);
  });
});
