import type { ReactNode } from "react";
import { hrefWith } from "@/components/findings/paging";
import type { Locale } from "@/components/locale";
import { exactTime } from "@/lib/i18n/time";
import type { AuditEntry, AuditPage } from "@/lib/services/audit-log";
import { actionLabel } from "./action-label";

interface AuditTableProps {
  page: AuditPage;
  query: URLSearchParams;
  locale: Locale;
}

export function AuditTable({ page: { entries, next }, query, locale }: AuditTableProps): ReactNode {
  const { t } = locale;
  if (entries.length === 0) return <p className="empty">{t("oversight.noEntries")}</p>;
  return (
    <>
      <div className="card overflow-clip">
        <table className="w-full text-left text-sm max-md:block">
          <thead className="bg-well text-xs text-muted max-md:hidden">
            <tr className="*:px-4 *:py-2 *:font-semibold">
              <th>{t("oversight.when")}</th>
              <th>{t("oversight.who")}</th>
              <th>{t("oversight.event")}</th>
              <th>{t("oversight.what")}</th>
            </tr>
          </thead>
          <tbody className="divide-y max-md:block">
            {entries.map((entry) => (
              <Row key={entry.id} entry={entry} locale={locale} />
            ))}
          </tbody>
        </table>
      </div>
      {(next ?? query.get("before")) && (
        <nav aria-label={t("report.pages")} className="flex gap-2">
          {query.get("before") && (
            <a href={hrefWith(query, { before: undefined })} className="button">
              {t("oversight.newest")}
            </a>
          )}
          {next && (
            <a href={hrefWith(query, { before: next })} rel="next" className="button ml-auto">
              {t("oversight.older")}
            </a>
          )}
        </nav>
      )}
    </>
  );
}

function Row({ entry, locale: { t } }: { entry: AuditEntry; locale: Locale }): ReactNode {
  const { at, action, actor, address, subject, details, count, lastAt } = entry;
  const facts = Object.entries(details).filter(([, value]) => value !== false && String(value ?? "") !== "");
  return (
    <tr className="align-top max-md:block max-md:space-y-1 max-md:p-3 max-md:*:block md:*:px-4 md:*:py-2.5">
      <td className="whitespace-nowrap text-muted tabular-nums">
        <time dateTime={at}>{exactTime(Date.parse(at))}</time>
      </td>
      <td className="wrap-anywhere md:min-w-48">
        {actor ? (actor.name ?? actor.id) : t("oversight.stranger")}
        <p className="font-mono text-xs text-muted">{address ?? (!actor && t("oversight.otherAddresses"))}</p>
      </td>
      <td className="md:min-w-40">
        <span className="font-medium">{actionLabel(action, t)}</span>
        {count > 1 && (
          <p className="text-xs text-muted">
            {t("oversight.repeated", { count, last: exactTime(Date.parse(lastAt)).slice(11) })}
          </p>
        )}
      </td>
      <td className="wrap-anywhere">
        {subject.id ? (
          <a
            href={`?${new URLSearchParams({ q: subject.id }).toString()}`}
            title={t("oversight.allAbout")}
            className="link"
          >
            {subject.name ?? subject.id}
          </a>
        ) : (
          subject.name
        )}
        <p className="font-mono text-xs leading-5 text-muted">
          {facts
            .map(([name, value]) => (value === true ? name : `${name}: ${[value].flat().join(", ")}`))
            .join(" · ")}
        </p>
      </td>
    </tr>
  );
}
