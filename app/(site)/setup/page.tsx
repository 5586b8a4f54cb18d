import Link from "next/link";
import type { ReactNode } from "react";
import { AccountCard } from "@/components/account/account-card";
import { AccountForm } from "@/components/account/account-form";
import { DeadEnd } from "@/components/ui/dead-end";
import { getVisit, type PageProps, queryOf, titled } from "@/components/visit";
import { inspectOneTimeLink, PASSWORD_LENGTH } from "@/lib/services/accounts";

export const generateMetadata = titled("ownAccount.title");

export default async function SetupPage(props: PageProps): Promise<ReactNode> {
  const [
    query,
    {
      locale: { t },
    },
  ] = await Promise.all([queryOf(props), getVisit()]);
  const token = query.get("token") ?? "";
  const link = await inspectOneTimeLink(token);
  if (!link) {
    return (
      <DeadEnd title={t("account.spent")} body={t("account.spentBody")}>
        <Link href="/sign-in" prefetch={false} className="button">
          {t("account.signIn")}
        </Link>
      </DeadEnd>
    );
  }
  const { email } = link;
  const title = t(email ? "account.reset" : "account.setup");
  return (
    <AccountCard title={title} lead={email ? t("account.resetLead", { email }) : t("account.setupLead")}>
      <AccountForm submit={title} next="/" link={{ token, email, leastLength: PASSWORD_LENGTH.least }} />
    </AccountCard>
  );
}
