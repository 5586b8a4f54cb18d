import type { ReactNode } from "react";
import { NavLink } from "@/components/shell/nav-link";
import { getMemberVisit } from "@/components/visit";
import { hasRole } from "@/lib/access/caller";

/** Each page gives its own `h1`, and checks the role itself. */
export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const {
    caller,
    locale: { t },
  } = await getMemberVisit();
  return (
    <div className="page max-w-5xl space-y-6">
      <nav aria-label={t("shell.settings")} className="flex flex-wrap border-b pb-3 sm:gap-1">
        <NavLink href="/settings">{t("ownAccount.title")}</NavLink>
        <NavLink href="/settings/tokens">{t("tokens.title")}</NavLink>
        {hasRole(caller, "admin") && (
          <>
            <NavLink href="/settings/people">{t("people.title")}</NavLink>
            <NavLink href="/settings/notifications">{t("settingsTabs.notifications")}</NavLink>
            <NavLink href="/settings/audit">{t("settingsTabs.audit")}</NavLink>
          </>
        )}
      </nav>
      {children}
    </div>
  );
}
