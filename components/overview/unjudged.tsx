import type { ReactNode } from "react";
import { groupUnknowns } from "@/components/findings/group-unknowns";
import { needsAttention } from "@/components/findings/status";
import { UnknownReason } from "@/components/findings/unknown-reason";
import type { ReportView } from "@/components/findings/view-options";
import { Disclosure } from "@/components/ui/disclosure";
import { namespaceOf } from "@/lib/diagnosis/parties";
import type { ReportResult } from "@/lib/report/report";
import { CaseTitle } from "./case-title";
import { bearsOn, type Filters, isInArea } from "./filters";
import { Section } from "./section";
import { ShortList } from "./short-list";

/** The filter on status does not hide this: an empty list of findings would then pass for health. */
export function Unjudged({ filters, view }: { filters: Filters; view: ReportView }): ReactNode {
  const { report, locale, inFull } = view;
  const { t } = locale;
  const all = report.results.filter(
    (result) => !result.supporting && needsAttention(result) && result.unknowns.length > 0,
  );
  if (all.length === 0) return null;
  const shown = all
    .filter((result) => isInArea(filters, result.case, view))
    .map((result) => ({
      ...result,
      unknowns: result.unknowns.filter(({ gap, object }) =>
        bearsOn(filters, gap?.namespace ?? (object && namespaceOf(object))),
      ),
    }))
    .filter(({ unknowns }) => unknowns.length > 0);

  const cases = (results: ReportResult[]): ReactNode => (
    <Disclosure label={t("report.cases", { count: results.length })} open={inFull || results.length === 1}>
      <ul className="-mt-1 space-y-1 pl-4 text-[0.8125rem]">
        {results.map((result) => (
          <li key={result.case} data-case={result.case}>
            <CaseTitle result={result} view={view} />
          </li>
        ))}
      </ul>
    </Disclosure>
  );
  // With the cluster out of reach, the one reason is given once, and not again for every kind.
  const items = report.source.problem
    ? [
        <li key="unread">
          <p>{t("overview.unread")}</p>
          {cases(shown)}
        </li>,
      ]
    : groupUnknowns({ ...report, results: shown }).map(({ reasons, results }, index) => (
        <UnknownReason key={index} reasons={reasons} view={view}>
          {cases(results)}
        </UnknownReason>
      ));
  return (
    <Section id="unjudged" title={t("overview.unjudgedTitle")}>
      <ShortList items={items} hidden={all.length - shown.length} view={view} />
    </Section>
  );
}
