// Walks every page of support/access-table.ts in both forms of Chinese. The other specs do their work in English.
import { expect, test } from "@playwright/test";
import { type Row, ROWS } from "./support/access-table";
import { join, World } from "./support/access-world";
import { Casebook } from "./support/casebook";
import { expectNoComplaints, expectPresentable, newVisitor, photograph, PHONE } from "./support/pages";

const PAGES = ROWS.filter(
  ({ method, path }) => method === "GET" && !/^\/(api\/|metrics)|\/export$/.test(path),
);
/** Common in the interface, and written otherwise in the other form. */
const FOREIGN = { "zh-Hans": /[檢設錄員這為]/, "zh-Hant": /[检设录员这为]/ };

let casebook: Casebook;
let world: World;
let admin: Record<string, string>;

test.beforeAll(async () => {
  casebook = await Casebook.start();
  world = new World(casebook);
  admin = await join(casebook, "admin@example.com", "admin");
  await world.one("findings");
});
test.afterAll(() => casebook.dispose());

async function addressOf({ path, query }: Pick<Row, "path" | "query">) {
  return casebook.url + (await world.withQuery(await world.fill(path), query));
}

for (const [language, foreign] of Object.entries(FOREIGN)) {
  test(`every page is in ${language}, and fits a phone`, async ({ browser }) => {
    const locale = language === "zh-Hans" ? "zh-CN" : "zh-TW";
    const page = await newVisitor(browser, { locale, viewport: PHONE });
    for (const row of PAGES) {
      await page.setExtraHTTPHeaders(row.least === "anyone" ? {} : admin);
      expect((await page.goto(await addressOf(row)))?.status(), row.route).toBe(200);
      await expect(page.locator("html"), row.route).toHaveAttribute("lang", language);
      const text = await page.locator("main").innerText();
      expect.soft(text, row.route).toMatch(/\p{Script=Han}/u);
      expect.soft(text, row.route).not.toMatch(foreign);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      expect.soft(width, row.route).toBeLessThanOrEqual(PHONE.width);
      await photograph(page, `${language}${row.path.replaceAll(/\W+/g, "-")}`);
    }
    expectNoComplaints(page);
    await page.context().close();
  });
}

test("the preview of a share, which the other specs meet only in a frame, is presentable", async ({
  browser,
}) => {
  const page = await newVisitor(browser, { extraHTTPHeaders: admin });
  await page.goto(await addressOf({ path: "/runs/[id]/preview" }));
  await expectPresentable(page, "share-preview");
  await page.context().close();
});
