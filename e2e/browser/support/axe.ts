import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

/** The part of axe's own state that is used here. */
interface Rule {
  id: string;
  impact?: string;
  matches: (element: Element, ...rest: unknown[]) => boolean;
  matchesEach?: Rule["matches"];
}

const ofBuilder = createRequire(createRequire(import.meta.url).resolve("@axe-core/playwright"));
const SOURCE = readFileSync(ofBuilder.resolve("axe-core/axe.min.js"), "utf8");

/** What axe rates as serious or critical: by the rules that are named, or else by all that are not left out. */
export async function seriousFaults(
  page: Page,
  { only, without = [] }: { only?: readonly string[]; without?: string[] } = {},
): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${SOURCE}\n;undefined`);
  const lesser = await page.evaluate(prepareRules);
  // The builder would send the source twice more.
  const axe = new AxeBuilder({ page, axeSource: ";" })
    .setLegacyMode()
    .options({ iframes: false, reporter: "no-passes", preload: false });
  if (only) axe.withRules([...only]);
  else axe.disableRules([...lesser, ...without]);
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""} ${nodes[0]?.failureSummary ?? ""}`);
}

/**
 * Runs in the page, and gives the rules that can find nothing serious. Contrast is most of axe's work, and an article
 * has hundreds of texts that are painted alike, from the root down. Of each such set, it has three measured.
 */
function prepareRules(): string[] {
  const { rules } = (window as unknown as { axe: { _audit: { rules: Rule[] } } }).axe._audit;
  const contrast = rules.find(({ id }) => id === "color-contrast");
  if (!contrast) throw new Error("axe has no rule for contrast.");
  const matchesEach = (contrast.matchesEach ??= contrast.matches);

  const paints = new Map<Element, string>();
  const paintOf = (element: Element | null): string => {
    if (!element) return "";
    const known = paints.get(element);
    if (known) return known;
    const { color, backgroundColor, backgroundImage, opacity, fontSize, fontWeight } =
      getComputedStyle(element);
    const own = [element.tagName, element.getAttribute("class"), element.checkVisibility()];
    const style = [color, backgroundColor, backgroundImage, opacity, fontSize, fontWeight];
    const paint = [paintOf(element.parentElement), ...own, ...style].join();
    paints.set(element, paint);
    return paint;
  };
  const measured = new Map<string, number>();
  contrast.matches = (element, ...rest) => {
    // axe passes no judgement on a single character, so that cannot stand for others.
    const paint = `${paintOf(element)} ${String(element.textContent.trim().length > 1)}`;
    const count = measured.get(paint) ?? 0;
    if (count === 3 || !matchesEach(element, ...rest)) return false;
    measured.set(paint, count + 1);
    return true;
  };
  return rules.filter(({ impact }) => impact === "minor" || impact === "moderate").map(({ id }) => id);
}
