import type { ReactNode } from "react";
import type { Locale } from "@/components/locale";
import { Tag } from "@/components/ui/tag";
import { Facts } from "@/components/ui/text";
import { LANGUAGE_NAMES } from "@/lib/i18n/languages";
import { joinNames } from "@/lib/i18n/list";
import type { Target } from "@/lib/services/notification-targets";
import { TargetButtons } from "./target-buttons";
import type { ClusterChoice } from "./target-form";

interface TargetListProps {
  targets: Target[];
  clusters: ClusterChoice[];
  locale: Locale;
}

export function TargetList({ targets, clusters, locale: { t, language } }: TargetListProps): ReactNode {
  if (targets.length === 0) return <p className="text-sm text-muted">{t("watching.noTargets")}</p>;
  const namesOf = (some: ClusterChoice[]): string =>
    joinNames(
      some.map(({ name }) => name),
      language,
    );
  return (
    <ul className="divide-y">
      {targets.map((target) => {
        const { id, name, kind, enabled, signed, allClusters, clusterIds } = target;
        const named = clusters.filter((each) => clusterIds.includes(each.id));
        const leftOut = clusters.filter((each) => each.limited && !named.includes(each));
        const all =
          leftOut.length > 0 ? t("watching.allBut", { names: namesOf(leftOut) }) : t("watching.allClusters");
        return (
          <li key={id} className="space-y-3 py-4 last:pb-0">
            <div className="space-y-0.5">
              <div className="flex items-start justify-between gap-3">
                <h3 className="min-w-0 font-medium">{name}</h3>
                {!enabled && <Tag tone="idle">{t("watching.paused")}</Tag>}
              </div>
              <Facts
                className="text-sm"
                items={[
                  t(`watching.${kind}`),
                  signed && t("watching.signed"),
                  LANGUAGE_NAMES[target.language],
                  allClusters ? all : namesOf(named) || t("watching.noClusters"),
                ]}
              />
            </div>
            <TargetButtons target={target} clusters={clusters} />
          </li>
        );
      })}
    </ul>
  );
}
