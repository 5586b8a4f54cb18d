// A private cluster pushes snapshots that are made from the recording. cli.test.ts pushes from the lab with the command.
import { expect, type Page, test } from "@playwright/test";
import { needsOfFullRun } from "@/lib/diagnosis/surroundings";
import { DAY, HOUR, MINUTE } from "@/lib/diagnosis/time";
import type { BatchJson, RunJson } from "@/lib/http/run-json";
import { startReceiver } from "@/lib/notify/testing/receiver";
import { builtInCases } from "@/lib/services/catalogue";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { readRecording } from "@/lib/sources/dumps/recording";
import { snapshotFileOf } from "@/lib/sources/dumps/snapshot-file";
import { AS_ADMIN, Casebook } from "./support/casebook";
import { expectPresentable, newVisitor } from "./support/pages";
import { seedCluster } from "./support/seed";

test.describe.configure({ mode: "serial" });

const CASE = "image-pull-secret-missing";
const NEEDS = needsOfFullRun(builtInCases);
const START = Date.now();

let casebook: Casebook;
let page: Page;
let recorded: Snapshot;
let cluster: string;
let token: string;

const fileOf = (ago: number, change: (read: Snapshot["reads"][number]) => object = () => ({})) => {
  const reads = recorded.reads.map((read) => ({ ...read, ...change(read) }));
  return [
    ...snapshotFileOf({ ...recorded, reads, takenAt: new Date(START - ago).toISOString() }, NEEDS),
  ].join("");
};
const push = (file: string, as = { authorization: `Bearer ${token}` }) =>
  casebook.api("POST", "/api/v1/snapshots", file, as);
const states = async () => {
  const { body } = await casebook.api<{ findings: { state: string }[] }>(
    "GET",
    `/api/v1${cluster}/findings?case=${CASE}`,
  );
  return [...new Set(body.findings.map(({ state }) => state))];
};

test.beforeAll(async ({ browser }) => {
  [casebook, recorded] = await Promise.all([Casebook.start(), readRecording(NEEDS)]);
  page = await newVisitor(browser, { extraHTTPHeaders: AS_ADMIN });
});

test.afterAll(async () => {
  await Promise.all([page?.context().close(), casebook?.dispose()]);
});

test("an admin adds a cluster that pushes, and gets its token and its CronJob", async () => {
  await page.goto(`${casebook.url}/clusters/new`);
  await page.getByText("Casebook cannot reach it?").click();
  await page.getByLabel("Private cluster").fill("vault");
  await page.getByRole("button", { name: "Add a cluster that pushes" }).click();
  await expect(page.getByText("Nothing has been pushed yet.")).toBeVisible();
  cluster = new URL(page.url()).pathname;

  await page.getByRole("button", { name: "New upload token" }).click();
  await page.getByRole("button", { name: "Create the token" }).click();
  token = await page.getByLabel("Upload token", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  const card = page.getByRole("region", { name: "Pushed snapshots" });
  await card.getByLabel("Casebook's address").fill("https://casebook.example.com");
  await card.getByLabel("Image").fill("registry.example.com/casebook:1");
  await expect(card).toContainText("--push=https://casebook.example.com");
  await expect(card).not.toContainText(token);
  await expectPresentable(page, "push-setup");
});

test("the token only uploads, and only a snapshot of about now is taken", async () => {
  const as = { authorization: `Bearer ${token}` };
  expect((await casebook.api("GET", `/api/v1${cluster}`, undefined, as)).status).toBe(401);
  expect((await casebook.api("POST", "/api/v1/dumps", "{}", as)).status).toBe(401);
  expect((await push("{}", AS_ADMIN)).status).toBe(401);
  const list = JSON.stringify({ apiVersion: "v1", kind: "PodList", items: [] });
  expect((await push(list)).body).toMatchObject({ status: 400, code: "dump.notASnapshot" });
  const empty = () => ({ objects: [] });
  expect((await push(fileOf(-HOUR, empty))).body).toMatchObject({ status: 400, code: "pushes.future" });
  expect((await push(fileOf(2 * DAY, empty))).body).toMatchObject({ status: 400, code: "pushes.old" });
  expect((await casebook.api("GET", `/api/v1${cluster}/runs`)).body.runs).toEqual([]);
});

test("pushes make history, and one that is repeated, late or blind resolves nothing", async () => {
  const receiver = await startReceiver("webhook");
  const target = { name: "Pager", kind: "webhook", url: receiver.url };
  receiver.secret = (await casebook.api("POST", "/api/v1/notification-targets", target)).body
    .secret as string;
  const first = await push(fileOf(10 * MINUTE));
  const { id } = first.body as { id: string };
  expect([first.status, first.body]).toEqual([
    201,
    { id, repeated: false, url: `${casebook.url}/runs/${id}` },
  ]);
  expect((await casebook.api<RunJson>("GET", `/api/v1/runs/${id}`)).body).toMatchObject({
    ...{ state: "done", status: "affected", trigger: "pushed" },
    source: { name: "vault" },
  });
  await expect.poll(() => receiver.taken.map(({ body }) => body).join(), { timeout: 60_000 }).toContain(id);
  receiver.close();
  expect((await casebook.api<string>("GET", "/metrics")).body).toMatch(
    new RegExp(`casebook_findings{cluster="vault".*${CASE}`),
  );

  const mended = () => ({ objects: [] });
  expect(await push(fileOf(10 * MINUTE, mended))).toMatchObject({
    status: 200,
    body: { id, repeated: true },
  });
  expect((await push(fileOf(HOUR, mended))).status).toBe(201);
  expect(await states()).toEqual(["open"]);

  await page.goto(`${casebook.url}/cases/${CASE}`);
  await expect(page.getByRole("button", { name: "Check my cluster" })).toHaveCount(0);
  await page.getByRole("link", { name: "Show its latest result" }).click();
  await expect(page).toHaveURL(new RegExp(`run=${id}`));
  await expect(page.getByText("The cluster pushed this snapshot.")).toBeVisible();
  await expectPresentable(page, "push-article", { colours: false });

  await push(fileOf(5 * MINUTE, () => ({ state: "denied", objects: [] })));
  expect(await states()).toEqual(["unconfirmed"]);
  await push(fileOf(MINUTE, mended));
  expect(await states()).toEqual(["resolved"]);
});

test("what would have to reach the cluster says that it pushes", async () => {
  for (const [method, path, body] of [
    ["POST", "runs", {}],
    ["POST", "test", {}],
    ["PUT", "schedule", { intervalSeconds: 3600 }],
  ] as const) {
    expect((await casebook.api(method, `/api/v1${cluster}/${path}`, body)).body).toMatchObject({
      status: 409,
      code: "pushOnly.cannotReach",
    });
  }
  expect((await casebook.api("POST", "/api/v1/batches", {})).body.code).toBe("batches.allPush");
  const other = await seedCluster(casebook, "reachable");
  const { body: batch } = await casebook.api<BatchJson>("POST", "/api/v1/batches", { cases: [CASE] });
  expect(batch).toMatchObject({
    runs: [{ clusterId: other }],
    pushOnly: [{ latest: { trigger: "pushed" } }],
  });
  await page.goto(`${casebook.url}/cases/${CASE}?batch=${batch.id}`);
  await expect(page.getByRole("listitem").filter({ hasText: "vault" })).toContainText("pushed");
});
