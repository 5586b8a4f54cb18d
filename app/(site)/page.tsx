import type { ReactNode } from "react";
import { CaseList } from "@/components/article/case-list";
import { RecordingOffer } from "@/components/checking/recording-offer";
import { firstOutcome } from "@/components/search/first-outcome";
import { PasteBox } from "@/components/search/paste-box";
import { Marked } from "@/components/ui/text";
import { getVisit, type PageProps, queryOf } from "@/components/visit";
import { TeamShelf } from "@/components/write-ups/team-shelf";
import { hasRole } from "@/lib/access/caller";
import { findCase } from "@/lib/services/catalogue";
import { MOST_QUERY_BYTES } from "@/lib/services/search";

export default async function HomePage(props: PageProps): Promise<ReactNode> {
  const [query, visit] = await Promise.all([queryOf(props), getVisit()]);
  const { t } = visit.locale;
  return (
    <div className="page max-w-6xl space-y-12 sm:pt-16">
      <div className="mx-auto max-w-3xl space-y-5">
        <header className="space-y-3">
          <h1 className="page-title sm:text-4xl">{t("home.title")}</h1>
          <p className="text-base text-muted">
            <Marked text={t("home.lead")} />
          </p>
        </header>
        <PasteBox
          first={await firstOutcome(query, visit)}
          mayWrite={hasRole(visit.caller, "editor")}
          mostBytes={MOST_QUERY_BYTES}
          example={findCase("subpath-configmap-stale").article.signatures[0]?.example}
        />
        <RecordingOffer visit={visit} />
      </div>
      <TeamShelf area={query.get("area")} visit={visit} />
      <CaseList chosen={query.get("area")} locale={visit.locale} />
    </div>
  );
}
