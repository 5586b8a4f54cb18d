import type { Metadata } from "next";
import type { ReactNode } from "react";
import { HistoryPage } from "@/components/history/history-page";
import { getMemberVisit, orNotFound, type PageProps, queryOf } from "@/components/visit";
import { getCluster } from "@/lib/services/clusters";

export async function generateMetadata({ params }: PageProps<{ id: string }>): Promise<Metadata> {
  const [{ id }, { caller, locale }] = await Promise.all([params, getMemberVisit()]);
  const { name } = await orNotFound(() => getCluster(caller, id));
  return { title: locale.t("history.pageTitle", { name }) };
}

export default async function Page(props: PageProps<{ id: string }>): Promise<ReactNode> {
  const [{ id }, query, visit] = await Promise.all([props.params, queryOf(props), getMemberVisit()]);
  const cluster = await orNotFound(() => getCluster(visit.caller, id));
  return <HistoryPage cluster={cluster} query={query} visit={visit} />;
}
