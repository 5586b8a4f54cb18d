import fc from "fast-check";
import { expect, test } from "vitest";
import { LANGUAGES } from "@/lib/i18n/languages";
import { AREAS } from "@/lib/knowledge/article";
import { writeUpFile } from "./document";
import { folderFiles, readFolder } from "./folder";
import { proposeWriteUp } from "./import/propose";
import { WRITE_UP_STATES, writeUpSchema } from "./write-up";

const awkward = fc.constantFrom(
  ..."\n|\r\n|\r|---|\n---\n|...| |\t|: |#|- |'|\"|\\|null|true|~|1.30|节点|\u2028|\u0085|\u00a0|\u3000|\u001b|case: a-b|casebook: note|<<".split(
    "|",
  ),
);
const anyText = (minLength = 0) =>
  fc.string({
    unit: fc.oneof(awkward, fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 })),
    minLength,
    maxLength: 5,
  });
const phrases = fc.array(anyText(1), { minLength: 1, maxLength: 3 });
const slug = fc.oneof(
  fc.stringMatching(/^[a-z0-9][a-z0-9-]{0,20}$/),
  fc.constantFrom("readme", "null", "123", "index"),
);
const signature = fc.record(
  {
    id: anyText(1),
    all: phrases,
    example: anyText(1),
    none: phrases,
    beside: phrases,
    general: fc.boolean(),
    caseSensitive: fc.boolean(),
    row: fc.constant(String.raw`^\S+ 0/1`),
    captures: fc.constant(['pod "(?P<pod>[^"]+)"']),
  },
  { requiredKeys: ["id", "all", "example"] },
);
const check = fc.oneof(
  fc.record({
    on: fc.constant("objects"),
    apiVersion: anyText(),
    kind: anyText(),
    clusterScoped: fc.boolean(),
    condition: anyText(),
    message: anyText(1),
  }),
  fc.record({
    on: fc.constant("events"),
    pattern: anyText(),
    withinMinutes: fc.integer({ min: 1, max: 99 }),
    message: anyText(1),
  }),
);
const writeUp = fc
  .record(
    {
      slug,
      title: anyText(1),
      language: fc.constantFrom(...LANGUAGES),
      markdown: anyText(),
      summary: anyText(),
      area: fc.constantFrom(...AREAS),
      tags: phrases,
      signatures: fc.array(signature, { maxLength: 2 }),
      check,
    },
    { requiredKeys: ["slug", "title", "language", "markdown"] },
  )
  .map((fields) => writeUpSchema.safeParse(fields).data)
  .filter((each) => each !== undefined);
const state = fc.constantFrom(...WRITE_UP_STATES);
const runs = { seed: 7, numRuns: 100 };

test("an export comes back unchanged, from the bytes of its files", () => {
  const folders = fc.record({
    writeUps: fc.uniqueArray(
      fc.record({ writeUp, state, original: anyText() }, { requiredKeys: ["writeUp", "state"] }),
      {
        selector: (each) => each.writeUp.slug,
        maxLength: 3,
      },
    ),
    notes: fc.uniqueArray(fc.record({ case: slug, markdown: anyText() }), {
      selector: (each) => each.case,
      maxLength: 2,
    }),
  });
  fc.assert(
    fc.property(folders, (folder) => {
      const files = folderFiles(folder).map(({ path, content }) => ({ path, content: Buffer.from(content) }));
      expect(readFolder(files)).toEqual(folder);
    }),
    runs,
  );
});

test("one exported file imports unchanged", () => {
  fc.assert(
    fc.property(fc.record({ writeUp, state }), (document) => {
      expect(proposeWriteUp({ content: writeUpFile(document) })).toMatchObject(document);
    }),
    runs,
  );
});

test("a file that Windows saved again is the same write-up", () => {
  const document = {
    writeUp: proposeWriteUp({ content: "节点宕机\n\n原因：\n磁盘满了" }).writeUp,
    state: "published",
  };
  const content = Buffer.from(`\ufeff${writeUpFile(document).replaceAll("\n", "\r\n")}`, "utf16le");
  expect(readFolder([{ path: "a.md", content }]).writeUps).toEqual([document]);
});

test("a field that is left blank is proposed, as one that is left out", () => {
  const read = (fields: string) =>
    readFolder([{ path: "a.md", content: `---\ncasebook: write-up\n${fields}---\n# Disk full` }]);
  expect(read("title:\ntags:\n")).toEqual(read(""));
});

test.each([
  ["no-break spaces", (text: string) => text.replaceAll(" ", "\u00a0")],
  [
    "wide spaces before values",
    (text: string) => text.replace(/^ +|(?<=[:-]) /gm, (run) => "\u3000".repeat(run.length)),
  ],
])("front matter with %s is the same write-up", (_, retype) => {
  const front =
    "--- \ncasebook: write-up\ntitle: 磁盘\u3000已满\ntags: [a, b]\nsignatures:\n  - all:\n      - disk is full\n---\n";
  const read = (text: string) => readFolder([{ path: "a.md", content: `${text}Text.` }]).writeUps;
  expect(read(front)).toMatchObject([{ writeUp: { title: "磁盘\u3000已满", tags: ["a", "b"] } }]);
  expect(read(retype(front))).toEqual(read(front));
});

test.each([
  ["---\nsignatures: []\ntitle: a: b\n---\n", /a\.md, line 3: the front matter is not valid YAML/],
  ["---\nsignatures: []\n\narea: dns\n---\n", /a\.md, line 4, at area: /],
  ["---\nsignatures: []\ntitel: x\n---\n", /a\.md, line 3, at titel: /],
  [
    "---\nsignatures:\n  - all: [x]\n    row: '('\n---\n",
    /a\.md, line 4, at signatures\.0\.row: Not a regular/,
  ],
  ["---\ntitle: x\nsignatures: []\n\nText", /a\.md, line 1: the front matter needs a line of/],
  ["---\nslug: taken\n---\nText", /a\.md has the slug taken, which a built-in case has/],
  ["---\nslug: b\n---\nText", /b\.md and a\.md both have the slug b/],
])("a bad file is named, with the place: %j", (content, reason) => {
  const files = [
    { path: "b.md", content: "Fine" },
    { path: "a.md", content },
  ];
  expect(() => readFolder(files, { builtInSlugs: ["taken"] })).toThrow(reason);
});
