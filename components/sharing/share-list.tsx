import type { ReactNode } from "react";
import { ObjectName } from "@/components/findings/object-name";
import { CopyButton } from "@/components/ui/copy-button";
import { RequestButton } from "@/components/ui/request-button";
import { Tag } from "@/components/ui/tag";
import { Facts } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import type { Visit } from "@/components/visit";
import { formatPlain } from "@/lib/i18n/format";
import { sourceWords } from "@/lib/report/words";
import { titleOf } from "@/lib/services/catalogue";
import type { Share } from "@/lib/services/shares";

export function ShareList({
  shares,
  visit: { locale, catalogue },
}: {
  shares: Share[];
  visit: Visit;
}): ReactNode {
  const { t, language } = locale;
  if (shares.length === 0) return <p className="empty">{t("links.empty")}</p>;
  return (
    <ul className="card divide-y">
      {shares.map(
        ({ id, url, state, subject, maskNames, includeLogs, includeTeam, createdAt, expiresAt }) => (
          <li key={id} className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 p-4">
            <div className="min-w-60 flex-1 space-y-1">
              <p className="font-medium">
                {subject.case ? titleOf(subject.case, language, catalogue) : t("clusters.allCases")}
              </p>
              <Facts
                className="text-sm"
                items={[
                  subject.source.name ?? formatPlain(sourceWords[subject.source.type](), language),
                  subject.object && <ObjectName of={subject.object} />,
                  maskNames && t("links.masked"),
                  includeLogs && t("links.withLogs"),
                  includeTeam && t("oversight.withTeam"),
                  <>
                    {t("links.created")} <Time at={createdAt} locale={locale} />
                  </>,
                  state === "live" && (
                    <>
                      {t("links.live")} <Time at={expiresAt} locale={locale} />
                    </>
                  ),
                ]}
              />
            </div>
            {state === "live" ? (
              <div className="flex flex-wrap items-center gap-2">
                {url && (
                  <a href={url} className="button">
                    {t("links.view")}
                  </a>
                )}
                {url && <CopyButton t={t} text={url} label={t("links.copy")} className="" />}
                <RequestButton method="DELETE" path={`/api/v1/shares/${id}`} className="button-danger">
                  {t("links.revoke")}
                </RequestButton>
              </div>
            ) : (
              <Tag tone="idle">{t(`links.${state}`)}</Tag>
            )}
          </li>
        ),
      )}
    </ul>
  );
}
