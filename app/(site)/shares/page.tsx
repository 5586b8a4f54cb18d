import type { ReactNode } from "react";
import { getRoleVisit } from "@/components/role-visit";
import { ShareList } from "@/components/sharing/share-list";
import { titled } from "@/components/visit";
import { readOversightSettings } from "@/lib/services/oversight-settings";
import { listShares } from "@/lib/services/shares";

export const generateMetadata = titled("links.title");

export default async function SharesPage(): Promise<ReactNode> {
  const visit = await getRoleVisit("editor");
  const { caller, origin, locale } = visit;
  const lead = readOversightSettings().sharesNeedSignIn ? "oversight.membersLinksLead" : "links.lead";
  return (
    <div className="page max-w-5xl space-y-6">
      <header className="space-y-2">
        <h1 className="page-title">{locale.t("links.title")}</h1>
        <p className="text-muted">{locale.t(lead)}</p>
      </header>
      <ShareList shares={await listShares(caller, origin)} visit={visit} />
    </div>
  );
}
