import type { ReactNode } from "react";
import { MutedTag } from "@/components/findings/muting";
import { ObjectName } from "@/components/findings/object-name";
import { Pager } from "@/components/findings/pager";
import { pageOf } from "@/components/findings/paging";
import { StatusTag } from "@/components/findings/status";
import { BackLink } from "@/components/ui/back-link";
import { Notice } from "@/components/ui/notice";
import { Rich } from "@/components/ui/text";
import { formatRich } from "@/lib/i18n/format";
import { titleOf } from "@/lib/services/catalogue";
import { COMPARISON_PARTS, type ComparisonPart, type RunComparison } from "@/lib/services/history-comparison";
import type { HistoryProps } from "./history-page";
import { Panel } from "./panel";
import { RunLine } from "./run-line";

const WORDS = {
  appeared: ["history.appearedTitle", "history.appearedLead"],
  fixed: ["history.fixedTitle", "history.fixedLead"],
  unconfirmed: ["history.unconfirmedTitle", "history.unconfirmedLead"],
  uncovered: ["history.uncoveredTitle", "history.uncoveredLead"],
  unchanged: ["history.unchangedTitle", "history.unchangedLead"],
} as const;

interface ComparisonProps extends HistoryProps {
  comparison: RunComparison;
}

export function ComparisonPage(props: ComparisonProps): ReactNode {
  const { comparison, cluster, visit } = props;
  const { t } = visit.locale;
  const parts = COMPARISON_PARTS.filter((part) => comparison[part].length > 0);
  return (
    <div className="page max-w-5xl space-y-5">
      <header className="space-y-2">
        <BackLink href={`/clusters/${cluster.id}/history`}>
          {t("history.pageTitle", { name: cluster.name })}
        </BackLink>
        <h1 className="page-title">{t("history.comparisonTitle")}</h1>
      </header>
      <div className="grid grid-cols-1 gap-5 sm:grid-cols-2">
        {(["earlier", "later"] as const).map((side) => (
          <Panel key={side} id={side} title={t(side === "earlier" ? "history.earlier" : "history.later")}>
            <ul className="border-t px-4 text-sm">
              <RunLine run={comparison[side]} visit={visit} />
            </ul>
          </Panel>
        ))}
      </div>
      {parts.length === 0 && <Notice tone="info">{t("history.noneInEither")}</Notice>}
      {parts.map((part) => (
        <Part key={part} part={part} {...props} />
      ))}
    </div>
  );
}

function Part({ part, comparison, query, visit }: ComparisonProps & { part: ComparisonPart }): ReactNode {
  const { locale, catalogue } = visit;
  const { t, language } = locale;
  const [title, lead] = WORDS[part];
  const page = pageOf(comparison[part], query, part);
  const run = part === "fixed" || part === "unconfirmed" ? comparison.earlier : comparison.later;
  const aside = `${t("report.findings", { count: page.total })} · ${t(lead)}`;
  return (
    <Panel id={part} title={t(title)} aside={<p className="text-xs text-muted">{aside}</p>}>
      <ul className="text-sm">
        {page.items.map(({ id, case: slug, status, object, summary, muted }) => (
          <li key={id} data-case={slug} className="space-y-1 border-t px-4 py-3">
            <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
              {run === comparison.later && <StatusTag status={status} locale={locale} />}
              <ObjectName of={object} />
              {muted && <MutedTag locale={locale} />}
              <a href={`/runs/${run.id}?finding=${id}`} className="link font-medium sm:ml-auto">
                {titleOf(slug, language, catalogue)}
              </a>
            </p>
            <p className="leading-6">
              <Rich text={formatRich(summary, language)} />
            </p>
          </li>
        ))}
      </ul>
      <Pager page={page} name={part} label={t(title)} view={{ query, locale }} />
    </Panel>
  );
}
