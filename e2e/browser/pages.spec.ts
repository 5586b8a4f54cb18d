// What works with no cluster: articles, search, languages, the keyboard and the recording.
import { expect, type Page, test } from "@playwright/test";
import { AS_ADMIN, Casebook } from "./support/casebook";
import {
  clipboardOf,
  expectNoComplaints,
  expectPresentable,
  expectPresentableAt,
  expectTally,
  newVisitor,
  PHONE,
} from "./support/pages";

const SLUG = "subpath-configmap-stale";

let casebook: Casebook;
let page: Page;

test.beforeAll(async () => {
  casebook = await Casebook.start();
});
test.afterAll(() => casebook.dispose());
test.beforeEach(async ({ browser }) => {
  page = await newVisitor(browser);
});
test.afterEach(async () => {
  expectNoComplaints(page);
  await page.context().close();
});

for (const [name, path] of Object.entries({
  home: "/",
  article: `/cases/${SLUG}`,
  recording: "/runs/recording",
  "sign-in": "/sign-in",
  missing: "/cases/no-such-case",
  "spent-link": "/setup?token=spent",
})) {
  test(`${path} is presentable`, () => expectPresentableAt(page, casebook.url + path, name));
}

test("the first pages of an admin are presentable", async () => {
  await expectPresentableAt(page, await casebook.setupLink(), "setup");
  await page.setExtraHTTPHeaders(AS_ADMIN);
  await expectPresentableAt(page, `${casebook.url}/clusters`, "clusters-empty");
  await expectPresentableAt(page, `${casebook.url}/shares`, "links-empty");
});

test("each case of the recording is offered on its article, labelled, and fits a phone", async ({
  browser,
}) => {
  const { results = [] } = await casebook.run("/api/v1/runs", { source: "recording" });
  // The server renders all this, and scripts would double the time that dozens of articles take.
  const phone = await newVisitor(browser, {
    javaScriptEnabled: false,
    viewport: PHONE,
  });
  for (const { case: slug, status, findings } of results) {
    const { body } = await casebook.api<string>("GET", `/cases/${slug}`, undefined, {});
    expect(body.includes(`href="/cases/${slug}?run=recording"`), slug).toBe(findings.length > 0);
    if (findings.length === 0) continue;
    await phone.goto(`${casebook.url}/cases/${slug}?run=recording`);
    await expect(phone.locator(`[data-verdict=${status}]`)).toContainText("Recording, not a live cluster");
    expect
      .soft(await phone.evaluate(() => document.documentElement.scrollWidth), slug)
      .toBeLessThanOrEqual(PHONE.width);
  }
  await phone.context().close();
});

test("each part that a finding can have is presentable beside its article", async () => {
  const { results = [] } = await casebook.run("/api/v1/runs", { source: "recording" });
  const having = (["timeline", "charts", "trail", "checklist", "causedBy"] as const).flatMap(
    (part) => results.find(({ findings: [first] }) => first?.[part]?.length)?.case ?? [],
  );
  for (const slug of new Set(having)) {
    await page.goto(`${casebook.url}/cases/${slug}`);
    await page.getByRole("link", { name: "Try it on the recording" }).click();
    await expect(page.locator("[data-verdict]")).toBeVisible();
    await expectPresentable(page, `recorded-${slug}`);
  }
});

test("the home page lists every case, and one area's with their summaries", async () => {
  const cases = await casebook.cases();
  const listed = page.getByRole("region", { name: "Cases by area" }).getByRole("listitem");
  await page.goto(casebook.url);
  await expect(listed).toHaveCount(cases.length);
  await page.getByRole("link", { name: /^Storage \d+$/ }).click();
  await expect(page).toHaveURL(`${casebook.url}/?area=storage`);
  await expect(listed).toHaveCount(cases.filter(({ area }) => area === "storage").length);
  await expectPresentable(page, "home-area");
});

test("a member checks the recording in one click, and can share it", async () => {
  await page.setExtraHTTPHeaders(AS_ADMIN);
  await page.goto(casebook.url);
  await page.getByRole("button", { name: "Try it on the recording" }).click();
  await expect(page.locator("[data-verdict=affected]")).toBeVisible();
  await expectTally(
    page,
    await casebook.runWhen(page.url().split("/").at(-1)!, () => true),
    await casebook.cases(),
  );
  await page.getByRole("button", { name: "Share", exact: true }).first().click();
  await expect(page.frameLocator("iframe").getByText("It says nothing about yours.")).toBeVisible();

  await page
    .frameLocator("iframe")
    .locator("main")
    .evaluate(() => {
      window.print = () => document.body.setAttribute("data-printed", "");
    });
  await page.getByRole("button", { name: "Print" }).click();
  await expect(page.frameLocator("iframe").locator("body[data-printed]")).toBeAttached();
});

test("on paper, everything is unfolded and the controls are gone", async () => {
  await page.goto(`${casebook.url}/runs/recording?area=storage`);
  await expect(page.locator("[aria-live]").last()).toBeAttached();
  await expect(async () => {
    await page.pdf();
    expect(await page.locator("details:not([open])").count()).toBe(0);
  }).toPass();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button")).toHaveCount(0);
  await expect(page.getByRole("navigation")).toHaveCount(0);
});

