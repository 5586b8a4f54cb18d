import Link from "next/link";
import type { ReactNode } from "react";
import { SearchShortcut } from "@/components/search/search-shortcut";
import { RequestButton } from "@/components/ui/request-button";
import type { Visit } from "@/components/visit";
import { hasRole } from "@/lib/access/caller";
import { LanguageSwitch } from "./language-switch";
import { Logo } from "./logo";
import { NavLink, SignInLink } from "./nav-link";

export function Header({
  visit: {
    locale: { t },
    caller,
  },
}: {
  visit: Visit;
}): ReactNode {
  return (
    <header className="border-b bg-surface print:hidden">
      <a href="#content" className="button absolute top-2 left-2 z-10 not-focus:sr-only">
        {t("shell.skip")}
      </a>
      <div className="mx-auto flex max-w-[100rem] flex-wrap items-center gap-x-6 gap-y-1 px-4 py-2.5 sm:px-6">
        <Link href="/" prefetch={false} className="rounded-md">
          <Logo />
        </Link>
        <nav aria-label={t("shell.main")} className="flex flex-wrap max-sm:order-last max-sm:w-full sm:gap-1">
          <NavLink href="/" covers={["/cases/"]}>
            {t("shell.cases")}
          </NavLink>
          <NavLink href="/clusters" covers={["/clusters/", "/runs/"]}>
            {t("shell.clusters")}
          </NavLink>
          {caller && (
            <NavLink href="/write-ups" covers={["/write-ups/"]}>
              {t("shell.writeUps")}
            </NavLink>
          )}
          {caller && <NavLink href="/compare">{t("shell.compare")}</NavLink>}
          {hasRole(caller, "editor") && <NavLink href="/shares">{t("shell.shares")}</NavLink>}
          {caller && (
            <NavLink href="/settings" covers={["/settings/"]}>
              {t("shell.settings")}
            </NavLink>
          )}
        </nav>
        <div className="ml-auto flex items-center gap-2">
          <SearchShortcut />
          <LanguageSwitch />
          {caller ? (
            <RequestButton method="DELETE" path="/api/v1/session" then="/" className="button-quiet">
              {t("shell.signOut")}
            </RequestButton>
          ) : (
            <SignInLink className="button-quiet">{t("shell.signIn")}</SignInLink>
          )}
        </div>
      </div>
    </header>
  );
}
