import type { ReactNode } from "react";
import { ObjectName } from "@/components/findings/object-name";
import type { ReportView } from "@/components/findings/view-options";
import { Rich } from "@/components/ui/text";
import { namespaceOf } from "@/lib/diagnosis/parties";
import { exactTime, shortDuration } from "@/lib/i18n/time";
import { bearsOn, type Filters } from "./filters";
import { Section } from "./section";
import { ShortList } from "./short-list";

/** Times are counted back from the run, which is what they matter to, however long ago that was. */
export function RecentChanges({ filters, view }: { filters: Filters; view: ReportView }): ReactNode {
  const { surroundings, takenAt } = view.report;
  const { t } = view.locale;
  if (!surroundings?.recent.length) return null;
  const { recent, leftOut } = surroundings;
  const shown = recent.filter(({ object }) => bearsOn(filters, namespaceOf(object)));
  return (
    <Section id="recent" title={t("overview.recentTitle")} lead={t("overview.recentLead")}>
      <ShortList
        items={shown.map(({ at, object, text }, index) => (
          <li key={index} className="grid grid-cols-[3.75rem_minmax(0,1fr)] items-baseline gap-x-2">
            <time dateTime={at} title={exactTime(Date.parse(at))} className="font-mono text-xs text-muted">
              −{shortDuration(Math.max(0, Date.parse(takenAt) - Date.parse(at)))}
            </time>
            <div>
              <p className="text-xs">
                <ObjectName of={object} />
              </p>
              <p className="text-[0.8125rem] leading-5">
                <Rich text={text} />
              </p>
            </div>
          </li>
        ))}
        hidden={recent.length - shown.length}
        leftOut={leftOut.recent}
        view={view}
      />
    </Section>
  );
}
