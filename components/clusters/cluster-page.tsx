import { History, Settings2 } from "lucide";
import Link from "next/link";
import type { ReactNode } from "react";
import { RunButton } from "@/components/checking/run-button";
import { PushCard } from "@/components/pushing/push-card";
import { Disclosure } from "@/components/ui/disclosure";
import { Icon } from "@/components/ui/icon";
import { Notice } from "@/components/ui/notice";
import type { Visit } from "@/components/visit";
import { ScheduleCard } from "@/components/watching/schedule-card";
import { hasRole } from "@/lib/access/caller";
import type { Caller } from "@/lib/services/accounts";
import { type Cluster, listClusters } from "@/lib/services/clusters";
import { AccessCard } from "./access-card";
import { AudienceCard } from "./audience-card";
import { AzureCard } from "./azure-card";
import { ClusterFacts } from "./cluster-facts";
import { ConnectForm } from "./connect-form";
import { LatestResult } from "./latest-result";
import { loadMachine } from "./load-machine";
import { PermissionsCard } from "./permissions-card";
import { RancherCard } from "./rancher-card";
import { RemoveButton } from "./remove-button";
import { RunHistory } from "./run-history";
import { SettingsForm } from "./settings-form";

interface ClusterPageProps {
  cluster: Cluster;
  query: URLSearchParams;
  visit: Visit & { caller: Caller };
}

export async function ClusterPage({ cluster, query, visit }: ClusterPageProps): Promise<ReactNode> {
  const { caller, locale } = visit;
  const { t, language } = locale;
  const { id, name, namespaces, azure, pushOnly } = cluster;
  const isAdmin = hasRole(caller, "admin");
  const all = await listClusters(caller);
  // Set just after it was added: the case that the person came from, or empty.
  const added = query.get("added");
  const cameFrom = visit.catalogue.articles.find(({ slug }) => slug === added);

  return (
    <div className="page max-w-[88rem] space-y-6">
      <header className="flex flex-wrap items-end justify-between gap-4">
        <div className="min-w-0 space-y-2">
          <h1 className="page-title">{name}</h1>
          <ClusterFacts cluster={cluster} locale={locale} />
        </div>
        <div className="flex flex-wrap gap-2">
          {/* A long result pushes the cards below out of sight. */}
          {isAdmin && (
            <a href="#manage" className="button">
              <Icon of={Settings2} />
              {t("manage.jump")}
            </a>
          )}
          <Link href={`/clusters/${id}/history`} prefetch={false} className="button">
            <Icon of={History} />
            {t("history.title")}
          </Link>
          {!pushOnly && (
            <RunButton target={{ source: "cluster", clusterId: id }} className="button-primary">
              {t("check.runAll")}
            </RunButton>
          )}
        </div>
      </header>
      {added !== null && (
        <Notice tone="good" role="status" title={t("clusters.connected")}>
          {cameFrom && (
            <Link href={`/cases/${cameFrom.slug}?cluster=${id}`} prefetch={false} className="button">
              {t("clusters.backTo", { title: cameFrom.text[language].title })}
            </Link>
          )}
        </Notice>
      )}
      <LatestResult cluster={cluster} query={query} visit={visit} />
      <div id="manage" className="grid grid-cols-1 items-start gap-6 lg:grid-cols-2">
        <div className="space-y-6">
          <RancherCard cluster={cluster} all={all} locale={locale} />
          {azure && <AzureCard cluster={cluster} azure={azure} locale={locale} />}
          {pushOnly ? (
            <PushCard cluster={cluster} visit={visit} />
          ) : (
            <AccessCard cluster={cluster} locale={locale} />
          )}
          <AudienceCard cluster={cluster} visit={visit} />
          {isAdmin && <Settings cluster={cluster} visit={visit} />}
        </div>
        <div className="space-y-6">
          <ScheduleCard cluster={cluster} visit={visit} />
          <RunHistory clusterId={id} visit={visit} />
          {!pushOnly && <PushCard cluster={cluster} visit={visit} />}
          {isAdmin && <PermissionsCard namespaces={namespaces ?? undefined} locale={locale} />}
        </div>
      </div>
    </div>
  );
}

async function Settings({
  cluster,
  visit: { caller, locale },
}: Omit<ClusterPageProps, "query">): Promise<ReactNode> {
  const { t, language } = locale;
  const { id, name, server, proxy, namespaces } = cluster;
  const machine = await loadMachine(caller, language);
  return (
    <section aria-labelledby="settings-title" className="card space-y-4 p-5">
      <h2 id="settings-title" className="section-title">
        {t("manage.title")}
      </h2>
      <SettingsForm cluster={{ id, name, server, proxy, namespaces }} />
      <div className="border-t pt-4">
        <Disclosure label={t("manage.replace")}>
          <ConnectForm machine={machine} replaces={id} />
        </Disclosure>
      </div>
      <div className="border-t pt-4">
        <RemoveButton id={id} name={name} />
      </div>
    </section>
  );
}
