import type { ReactNode } from "react";
import type { Locale } from "@/components/locale";
import { RequestButton } from "@/components/ui/request-button";
import { Tag } from "@/components/ui/tag";
import { Time } from "@/components/ui/time";
import { hasRole } from "@/lib/access/caller";
import type { ApiToken } from "@/lib/services/api-tokens";
import { ConfirmButton } from "./confirm-button";
import { Badge, Row } from "./row";

interface TokenListProps {
  tokens: ApiToken[];
  clusters: { id: string; name: string }[];
  showsOwners?: boolean;
  locale: Locale;
}

export function TokenList({ tokens, clusters, showsOwners, locale }: TokenListProps): ReactNode {
  const { t } = locale;
  if (tokens.length === 0) return <p className="empty">{t("tokens.empty")}</p>;
  return (
    <ul className="card divide-y">
      {tokens.map(({ id, name, role, clusterId, owner, expired, expiresAt, lastUsedAt }) => (
        <Row
          key={id}
          title={name}
          tags={
            <>
              <Badge>{t(`roles.${role}`)}</Badge>
              {expired && <Tag tone="idle">{t("links.expired")}</Tag>}
              {owner && !expired && !hasRole(owner, role === "upload" ? "admin" : role) && (
                <Tag tone="warn">
                  {role === "upload"
                    ? t("tokens.suspended")
                    : t("tokens.capped", { role: t(`roles.${owner.role}`) })}
                </Tag>
              )}
            </>
          }
          facts={[
            showsOwners && (owner?.email ?? t("tokens.noOwner")),
            clusterId &&
              (clusters.find((cluster) => cluster.id === clusterId)?.name ?? t("tokens.noCluster")),
            lastUsedAt ? (
              <>
                {t("tokens.lastUsed")} <Time at={lastUsedAt} locale={locale} />
              </>
            ) : (
              t("tokens.neverUsed")
            ),
            !expired && (
              <>
                {t("links.live")} <Time at={expiresAt} locale={locale} />
              </>
            ),
          ]}
        >
          {expired ? (
            <RequestButton method="DELETE" path={`/api/v1/tokens/${id}`}>
              {t("people.remove")}
            </RequestButton>
          ) : (
            <ConfirmButton
              method="DELETE"
              path={`/api/v1/tokens/${id}`}
              label={t("links.revoke")}
              question={t("tokens.revokeQuestion", { name })}
              consequence={t("tokens.revokeBody")}
            />
          )}
        </Row>
      ))}
    </ul>
  );
}
