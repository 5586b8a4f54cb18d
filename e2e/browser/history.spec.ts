import { expect, type Page, test } from "@playwright/test";
import { HOUR } from "@/lib/diagnosis/time";
import { closeDatabase } from "@/lib/store/database";
import { CONFIG, faultOf, ROLLOUT, storeEndedRun, verdictOf } from "@/lib/testing/history";
import { messageOf } from "@/lib/testing/samples";
import { Casebook } from "./support/casebook";
import { createAdmin, expectNoComplaints, expectPresentable, newVisitor } from "./support/pages";
import { seedCluster } from "./support/seed";

test.describe.configure({ mode: "serial" });

const api = faultOf(CONFIG, "api");
const stall = faultOf(ROLLOUT, "checkout", { causedBy: api.id });
const web = faultOf(CONFIG, "web");
const grown = (value: number) => ({ ...api, measure: { label: messageOf("Secrets"), value } });
const problem = messageOf("The connection was refused.");

let casebook: Casebook;
let page: Page;
let cluster: string;
const runs: string[] = [];

test.beforeAll(async ({ browser }) => {
  casebook = await Casebook.start();
  page = await newVisitor(browser);
  await createAdmin(page, await casebook.setupLink());
  cluster = await seedCluster(casebook, "prod");
  const verdicts = [
    verdictOf([]),
    verdictOf([grown(120), web]),
    verdictOf([], {}, { source: { type: "cluster", problem } }),
    verdictOf([web]),
    verdictOf([grown(300), stall]),
  ];
  process.env.CASEBOOK_DATA_DIR = casebook.dataDir;
  try {
    for (const [index, verdict] of verdicts.entries()) {
      const at = new Date(Date.now() - (verdicts.length - index) * HOUR);
      runs.push(
        await storeEndedRun(
          cluster,
          { ...verdict, takenAt: at.toISOString() },
          { at, createdBy: "schedule" },
        ),
      );
    }
    await closeDatabase();
  } finally {
    delete process.env.CASEBOOK_DATA_DIR;
  }
  // The worker's chores find them, as they would after a crash.
  const recorded = async () => {
    const { body } = await casebook.api<{ runs: { tally: unknown }[] }>(
      "GET",
      `/api/v1/clusters/${cluster}/history`,
    );
    return body.runs.filter(({ tally }) => tally).length;
  };
  await expect.poll(recorded, { timeout: 60_000 }).toBe(verdicts.length);
});
test.afterAll(() => casebook.dispose());

test("the history page tells what came and went, and compares two runs", async () => {
  await page.goto(`${casebook.url}/clusters/${cluster}`);
  await page.getByRole("link", { name: "History", exact: true }).first().click();
  const bars = page.getByRole("img", { name: /^Findings over time/ }).locator("g");
  await expect(bars).toHaveCount(5);
  expect(await bars.evaluateAll((all) => all.map((bar) => bar.dataset.bar))).toEqual([
    "clear",
    "findings",
    "gap",
    "findings",
    "findings",
  ]);
  const findings = page.getByRole("region", { name: "Findings", exact: true });
  await expect(findings.locator("[data-state=resolved]")).toContainText("shop/web");
  await expect(findings.locator("[data-state=open]", { hasText: "shop/api" })).toContainText("Came back");
  await expect(findings.getByRole("img", { name: "Secrets: from 120 to 300" })).toBeVisible();
  const lines = page.getByRole("region", { name: "Runs" }).locator("[data-trigger=scheduled]");
  await expect(lines.first()).toContainText("2 new · 1 fixed");
  await expectPresentable(page, "history");

  await lines.nth(3).getByRole("link", { name: "Compare" }).click();
  await lines.first().getByRole("link", { name: "Compare with this run" }).click();
  for (const [part, name] of Object.entries({ New: "checkout", Fixed: "web", Unchanged: "api" }))
    await expect(page.getByRole("region", { name: part })).toContainText(`shop/${name}`);
  await expectPresentable(page, "comparison");

  const { body } = await casebook.api("GET", `/api/v1/runs/${runs[4]}/changes?since=${runs[1]}`);
  expect(body).toMatchObject({
    fixed: [{ id: web.id, summary: "web is broken." }],
    unchanged: [{ id: api.id }],
  });
  const one = await casebook.api("GET", `/api/v1/clusters/${cluster}/findings/${api.id}`);
  expect(one.body).toMatchObject({ returns: 1, measure: { points: [{ value: 120 }, { value: 300 }] } });
  expect((await casebook.api("GET", `/api/v1/clusters/${cluster}/findings?page=0`)).status).toBe(400);
});

