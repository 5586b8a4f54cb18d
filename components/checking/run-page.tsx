import type { ReactNode } from "react";
import { DumpCoverage } from "@/components/dumps/dump-coverage";
import { Provenance } from "@/components/findings/provenance";
import { DeleteRunButton } from "@/components/history/delete-run-button";
import { RunVerdict } from "@/components/overview/run-verdict";
import { ShareButton } from "@/components/sharing/share-button";
import { BackLink } from "@/components/ui/back-link";
import type { Visit } from "@/components/visit";
import { hasRole } from "@/lib/access/caller";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import type { Cluster } from "@/lib/services/clusters";
import type { Run } from "@/lib/services/runs";
import { RunButton } from "./run-button";
import { RunAnnouncer, RunState } from "./run-state";
import { linksAreLocal, viewOf } from "./run-view";

export const RUN_TITLES = {
  cluster: "report.runTitle",
  paste: "report.runTitle",
  recording: "report.recordingTitle",
  dump: "dumps.runTitle",
} as const;

interface RunPageProps {
  /** Absent for the recording as anyone may see it. */
  run?: Run;
  diagnosis?: Diagnosis;
  cluster?: Cluster;
  query: URLSearchParams;
  visit: Visit;
}

export function RunPage({ run, diagnosis, cluster, query, visit }: RunPageProps): ReactNode {
  const { locale } = visit;
  const { t } = locale;
  const view = diagnosis && viewOf(diagnosis, visit, query, run);
  return (
    <div className="page max-w-[88rem] space-y-5">
      <header className="flex flex-wrap items-end justify-between gap-4">
        <div className="min-w-0 space-y-2">
          {cluster && <BackLink href={`/clusters/${cluster.id}`}>{cluster.name}</BackLink>}
          <h1 className="page-title">{t(RUN_TITLES[run?.source ?? "recording"])}</h1>
          {view && <Provenance view={view} />}
        </div>
        {run?.finishedAt && (
          <div className="flex flex-wrap gap-2">
            {view && <ShareButton runId={run.id} part={{}} isLocal={linksAreLocal(visit)} />}
            {!cluster && hasRole(visit.caller, "editor") && <DeleteRunButton id={run.id} />}
            {cluster && !cluster.pushOnly && (
              <RunButton
                target={{ source: "cluster", clusterId: cluster.id }}
                request={{ cases: run.cases, namespaces: run.namespaces, repeats: run.id }}
                className="button-primary"
              >
                {t("check.again")}
              </RunButton>
            )}
          </div>
        )}
      </header>
      {view && run?.source === "dump" && <DumpCoverage run={run} view={view} />}
      <RunAnnouncer run={run} locale={locale} />
      {view ? (
        <RunVerdict view={view} />
      ) : (
        run && (
          <div className="card p-4">
            <RunState run={run} locale={locale} />
          </div>
        )
      )}
    </div>
  );
}
