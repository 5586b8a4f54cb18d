import Link from "next/link";
import type { ReactNode } from "react";
import { AccountCard } from "@/components/account/account-card";
import { AccountForm } from "@/components/account/account-form";
import { DeadEnd } from "@/components/ui/dead-end";
import { Notice } from "@/components/ui/notice";
import { getVisit, type PageProps, queryOf, titled } from "@/components/visit";
import { PASSWORD_LENGTH } from "@/lib/services/accounts";
import { inspectInvite } from "@/lib/services/invites";

export const generateMetadata = titled("invites.join");

export default async function InvitePage(props: PageProps): Promise<ReactNode> {
  const [query, { caller, locale }] = await Promise.all([queryOf(props), getVisit()]);
  const { t } = locale;
  const token = query.get("token") ?? "";
  const invite = await inspectInvite(token);
  if (!invite) {
    return (
      <DeadEnd title={t("invites.spent")} body={t("invites.spentBody")}>
        <Link href="/sign-in" prefetch={false} className="button">
          {t("account.signIn")}
        </Link>
      </DeadEnd>
    );
  }
  const { role, email } = invite;
  const lead = t("invites.joinLead", { role: t(`roles.${role}`), may: t(`roleHints.${role}`) });
  return (
    <AccountCard title={t("invites.join")} lead={lead}>
      {caller?.email && <Notice tone="warn">{t("invites.signedIn", { email: caller.email })}</Notice>}
      <AccountForm
        submit={t("invites.accept")}
        next="/"
        link={{ token, email: email ?? undefined, leastLength: PASSWORD_LENGTH.least, isInvite: true }}
      />
    </AccountCard>
  );
}