test("a muted cause leaves its effect in sight, and a muted cluster never looks healthy", async () => {
  const mute = async (id: string, scope: string) => {
    await page.locator(`#finding-${id}`).getByRole("button", { name: "Mute", exact: true }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("What to mute").selectOption({ label: scope });
    await dialog.getByLabel("Reason").fill("<b>Retired</b> on Monday");
    await dialog.getByRole("button", { name: "Mute", exact: true }).click();
  };
  await page.goto(`${casebook.url}/runs/${runs[4]}`);
  await expect(page.getByRole("link", { name: "Write up this finding" })).toHaveAttribute(
    "href",
    `/write-ups/new?run=${runs[4]}&finding=${api.id}`,
  );
  await mute(api.id, "This finding alone");
  await expect(page.getByRole("link", { name: "1 muted" })).toBeVisible();
  await expect(
    page.getByRole("region", { name: "Root causes" }).locator("details[data-case]"),
  ).toHaveAttribute("data-case", ROLLOUT);
  await mute(stall.id, "This case in the namespace shop");
  await expect(page.getByRole("heading", { name: "2 findings, all muted" })).toBeVisible();
  await page.locator(`#finding-${api.id} > summary`).click();
  await expect(page.getByText("<b>Retired</b> on Monday").first()).toBeVisible();
  await expectPresentable(page, "muted", { colours: false });

  const { body } = await casebook.api("GET", `/api/v1/runs/${runs[4]}`);
  expect(body).toMatchObject({ status: "affected", muted: 2, changes: { returned: [api.id] } });
  const file = await casebook.api<string>("GET", `/api/v1/runs/${runs[4]}/export?format=html`);
  expect(file.body).toContain("is broken");
  expect(file.body).not.toMatch(/Retired|Mute|Write up/);

  await page.goto(`${casebook.url}/cases/${CONFIG}?run=${runs[4]}`);
  await expect(page.getByRole("heading", { name: /Affected.*1 muted/ })).toBeVisible();
  await page.goto(`${casebook.url}/clusters`);
  await expect(page.getByRole("row", { name: /prod/ })).toContainText("All muted");
  await page.getByRole("link", { name: "2 muted" }).click();
  await expect(
    page.getByRole("region", { name: "Muted findings" }).locator("details[data-case]"),
  ).toHaveCount(2);

  await page.goto(`${casebook.url}/clusters/${cluster}/history`);
  const unmute = page.getByRole("region", { name: "Mutes" }).getByRole("button", { name: "Unmute" });
  await unmute.first().click();
  await expect(unmute).toHaveCount(1);
  expectNoComplaints(page);
});

test("an alert's link opens its article with its cluster and namespace, and owns up to a cluster that it does not know", async () => {
  const staging = await seedCluster(casebook, "staging");
  await page.goto(`${casebook.url}/alerts/KubePodCrashLooping?cluster=Staging&namespace=shop`);
  await expect(page).toHaveURL(/\/cases\/container-crash-loop\?/);
  await expect(page.getByRole("combobox")).toHaveValue(staging);
  await expect(page.getByLabel("Namespaces")).toHaveValue("shop");
  await page.goto(`${casebook.url}/alerts/KubeNodeNotReady?cluster=elsewhere`);
  await expect(page.getByText("No cluster here is named elsewhere")).toBeVisible();
});
