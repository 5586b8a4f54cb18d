import type { ReactNode } from "react";
import { ObjectName } from "@/components/findings/object-name";
import { Quote } from "@/components/findings/quote";
import type { ReportView } from "@/components/findings/view-options";
import type { Locale } from "@/components/locale";
import { Notice } from "@/components/ui/notice";
import { Facts } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import type { UnexplainedWarning } from "@/lib/diagnosis/diagnosis";
import { namespaceOf } from "@/lib/diagnosis/parties";
import { bearsOn, type Filters } from "./filters";
import { Section } from "./section";
import { ShortList } from "./short-list";

/** Warning events that no finding accounts for, so that an unknown problem never looks like health. */
export function Warnings({ filters, view }: { filters: Filters; view: ReportView }): ReactNode {
  const { report, locale } = view;
  const { t } = locale;
  if (!report.surroundings || report.source.problem) return null;
  const { unexplained, eventsRead, leftOut } = report.surroundings;
  const shown = unexplained.filter(({ objects: [first] }) => bearsOn(filters, first && namespaceOf(first)));
  const lead = unexplained.length > 0 ? "overview.warningsLead" : eventsRead && "overview.noWarnings";
  return (
    <Section id="warnings" title={t("overview.warningsTitle")} lead={lead ? t(lead) : undefined}>
      {!eventsRead && <Notice tone="unsure">{t("overview.eventsUnread")}</Notice>}
      <ShortList
        items={shown.map((warning, index) => (
          <Warning key={index} warning={warning} locale={locale} />
        ))}
        hidden={unexplained.length - shown.length}
        leftOut={leftOut.unexplained}
        view={view}
      />
    </Section>
  );
}

function Warning({
  warning: { reason, objects, objectCount, count, text, lastAt },
  locale,
}: {
  warning: UnexplainedWarning;
  locale: Locale;
}): ReactNode {
  const { t } = locale;
  return (
    <li className="space-y-1">
      <Facts
        className="text-xs"
        items={[
          <bdi key="reason" className="text-sm font-semibold text-ink">
            {reason}
          </bdi>,
          count > 1 && t("report.times", { count }),
          lastAt && <Time at={lastAt} locale={locale} />,
        ]}
      />
      <Facts
        className="text-xs"
        items={[
          ...objects.map((object, index) => <ObjectName key={index} of={object} />),
          objectCount > objects.length && t("overview.rest", { count: objectCount - objects.length }),
        ]}
      />
      <Quote>{text}</Quote>
    </li>
  );
}
