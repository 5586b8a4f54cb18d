import { CassetteTape } from "lucide";
import Link from "next/link";
import type { ReactNode } from "react";
import { CaseVerdict } from "@/components/findings/case-verdict";
import type { ReportView } from "@/components/findings/view-options";
import { candidateOf } from "@/components/search/named-finding";
import { NoPastedFinding, PastedFinding, PastedTag } from "@/components/search/pasted-finding";
import { SignInLink } from "@/components/shell/nav-link";
import { Icon } from "@/components/ui/icon";
import { Notice } from "@/components/ui/notice";
import { ifFound, type Visit } from "@/components/visit";
import { hasRole } from "@/lib/access/caller";
import type { Case } from "@/lib/diagnosis/check";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { inLanguage } from "@/lib/i18n/format";
import type { Language } from "@/lib/i18n/languages";
import type { Article } from "@/lib/knowledge/article";
import { getBatch } from "@/lib/services/batches";
import { choicesAmong } from "@/lib/services/cluster-choices";
import { type Cluster, listClusters } from "@/lib/services/clusters";
import { diagnoseRecording } from "@/lib/services/demo";
import { MOST_DUMP_GIGABYTES } from "@/lib/services/dumps";
import { awaitIfQuick } from "@/lib/services/quick-runs";
import { MOST_PASTE_BYTES, type Run, withDiagnosis } from "@/lib/services/runs";
import { BatchVerdicts } from "./batch-verdicts";
import { CheckForm } from "./check-form";
import { DownstreamOffer } from "./downstream-offer";
import type { ExportCommand } from "./export-commands";
import { RunAnnouncer, RunState } from "./run-state";
import { articleHref, RECORDING, viewOf } from "./run-view";

interface CheckPanelProps {
  subject: Case;
  query: URLSearchParams;
  visit: Visit;
}

