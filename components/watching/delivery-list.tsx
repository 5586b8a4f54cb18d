import { Clock } from "lucide";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Locale } from "@/components/locale";
import { Tag } from "@/components/ui/tag";
import { Facts } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import type { Delivery } from "@/lib/services/notification-log";
import { Upcoming } from "./upcoming";

interface DeliveryListProps {
  deliveries: Delivery[];
  namesClusters?: boolean;
  locale: Locale;
}

export function DeliveryList({ deliveries, namesClusters, locale }: DeliveryListProps): ReactNode {
  const { t } = locale;
  if (deliveries.length === 0) return <p className="text-sm text-muted">{t("watching.noMessages")}</p>;
  return (
    <ul className="divide-y text-sm">
      {deliveries.map((delivery) => {
        const { id, target, cluster, runId, headline, attempts, problem, createdAt, nextAttemptAt } =
          delivery;
        return (
          <li key={id} data-delivery={delivery.state} className="space-y-1 py-2.5 first:pt-0 last:pb-0">
            <div className="flex items-start justify-between gap-3">
              <div className="min-w-0">
                {runId ? (
                  <Link href={`/runs/${runId}`} prefetch={false} className="font-medium hover:underline">
                    {namesClusters && cluster && `${cluster.name} · `}
                    {headline}
                  </Link>
                ) : (
                  <p className="font-medium">{t("watching.testMessage")}</p>
                )}
                <Facts
                  className="text-xs"
                  items={[
                    t("watching.to", { name: target.name }),
                    <Time key="created" at={createdAt} locale={locale} />,
                    attempts > 1 && t("watching.attempts", { count: attempts }),
                    nextAttemptAt && attempts > 0 && (
                      <>
                        {t("watching.nextAttempt")} <Upcoming at={nextAttemptAt} locale={locale} />
                      </>
                    ),
                  ]}
                />
              </div>
              <DeliveryTag delivery={delivery} locale={locale} />
            </div>
            {problem && <p className="text-xs leading-5 text-muted">{problem}</p>}
          </li>
        );
      })}
    </ul>
  );
}

function DeliveryTag({ delivery, locale: { t } }: { delivery: Delivery; locale: Locale }): ReactNode {
  if (delivery.state === "sent") return <Tag tone="good">{t("watching.sent")}</Tag>;
  if (delivery.state === "failed") return <Tag tone="bad">{t("watching.failed")}</Tag>;
  return (
    <Tag tone={delivery.problem ? "warn" : "idle"} icon={Clock}>
      {t(delivery.problem ? "watching.retrying" : "watching.waiting")}
    </Tag>
  );
}
