import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import type { Caller } from "@/lib/access/caller";
import { database } from "@/lib/store/database";
import * as store from "@/lib/store/write-ups";
import { useTestDatabase } from "@/lib/testing/database";
import { searchAs } from "./server-search";
import { catalogueFaults, teamCatalogue } from "./team-catalogue";
import { checkCasesDirSetting } from "./team-folder";
import { saveTeamNote, teamNoteOn } from "./team-notes";
import { createWriteUp } from "./write-up-drafts";
import { exportWriteUps } from "./write-up-exports";
import { importFiles } from "./write-up-imports";
import { saveWriteUp } from "./write-up-saves";
import { archiveWriteUp } from "./write-up-states";
import { getOriginal, getPublished, getWriteUp } from "./write-ups";

const data = useTestDatabase();
const editor: Caller = { id: "editor", name: "editor", role: "editor" };
const BUILT_IN = "subpath-configmap-stale";
const TITLE = "节点磁盘故障";
const GBK = Buffer.from("2320bddab5e3b4c5c5ccb9cad5cf0a0ad6d8c6f4bddab5e3baf3bbd6b8b4a1a3", "hex");

async function upload(files: Record<string, string | Uint8Array>, publish = false) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files))
    form.append("file", new Blob([Buffer.from(content)]), name);
  const sent = new Response(form);
  const contentType = sent.headers.get("content-type")!;
  const body = Readable.from([Buffer.from(await sent.arrayBuffer())]);
  return importFiles(editor, { body, contentType, name: "upload" }, { publish, language: "en" });
}

test("a bad file is named, and the rest are still read", async () => {
  const files = {
    "broken.zip": "not a zip",
    "empty.txt": "",
    "huge.txt": "x".repeat(9_000_000),
    "故障.log": GBK,
    "page_files/logo.png": "x",
  };
  expect(await upload(files)).toMatchObject([
    { path: "broken.zip", outcome: "failed" },
    { path: "empty.txt", outcome: "failed" },
    { path: "huge.txt", outcome: "failed", detail: expect.stringContaining("2 MB") as string },
    { path: "故障.log", outcome: "created", title: TITLE, state: "draft" },
    { path: "page_files/logo.png", outcome: "skipped" },
  ]);
  expect(await upload({ "again.txt": GBK })).toMatchObject([{ outcome: "unchanged" }]);
});

test("notes that are imported again with `publish` are published, and members alone find them", async () => {
  const files = { "notes.txt": "Zeppelin grounded\n\nIt would not rise." };
  const found = async (caller?: Caller) =>
    (await searchAs(caller, "zeppelin grounded", "en")).map((match) => match.case);
  await upload(files);
  expect(await found(editor)).toEqual([]);
  expect(await upload(files, true)).toMatchObject([{ outcome: "updated", state: "published" }]);
  expect([await found(editor), await found()]).toEqual([["zeppelin-grounded"], []]);
});

test("an import of several batches keeps apart files that share a slug, and changes only what differs", async () => {
  const file = (slug: string, title = slug) =>
    `---\ncasebook: write-up\nslug: ${slug}\ntitle: ${title}\n---\nText.`;
  const files = Object.fromEntries(Array.from({ length: 105 }, (_, at) => [`${at}.md`, file(`own-${at}`)]));
  const clashes = {
    "a.md": file("own-104", "Same batch"),
    "b.md": file("own-0", "Later batch"),
    "c.md": file("new"),
  };
  const results = await upload({ ...files, ...clashes }, true);
  expect(results.map(({ outcome }) => outcome)).toEqual(Array(108).fill("created"));
  expect(results.slice(-3).map(({ slug }) => slug)).toEqual(["own-104-2", "own-0-2", "new-2"]);
  expect((await teamCatalogue()).articles.filter(({ team }) => team)).toHaveLength(108);

  const again = await upload({ ...files, "7.md": file("own-7", "Edited") }, true);
  expect(again.filter(({ outcome }) => outcome !== "unchanged")).toMatchObject([
    { outcome: "updated", slug: "own-7", title: "Edited", state: "published" },
  ]);
});

