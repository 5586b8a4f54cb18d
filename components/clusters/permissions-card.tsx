import type { ReactNode } from "react";
import type { Locale } from "@/components/locale";
import { formatRich } from "@/lib/i18n/format";
import { explainGrant, GRANTS, permissionsFor } from "@/lib/services/permissions";
import { teamCatalogue } from "@/lib/services/team-catalogue";
import { ManifestBuilder } from "./manifest-builder";

export async function PermissionsCard({
  namespaces = [],
  folded,
  locale: { t, language },
}: {
  namespaces?: string[];
  folded?: boolean;
  locale: Locale;
}): Promise<ReactNode> {
  const { cases } = await teamCatalogue();
  const grants = GRANTS.map((name) => ({ name, explanation: formatRich(explainGrant[name](), language) }));
  return (
    <section id="permissions" aria-labelledby="permissions-title" className="card min-w-0 space-y-4 p-5">
      <header className="space-y-1">
        <h2 id="permissions-title" className="section-title">
          {t("permissions.title")}
        </h2>
        <p className="text-sm text-muted">{t("permissions.lead")}</p>
      </header>
      <ManifestBuilder
        grants={grants}
        namespaces={namespaces}
        folded={folded}
        initial={permissionsFor({ namespaces, grants: [] }, language, cases)}
      />
    </section>
  );
}
