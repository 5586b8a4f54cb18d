import { join } from "node:path";
import {
  type Browser,
  type BrowserContextOptions,
  expect,
  type Locator,
  type Page,
  test,
} from "@playwright/test";
import { STATUSES } from "@/lib/diagnosis/diagnosis";
import type { RunJson } from "@/lib/http/run-json";
import { seriousFaults } from "./axe";

export const EMAIL = "oncall@example.com";
export const PASSWORD = "correct horse battery";

export function skipWithoutLab(): void {
  test.skip(process.env.CASEBOOK_SKIP_LAB === "1", "This machine cannot host the lab.");
}

const complaints = new WeakMap<Page, string[]>();

/** A browser of its own. It notes script errors, breaches of the content policy, and requests to other hosts. */
export async function newVisitor(browser: Browser, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const noted: string[] = [];
  complaints.set(page, noted);
  const note = (complaint: string): void => {
    noted.push(complaint);
    // A test that times out never gets as far as the list.
    console.error(`${page.url()}: ${complaint}`);
  };
  page.on("pageerror", (error) => note(error.message));
  page.on("dialog", (dialog) => note(`A dialog opened: ${dialog.message()}`));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
      note(message.text());
  });
  // A page that lacks a script stays inert, and says nothing of it.
  page.on("requestfailed", (request) => {
    const { errorText = "" } = request.failure() ?? {};
    if (
      request.resourceType() === "script" &&
      errorText.startsWith("net::") &&
      errorText !== "net::ERR_ABORTED"
    )
      note(`${request.url()} did not load: ${errorText}`);
  });
  page.on("response", (response) => {
    if (response.request().resourceType() === "script" && response.status() >= 400)
      note(`${response.url()} did not load: ${response.status()}`);
  });
  page.on("request", (request) => {
    if (!/^(?:https?:\/\/(?:127\.0\.0\.1|localhost):|file:)/.test(request.url()))
      note(`It asked for ${request.url()}`);
  });
  return page;
}

export function expectNoComplaints(page: Page): void {
  expect(complaints.get(page)).toEqual([]);
}

export async function createAdmin(page: Page, link: string): Promise<void> {
  await page.goto(link);
  await page.getByLabel("E-mail address").fill(EMAIL);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create the admin" }).click();
  await expect(page.getByRole("button", { name: "Sign out" })).toBeEnabled();
}

export function clipboardOf(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText());
}

const WIDE = { width: 1440, height: 900 };
export const PHONE = { width: 360, height: 780 };

/** Every rule is run once. Each further look runs only those that it can change. */
const LOOKS = [
  { name: "dark", colorScheme: "dark", viewport: WIDE, rules: ["color-contrast", "link-in-text-block"] },
  {
    name: "phone",
    colorScheme: "light",
    viewport: PHONE,
    rules: ["scrollable-region-focusable", "link-name", "button-name"],
  },
  { name: "light", colorScheme: "light", viewport: WIDE, rules: undefined },
] as const;

/** Saves the page, if `CASEBOOK_SCREENSHOTS` names a folder. */
export async function photograph(page: Page, name: string): Promise<void> {
  const folder = process.env.CASEBOOK_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), caret: "initial" });
}

/**
 * In light, dark and at a phone's width, the page as it stands has no serious accessibility fault and does
 * not scroll sideways.
 */
export async function expectPresentable(page: Page, name: string, { colours = true } = {}): Promise<void> {
  for (const look of LOOKS.filter(({ colorScheme }) => colours || colorScheme === "light")) {
    await page.setViewportSize(look.viewport);
    await page.emulateMedia({ colorScheme: look.colorScheme });
    const overflow = await page.evaluate(() => {
      for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
      return document.documentElement.scrollWidth - window.innerWidth;
    });
    await photograph(page, `${name}-${look.name}`);
    expect.soft(overflow, `${name}, ${look.name}: sideways scroll`).toBeLessThanOrEqual(0);

    const faults = await seriousFaults(page, {
      only: look.rules,
      without: colours ? [] : ["color-contrast"],
    });
    expect.soft(faults, `${name}, ${look.name}`).toEqual([]);
  }
  expectNoComplaints(page);
}

/** The same, for an address in English and in Chinese, whose colours are the same. It leaves the page in English. */
export async function expectPresentableAt(page: Page, address: string, name: string): Promise<void> {
  for (const language of ["zh-Hans", "en"]) {
    const url = new URL(address);
    url.searchParams.set("lang", language);
    await page.goto(url.href);
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    await expectPresentable(page, `${name}-${language}`, { colours: language === "en" });
  }
}

/** Pastes an error on the home page, and follows it to its article. */
export async function followError(page: Page, home: string, error: string, slug: string): Promise<void> {
  await page.goto(home);
  await page.getByLabel("Paste an error").fill(error);
  await page.getByRole("button", { name: "Find the case" }).click();
  await expect(page).toHaveURL(`${home}/cases/${slug}`);
}

/** Shares the result beside an article, and opens the link as someone with no account. */
export async function shareWithColleague(
  page: Page,
  browser: Browser,
  { masked = false } = {},
): Promise<Page> {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByLabel("Mask names and addresses").setChecked(masked);
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  const colleague = await newVisitor(browser);
  await colleague.goto(link);
  return colleague;
}

/** A case on a cluster's page, among those that its credentials can run this far. */
export function accessTo(page: Page, degree: string, slug: string): Locator {
  return page
    .getByRole("region", { name: "What these credentials can check" })
    .locator("details", { hasText: degree })
    .locator(`[data-case="${slug}"]`);
}

/** The page counts every case of the catalogue, under the status that the API gives it. */
export async function expectTally(page: Page, { results = [] }: RunJson, cases: unknown[]): Promise<void> {
  const counted = STATUSES.flatMap((status) => {
    const count = results.filter((result) => result.status === status).length;
    return count > 0 ? new RegExp(`^${status.replace("-", " ")} ${count} cases?$`, "i") : [];
  });
  await expect(page.getByRole("list", { name: `${cases.length} cases` }).getByRole("listitem")).toHaveText(
    counted,
  );
}
