import type { ReactNode } from "react";
import { RecordingOffer } from "@/components/checking/recording-offer";
import { AddPushingCluster } from "@/components/pushing/add-pushing-cluster";
import type { Visit } from "@/components/visit";
import type { Caller } from "@/lib/services/accounts";
import { builtInArticles } from "@/lib/services/catalogue";
import { ConnectForm } from "./connect-form";
import { loadMachine } from "./load-machine";
import { PermissionsCard } from "./permissions-card";

export async function AddCluster({
  slug,
  visit,
  children,
}: {
  slug?: string;
  visit: Visit & { caller: Caller };
  /** Another way to a verdict, under the form. */
  children?: ReactNode;
}): Promise<ReactNode> {
  const { caller, locale } = visit;
  const area = builtInArticles.find((article) => article.slug === slug)?.area;
  return (
    <div className="page max-w-6xl space-y-6">
      <header className="space-y-2">
        <h1 className="page-title">{locale.t("clusters.add")}</h1>
        <p className="text-muted">{locale.t("clusters.lead")}</p>
      </header>
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-2">
        <div className="space-y-6">
          <div className="card p-5">
            <ConnectForm
              machine={await loadMachine(caller, locale.language)}
              slug={slug}
              first={area === "azure" || area === "rancher" ? area : undefined}
            />
          </div>
          <AddPushingCluster />
          {children}
          <RecordingOffer visit={visit} />
        </div>
        <PermissionsCard folded locale={locale} />
      </div>
    </div>
  );
}
