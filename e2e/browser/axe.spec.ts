// The accessibility check saves work on texts that are alike. It must still see the one that is not.
import { expect, test } from "@playwright/test";
import { seriousFaults } from "./support/axe";

for (const [what, last, rules] of [
  ["nothing wrong", "<div><p>Plain</p></div>", []],
  ["faint text", '<div><p style="color: #bbb">Faint</p></div>', ["color-contrast"]],
  ["a dark ground", '<div style="background: #222"><p>Drowned</p></div>', ["color-contrast"]],
  ["a faded parent", '<div style="opacity: 0.2"><p>Faded</p></div>', ["color-contrast"]],
  ["a nameless button", "<button></button>", ["button-name"]],
] as const) {
  test(`after many plain lines, it finds ${what}, each time`, async ({ page }) => {
    const plain = "<div><p>Plain</p></div>".repeat(20);
    await page.setContent(`<!doctype html><html lang="en"><title>Test</title><main>${plain}${last}</main>`);
    const found = async () => (await seriousFaults(page)).map((fault) => fault.split(":")[0]);
    expect([await found(), await found()]).toEqual([rules, rules]);
  });
}
