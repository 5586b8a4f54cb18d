import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RUN_TITLES, RunPage } from "@/components/checking/run-page";
import { getMemberVisit, orNotFound, type PageProps, queryOf } from "@/components/visit";
import { getCluster } from "@/lib/services/clusters";
import { getRun, getRunWithDiagnosis } from "@/lib/services/runs";

export async function generateMetadata({ params }: PageProps<{ id: string }>): Promise<Metadata> {
  const [{ id }, { caller, locale }] = await Promise.all([params, getMemberVisit()]);
  const { clusterId, source } = await orNotFound(() => getRun(caller, id));
  const title = locale.t(RUN_TITLES[source]);
  return { title: clusterId ? `${title} · ${(await getCluster(caller, clusterId)).name}` : title };
}

export default async function Page(props: PageProps<{ id: string }>): Promise<ReactNode> {
  const [{ id }, query, visit] = await Promise.all([props.params, queryOf(props), getMemberVisit()]);
  const { run, diagnosis } = await orNotFound(() => getRunWithDiagnosis(visit.caller, id));
  const cluster = run.clusterId ? await getCluster(visit.caller, run.clusterId) : undefined;
  return <RunPage run={run} diagnosis={diagnosis} cluster={cluster} query={query} visit={visit} />;
}