export async function CheckPanel({
  subject: { article, check },
  query,
  visit,
}: CheckPanelProps): Promise<ReactNode> {
  const { slug } = article;
  const { caller, locale } = visit;
  const { t } = locale;
  const [runId, batchId] = [query.get("run"), query.get("batch")];
  const { run, diagnosis } = await load(runId, visit);
  const view = diagnosis && besideArticle(viewOf(diagnosis, visit, query, run), run?.id ?? RECORDING);
  const result = view?.report.results.find((each) => each.case === slug);
  const named = caller && batchId ? await ifFound(() => getBatch(caller, batchId)) : undefined;
  const batch = named?.runs.every(({ cases }) => cases?.includes(slug) ?? true) ? named : undefined;
  const isLost = caller && (runId ? !result && (!run || diagnosis) : batchId && !batch);

  const clusters = caller ? await listClusters(caller) : [];
  const checked = clusters.find(({ id }) => id === run?.clusterId);
  // An alert's link names its cluster as Prometheus does.
  const wanted = query.get("cluster") || undefined;
  const preferred =
    clusters.find(({ id }) => id === wanted) ??
    clusters.find(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
  const isMisnamed = wanted !== undefined && !preferred && !run && clusters.length > 0;
  const isRecorded = (await diagnoseRecording()).results.some(
    (each) => each.case === slug && each.findings.length > 0,
  );

  return (
    <>
      <div className="space-y-3 p-4 print:hidden">
        {!result && !run && !batch && (
          <div className="space-y-1">
            <h2 className="section-title">{t("check.title")}</h2>
            <p className="text-sm text-muted">{t("check.lead")}</p>
          </div>
        )}
        {isMisnamed && (
          <Notice tone="warn">{t("writeUps.noSuchCluster", { name: wanted.slice(0, 100) })}</Notice>
        )}
        {caller ? (
          <CheckForm
            key={run?.clusterId}
            slug={slug}
            clusters={await choicesAmong(caller, clusters)}
            isAzure={article.area === "azure"}
            isRancher={article.area === "rancher"}
            isRecorded={isRecorded}
            mayAddCluster={hasRole(caller, "admin")}
            exports={exportsOf(article, visit.language)}
            preferred={(preferred ?? likeliest(clusters, article))?.id}
            namespace={(!run && query.get("namespace")) || undefined}
            shown={run && { id: run.id, clusterId: run.clusterId, namespaces: run.namespaces }}
            mostPasteMegabytes={MOST_PASTE_BYTES / 1024 / 1024}
            mostDumpGigabytes={MOST_DUMP_GIGABYTES}
          />
        ) : (
          <div className="flex flex-wrap gap-2">
            <SignInLink className="button-primary grow">{t("check.signInFirst")}</SignInLink>
            {!result && isRecorded && (
              <Link
                href={`/cases/${slug}?run=${RECORDING}`}
                prefetch={false}
                scroll={false}
                className="button grow"
              >
                <Icon of={CassetteTape} />
                {t("check.recording")}
              </Link>
            )}
          </div>
        )}
        {isLost && <Notice tone="info">{t("check.lost")}</Notice>}
      </div>
      <RunAnnouncer run={run && { ...run, status: result?.status, digest: undefined }} locale={locale} />
      {batch && !runId && <BatchVerdicts slug={slug} batch={batch} clusters={clusters} locale={locale} />}
      {batch && runId && <Onward href={`/cases/${slug}?batch=${batch.id}`}>{t("batch.back")}</Onward>}
      {run && !diagnosis && (
        <div className="border-t p-4">
          <RunState run={run} locale={locale} />
        </div>
      )}
      {view && result && (
        <div className="border-t">
          <PastedFinding slug={slug} findings={result.findings.map(candidateOf)}>
            <CaseVerdict result={result} view={view} />
          </PastedFinding>
        </div>
      )}
      {result && check.offersDownstream && checked?.rancher?.isLocal && (
        <DownstreamOffer slug={slug} downstream={checked.rancher.downstream} />
      )}
      {run?.failure && !run.cancelled && run.clusterId && (
        <Onward href={`/clusters/${run.clusterId}`}>{t("check.fixConnection")}</Onward>
      )}
      {result && diagnosis && diagnosis.results.length > 1 && (
        <Onward href={`/runs/${runId ?? ""}`}>{t("check.wholeRun")}</Onward>
      )}
    </>
  );
}

/** Beside an article, a cause or an effect leads to its own article, with the same run. */
function besideArticle(view: ReportView, runId: string): ReportView {
  return {
    ...view,
    findingHref: ({ result, finding }) => articleHref(result.case, runId, finding.id),
    effectsHref: (link) => `/runs/${runId}?finding=${link.finding.id}#effects`,
    pasted: { tag: (id) => <PastedTag id={id} />, absence: <NoPastedFinding /> },
  };
}

/** The cluster that can most likely answer for this article. */
function likeliest(clusters: readonly Cluster[], { area }: Article): Cluster | undefined {
  return clusters.find(({ azure, rancher, server }) =>
    area === "azure" ? azure : area === "rancher" ? rancher?.isLocal : server,
  );
}

function exportsOf({ commands }: Article, language: Language): ExportCommand[] {
  return commands
    .filter(({ id }) => id.startsWith("export-"))
    .map(({ title, template }) => ({ title: inLanguage(title, language), template }));
}

async function load(runId: string | null, { caller }: Visit): Promise<{ run?: Run; diagnosis?: Diagnosis }> {
  if (runId === RECORDING) return { diagnosis: await diagnoseRecording() };
  if (!caller || !runId) return {};
  const found = await ifFound(async () => withDiagnosis(caller, await awaitIfQuick(caller, runId)));
  return found ?? {};
}

function Onward({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <p className="border-t px-4 py-3 text-sm print:hidden">
      <Link href={href} prefetch={false} className="link">
        {children}
      </Link>
    </p>
  );
}