test("a batch that fails makes no copy of what was unchanged in it", async () => {
  const file = (slug: string) => `---\ncasebook: write-up\nslug: ${slug}\ntitle: ${slug}\n---\nText.`;
  await upload({ "old.md": file("old") });
  const inserting = vi
    .spyOn(store, "insertWriteUps")
    .mockRejectedValueOnce(new Error("The database is locked."));
  const results = await upload({ "old.md": file("old"), "fresh.md": file("fresh") });
  expect(inserting).toHaveBeenCalled();
  inserting.mockRestore();
  expect(results).toMatchObject([
    { outcome: "unchanged", slug: "old" },
    { outcome: "created", slug: "fresh" },
  ]);
});

test("an export comes back as it was, with originals, notes and unpublished changes", async () => {
  const create = async (title: string, publish: boolean) =>
    (
      await createWriteUp(
        editor,
        { text: `${title}\r\n\r\nError: ledger "a-1" could not be sealed by the witness`, publish },
        "en",
      )
    ).slug;
  const slugs = [
    await create("A published one", true),
    await create("A draft to finish", false),
    await create("An archived one", false),
  ];
  await saveWriteUp(editor, slugs[0]!, { baseRevision: 1, markdown: "Not live yet." });
  await archiveWriteUp(editor, slugs[2]!);
  await saveTeamNote(editor, BUILT_IN, { markdown: "Page storage.", baseRevision: 0 });
  const everything = async () => {
    const views = await Promise.all([
      getPublished(editor, slugs[0]!),
      ...slugs.map((slug) => getWriteUp(editor, slug)),
    ]);
    const originals = await Promise.all(slugs.map((slug) => getOriginal(editor, slug)));
    return [
      views.map((view) => ({ ...view, updatedAt: undefined })),
      originals,
      (await teamNoteOn(BUILT_IN))?.markdown,
    ];
  };
  const outcomes = async () => (await upload({ "export.zip": zip })).map(({ outcome }) => outcome);

  const [before, zip] = [await everything(), await buffer(await exportWriteUps(editor))];
  expect(await outcomes()).toEqual(Array(4).fill("unchanged"));
  await database().writeUp.deleteMany();
  await database().teamNoteRevision.deleteMany();
  expect(await outcomes()).toEqual(Array(4).fill("created"));
  expect(await everything()).toEqual(before);
});

test("the cases folder is read-only, is followed as it changes, and outlives a bad file", async () => {
  const folder = join(data.folder, "cases");
  const put = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const file = (slug: string, title: string) =>
    `---\ncasebook: write-up\nslug: ${slug}\ntitle: ${title}\n---\nText.`;
  const team = async () => (await teamCatalogue()).articles.filter((each) => each.team);
  const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 30_000, interval: 10 });
  const titles = async () => (await team()).map(({ text }) => text.en.title);

  vi.stubEnv("CASEBOOK_CASES_DIR", folder);
  expect(checkCasesDirSetting).toThrow("must be a folder");
  mkdirSync(folder);
  put("a.md", file("a", "Steady"));
  put("b.md", file("b", "Before"));
  put("note.md", `---\ncase: ${BUILT_IN}\n---\nFrom git.`);
  const [steady] = await team();
  expect(await teamNoteOn(BUILT_IN)).toMatchObject({ markdown: "From git.", source: "folder" });
  await expect(saveWriteUp(editor, "a", { baseRevision: 1, title: "x" })).rejects.toThrow("cases folder");
  await expect(saveTeamNote(editor, BUILT_IN, { markdown: "x", baseRevision: 0 })).rejects.toThrow(
    "cases folder",
  );

  put("b.md", file("b", "[unclosed"));
  await eventually(catalogueFaults).toHaveLength(1);
  expect(await titles()).toEqual(["Steady", "Before"]);
  put("b.md", file("b", "After"));
  await eventually(titles).toEqual(["Steady", "After"]);
  rmSync(join(folder, "b.md"));
  await eventually(titles).toEqual(["Steady"]);
  expect((await team())[0]).toBe(steady);
});