test("a pasted listing is checked with no cluster at all, and stays text", async () => {
  const rows = Array.from(
    { length: 40 },
    (_, i) =>
      `cattle-impersonation-u-x7k2p-token-${10000 + i}   kubernetes.io/service-account-token   3   ${i * 7 + 1}m`,
  );
  await page.setExtraHTTPHeaders(AS_ADMIN);
  await page.goto(`${casebook.url}/cases/rancher-impersonation-secrets`);
  await page.locator("summary", { hasText: "Pasted evidence" }).click();
  await page.getByLabel("Pasted evidence").fill("npm ERR! code ELIFECYCLE");
  await page.getByRole("button", { name: "Check the text alone" }).click();
  await expect(page.locator("form").getByRole("alert")).toContainText("Nothing in that text can be judged");
  await page.getByLabel("Pasted evidence").fill(["NAME   TYPE   DATA   AGE", ...rows].join("\r\n"));
  await page.getByRole("button", { name: "Check the text alone" }).click();
  await expect(page.locator("[data-verdict=affected]")).toContainText(/cattle-impersonation-u-x7k2p.*40/);
  await expectPresentable(page, "article-listing");

  const markup = "<img src=x onerror=alert(1)></p><script>alert(2)</script>";
  const paste = `"Unable to authenticate the request" err="[invalid bearer token, Token has been invalidated]" ${markup}`;
  const run = await casebook.run("/api/v1/runs", {
    source: "paste",
    cases: ["service-account-token-invalidated"],
    paste,
  });
  await page.goto(`${casebook.url}/runs/${run.id}`);
  await expect(page.getByText(markup)).toBeVisible();
  const file = await casebook.api<string>(
    "GET",
    `/api/v1/runs/${run.id}/export?format=html&includeLogs=true`,
  );
  expect(file.body).toContain("&lt;script&gt;alert(2)");
  expect(file.body).not.toContain("<script");
});

test("search shows why it is sure, offers guesses as guesses, and keeps the paste out of the address", async () => {
  await page.goto(casebook.url);
  await page.getByRole("button", { name: "Try an example" }).click();
  const first = (name: string) => page.getByRole("list", { name }).getByRole("listitem").first();
  await expect(first("Known errors")).toContainText(/subPath.*OCI runtime/);

  await page.getByLabel("Paste an error").fill("私有镜像 拉取 密钥");
  await expect(first("Related")).toContainText("pull secret");
  await page.keyboard.press("Enter");
  await expect(first("Related").getByRole("link")).toBeFocused();

  await page.getByLabel("Paste an error").fill("zzzz qqqq");
  await expect(page.getByText("No case knows this one yet.")).toBeVisible();
  await expect(page).toHaveURL(`${casebook.url}/`);
});

test("the language follows the browser, can be named in a link, and is switched for good", async ({
  browser,
}) => {
  for (const [locale, language, heading] of [
    ["zh-CN", "zh-Hans", "遇到了什么报错？"],
    ["zh-TW", "zh-Hant", "遇到了什麼錯誤訊息？"],
    ["de-DE", "en", "What is the error?"],
  ]) {
    const visitor = await newVisitor(browser, { locale });
    await visitor.goto(casebook.url);
    await expect(visitor.locator("html")).toHaveAttribute("lang", language);
    await expect(visitor.getByRole("heading", { level: 1 })).toHaveText(heading);
    await visitor.context().close();
  }

  await page.goto(`${casebook.url}/cases/${SLUG}?run=recording&lang=zh-Hans#confirm-it`);
  await expect(page.locator("#confirm-it")).toHaveText("确认");
  await expect(page.locator("[data-verdict]")).toContainText("时间线");
  await page.getByRole("link", { name: "繁體中文" }).click();
  await expect(page.locator("#confirm-it")).toHaveText("確認");
  await expect(page.locator("[data-verdict]")).toContainText("受影響");
  await expectPresentable(page, "article-zh-Hant");
  await page.goto(casebook.url);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hant");
});

test("an article is read and copied from with the keyboard alone", async () => {
  await page.goto(`${casebook.url}/cases/${SLUG}`);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to the content" })).toBeFocused();
  await expect(
    page.getByText("Real components produced this fault on Kubernetes 1.17 and 1.34"),
  ).toBeVisible();

  await page
    .getByRole("navigation", { name: "On this page" })
    .getByRole("link", { name: "Fix", exact: true })
    .press("Enter");
  await expect(page.locator("#fix")).toBeInViewport();
  const focused = page.locator(":focus");
  do await page.keyboard.press("Tab");
  while ((await focused.getAttribute("data-copy")) === null);
  const command = await page.locator("figure:has(:focus) pre").innerText();
  expect(command).toContain("kubectl");
  await expect(async () => {
    await page.keyboard.press("Enter");
    expect(await clipboardOf(page)).toBe(command);
  }).toPass();
});

test("on a phone the verdict comes before the article, and on a wide screen it stays in view", async () => {
  await page.goto(`${casebook.url}/cases/${SLUG}?run=recording#prevent`);
  await expect(page.getByRole("heading", { name: /^Affected/ })).toBeInViewport();
  await page.setViewportSize(PHONE);
  const top = async (selector: string) => (await page.locator(selector).boundingBox())!.y;
  expect(await top("[data-verdict]")).toBeLessThan(await top("article"));
});
