import { z } from "zod";
import * as declared from "@/cases/differences";
import { type Both, type CaseDifferences, compare, type Comparison, type Row } from "@/lib/compare";
import { formatRich, type RichText } from "@/lib/i18n/format";
import type { Language } from "@/lib/i18n/languages";
import { defineTask, doAsideIfLarge } from "./aside";
import { builtInArticles } from "./catalogue";

export { MOST_BYTES as MOST_RESOURCE_BYTES, type Row, type Shown } from "@/lib/compare";

export const compareSchema = z.strictObject({ good: z.string(), bad: z.string() });

export interface Difference extends Row {
  /** Why it matters, when a case knows it. */
  why?: RichText;
  case?: { slug: string; title: string };
}

export interface ComparisonReport extends Omit<Comparison, "warning" | "differences"> {
  warning?: RichText;
  differences: Difference[];
}

/** The texts may hold secrets: never store or log them. */
export function compareResources(texts: Both<string>, language: Language): ComparisonReport {
  const { warning, differences, ...rest } = compare(texts, Object.values<CaseDifferences>(declared));
  return {
    ...rest,
    warning: warning && formatRich(warning, language),
    differences: differences.map(({ known, ...row }) => {
      const article = builtInArticles.find(({ slug }) => slug === known?.slug);
      return {
        ...row,
        why: known && formatRich(known.why, language),
        case: article && { slug: article.slug, title: article.text[language].title },
      };
    }),
  };
}

export const comparing = defineTask("compare", (given: Parameters<typeof compareResources>) =>
  compareResources(...given),
);

/** As the server does it, with no long hold on the thread. */
export function compareAside(texts: Both<string>, language: Language): Promise<ComparisonReport> {
  return doAsideIfLarge(comparing, [texts, language], [texts.good, texts.bad]);
}
