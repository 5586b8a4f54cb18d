import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { ZipFile } from "yazl";
import { kinds } from "@/lib/snapshot";
import { asJson, asYaml, type Files, mustGather, supportBundle, tarOf } from "@/lib/testing/dump-layouts";
import { LIST, NEEDS, SAMPLE } from "@/lib/testing/dump-sample";
import { coverage, givenOf, namesIn, notesOf } from "@/lib/testing/read-files";
import { readDump } from "./read-dump";
import { MOST_PIECE_CHARACTERS } from "./splitting";
import { LIMITS } from "./unpack";

const { Pod, Node } = kinds;
const read = (files: Files, limits = {}) =>
  readDump([givenOf(files)], NEEDS, { limits: { ...LIMITS, ...limits } });
const bundle = supportBundle(SAMPLE);
const GHOST = asJson({ kind: "NodeList", items: [{ metadata: { name: "ghost" } }] });

function zipOf(files: Files, optionsOf: (name: string) => object = () => ({})) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, optionsOf(name));
  zip.end();
  return buffer(zip.outputStream);
}

const PACKERS = Object.entries({
  tar: tarOf,
  "tar.gz": async (files: Files) => gzipSync(await tarOf(files)),
  zip: zipOf,
  "tar.gz in a zip": async (files: Files) => zipOf({ inner: gzipSync(await tarOf(files)) }),
});

describe.each(PACKERS)("a %s", (_, pack) => {
  test("reads as its folder does, whatever it is called, without macOS's entries", async () => {
    const extras = { "__MACOSX/nodes.json": GHOST, "a/._nodes.json": GHOST, ".DS_Store": "\0\0" };
    expect(await read({ download: await pack({ ...extras, ...bundle }) })).toEqual(await read(bundle));
  });

  test("may unpack to the limit, and no further", async () => {
    const packed = await pack({ all: asJson(LIST).padEnd(1_000_000) });
    expect(coverage(await read({ packed }, { unpackedBytes: 1_003_000 }), Pod)).toBe("*");
    await expect(read({ packed }, { unpackedBytes: 999_999 })).rejects.toThrow(/GB at most, unpacked/);
  });
});

test("gzip may come in several members", async () => {
  const text = asYaml(LIST);
  const packed = Buffer.concat([gzipSync(text.slice(0, 999)), gzipSync(text.slice(999))]);
  expect(await read({ "all.gz": packed })).toEqual(await read({ all: text }));
});

test("links are ignored, and a name that climbs is only a name", async () => {
  const links = (["symlink", "link"] as const).map((type) => ({
    name: `${type}.json`,
    type,
    linkname: "all",
  }));
  const tar = await tarOf({ "../../all": asJson(LIST) }, ...links, {
    name: "folder.json",
    type: "directory",
  });
  const zip = await zipOf({ all: asJson(LIST), link: GHOST }, (name) =>
    name === "link" ? { mode: 0o120777 } : {},
  );
  for (const packed of [tar, zip]) expect(await read({ packed })).toEqual(await read({ all: asJson(LIST) }));
});

test("an archive that is given up does not hold up the one around it", async () => {
  const noise = randomBytes(300_000);
  const files = {
    "xz.gz": gzipSync(Buffer.concat([Buffer.from("fd377a585a00", "hex"), noise])),
    "trailing.gz": Buffer.concat([gzipSync("text"), Buffer.alloc(300_000)]),
    "damaged.gz": Buffer.concat([gzipSync("text").subarray(0, 10), noise]),
    "damaged.tar": Buffer.concat([(await tarOf({ a: "text" })).subarray(0, 1024), noise]),
    all: asJson(LIST),
  };
  for (const packed of [await tarOf(files), await zipOf(files)]) {
    for (const size of [1000, 70_000])
      expect(coverage(await readDump([givenOf({ packed }, [size])], NEEDS), Pod)).toBe("*");
  }
});

describe("a torn archive is named, and what came before is read", () => {
  test("gzip", async () => {
    const packed = gzipSync(asJson(LIST));
    const snapshot = await read({ "all.gz": packed.subarray(0, -60) });
    expect(notesOf(snapshot)).toMatch(/all.gz breaks off at line \d+/);
    expect([namesIn(snapshot, Node), coverage(snapshot, Node)]).toEqual([["node1", "node2"], ""]);
  });

  test.each([
    ["between two files", 0],
    ["in a header", 100],
    ["in a file", 540],
  ])("a tar, %s", async (_, offset) => {
    const tar = await tarOf(mustGather(SAMPLE));
    const torn = tar.subarray(
      0,
      tar.indexOf("must-gather/quay-io-image/cluster-scoped-resources/core/nodes/node2") + offset,
    );
    for (const packed of [torn, gzipSync(torn).subarray(0, -8)]) {
      const snapshot = await read({ packed });
      expect(notesOf(snapshot)).toContain("packed breaks off");
      expect([namesIn(snapshot, Node), coverage(snapshot, Node)]).toEqual([["node1"], ""]);
    }
  });

  test("a zip, with a member that fails its checksum", async () => {
    const packed = await zipOf({ ghost: GHOST, ...bundle }, () => ({ compress: false }));
    packed.write("G", packed.indexOf('"ghost"') + 1);
    const snapshot = await read({ packed });
    expect(notesOf(snapshot)).toContain("packed/ghost breaks off, or its archive is damaged");
    expect(coverage(snapshot, Pod)).toBe("*");
  });

  test("but a zip without its index is refused", async () => {
    await expect(read({ packed: (await zipOf(bundle)).subarray(0, -30) })).rejects.toThrow(
      /packed breaks off/,
    );
  });
});

describe("the limit", () => {
  const count = Object.keys(bundle).length;

  test("on entries is the same for files, packed or not", async () => {
    for (const [files, entries] of [
      [bundle, count],
      [{ packed: await tarOf(bundle) }, count],
      [{ packed: await zipOf(bundle) }, count],
    ] as const) {
      expect(coverage(await read(files, { entries }), Pod)).toBe("*");
      await expect(read(files, { entries: entries - 1 })).rejects.toThrow(`${entries - 1} files at most`);
    }
  });

  test("on bytes counts all files together, and those that are passed over", async () => {
    const files = { all: asJson(LIST), "core.bin": gzipSync(Buffer.alloc(50_000)) };
    const unpackedBytes = Buffer.byteLength(files.all) + 50_000;
    expect(coverage(await read(files, { unpackedBytes }), Pod)).toBe("*");
    await expect(read(files, { unpackedBytes: unpackedBytes - 1 })).rejects.toThrow(/GB at most/);
    const hidden = gzipSync(await tarOf({ ".hidden": Buffer.alloc(50_000) }));
    await expect(read({ hidden }, { unpackedBytes: 40_000 })).rejects.toThrow(/GB at most/);
  });

  test("on layers", async () => {
    const packed = gzipSync(gzipSync(asJson(LIST)));
    expect(coverage(await read({ packed }, { layers: 2 }), Pod)).toBe("*");
    await expect(read({ packed }, { layers: 1 })).rejects.toThrow(/more than 1 layers/);
  });

  test("on one object", async () => {
    const padded = (length: number) =>
      readDump(
        [givenOf({ a: `{"kind":"Node","metadata":{"name":"a"},"x":"${"x".repeat(length)}"}` }, [2 ** 18])],
        NEEDS,
      );
    expect(namesIn(await padded(MOST_PIECE_CHARACTERS - 100), Node)).toEqual(["a"]);
    await expect(padded(MOST_PIECE_CHARACTERS + 2 ** 18)).rejects.toThrow(/more than 64 MB/);
  });
});
