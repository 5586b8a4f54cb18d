import Link from "next/link";
import type { ReactNode } from "react";
import { RunTag } from "@/components/clusters/run-tag";
import type { Locale } from "@/components/locale";
import { Notice } from "@/components/ui/notice";
import { Tag } from "@/components/ui/tag";
import { Code, Facts, Rich } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { ifFound, type Visit } from "@/components/visit";
import { hasRole } from "@/lib/access/caller";
import { formatRich } from "@/lib/i18n/format";
import { joinNames } from "@/lib/i18n/list";
import type { Caller } from "@/lib/services/accounts";
import type { Cluster } from "@/lib/services/clusters";
import { followersOf } from "@/lib/services/notification-log";
import { getSchedule, readScheduleSettings, type Schedule } from "@/lib/services/schedules";
import { inLargestUnit } from "./interval";
import { ScheduleButtons } from "./schedule-buttons";
import type { Plan } from "./schedule-form";
import { Upcoming } from "./upcoming";

interface ScheduleCardProps {
  cluster: Cluster;
  visit: Visit & { caller: Caller };
}

export async function ScheduleCard({ cluster, visit }: ScheduleCardProps): Promise<ReactNode> {
  const { caller, locale, catalogue } = visit;
  const { t, language } = locale;
  const schedule = await ifFound(() => getSchedule(caller, cluster.id));
  const followers = await followersOf(caller, cluster.id);
  const isAdmin = hasRole(caller, "admin");

  return (
    <section aria-labelledby="schedule-title" className="card space-y-3 p-5">
      <div className="flex items-center justify-between gap-3">
        <h2 id="schedule-title" className="section-title">
          {t("watching.schedule")}
        </h2>
        {schedule?.enabled === false && <Tag tone="idle">{t("watching.paused")}</Tag>}
      </div>
      {schedule ? (
        <ScheduleFacts schedule={schedule} locale={locale} />
      ) : (
        <p className="text-sm text-muted">
          {t(cluster.pushOnly ? "pushing.bySchedule" : "watching.noSchedule")}
        </p>
      )}
      <p className="text-sm text-muted">
        {followers.length > 0
          ? t("watching.followers", { names: joinNames(followers, language) })
          : t("watching.noFollowers")}{" "}
        {isAdmin && (
          <Link href="/settings/notifications" prefetch={false} className="link">
            {t("watching.manageTargets")}
          </Link>
        )}
      </p>
      {isAdmin && !cluster.pushOnly && (
        <ScheduleButtons
          clusterId={cluster.id}
          plan={schedule && planOf(schedule)}
          shortestSeconds={readScheduleSettings().shortestSeconds}
          cases={catalogue.cases.map(({ article }) => ({
            id: article.slug,
            label: article.text[language].title,
          }))}
        />
      )}
    </section>
  );
}

function planOf({ intervalSeconds, cron, timeZone, cases, namespaces, enabled }: Schedule): Plan {
  return { intervalSeconds, cron, timeZone, cases, namespaces, enabled };
}

function ScheduleFacts({ schedule, locale }: { schedule: Schedule; locale: Locale }): ReactNode {
  const { t, language } = locale;
  const { intervalSeconds, cron, timeZone, cases, namespaces, nextRunAt, lastRun, problem } = schedule;
  const interval = intervalSeconds === null ? undefined : inLargestUnit(intervalSeconds);
  return (
    <>
      <Facts
        className="text-sm"
        items={[
          interval && (
            <strong className="font-medium text-ink">
              {t(`watching.every_${interval.unit}`, { count: interval.count })}
            </strong>
          ),
          cron && <Code text={cron} />,
          timeZone,
          cases ? t("report.cases", { count: cases.length }) : t("clusters.allCases"),
          namespaces && t("report.inNamespaces", { namespaces: namespaces.join(", ") }),
        ]}
      />
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-6 gap-y-1.5 text-sm">
        {nextRunAt && (
          <>
            <dt className="text-muted">{t("watching.nextRun")}</dt>
            <dd>
              <Upcoming at={nextRunAt} locale={locale} />
            </dd>
          </>
        )}
        <dt className="text-muted">{t("watching.lastRun")}</dt>
        <dd>
          {lastRun ? (
            <Link
              href={`/runs/${lastRun.id}`}
              prefetch={false}
              className="flex w-fit flex-wrap items-center gap-2"
            >
              <Time at={lastRun.createdAt} locale={locale} />
              <RunTag run={lastRun} locale={locale} />
            </Link>
          ) : (
            t("watching.noRun")
          )}
        </dd>
      </dl>
      {problem && (
        <Notice tone="warn">
          <p>
            <Rich text={formatRich(problem, language)} />
          </p>
        </Notice>
      )}
    </>
  );
}
