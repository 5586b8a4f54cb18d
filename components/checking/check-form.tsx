"use client";

import { CassetteTape, RotateCw, ScanSearch } from "lucide";
import Link from "next/link";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslations } from "use-intl";
import { FilePicker } from "@/components/dumps/file-picker";
import {
  fitsAsEvidence,
  MOST_EVIDENCE_FILES,
  type Pile,
  pilesOf,
  textsOf,
} from "@/components/dumps/picked-files";
import { UploadButton } from "@/components/dumps/upload-button";
import { useUpload } from "@/components/dumps/use-upload";
import { PushedOffer } from "@/components/pushing/pushed-offer";
import { searchedText } from "@/components/search/searched-text";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import {
  Checkbox,
  CodeField,
  type Fields,
  fieldsOf,
  Form,
  listIn,
  SelectField,
  TextField,
} from "@/components/ui/form";
import { Failure } from "@/components/ui/notice";
import { useReady } from "@/components/ui/use-ready";
import type { ClusterChoice } from "@/lib/services/cluster-choices";
import { findAksIds } from "@/lib/sources/azure/files/find-ids";
import { BatchButton } from "./batch-button";
import { type ExportCommand, ExportCommands } from "./export-commands";
import { type RunRequest, useStartRun } from "./use-start-run";

interface CheckFormProps {
  slug: string;
  clusters: ClusterChoice[];
  isAzure: boolean;
  isRancher: boolean;
  /** The recording has this problem. */
  isRecorded: boolean;
  mayAddCluster: boolean;
  exports: ExportCommand[];
  /** The cluster to offer first. */
  preferred?: string;
  /** The namespace to offer, which an alert's link names. */
  namespace?: string;
  /** The run that the panel shows. */
  shown?: { id: string; clusterId?: string; namespaces?: string[] };
  mostPasteMegabytes: number;
  mostDumpGigabytes: number;
}

export function CheckForm({
  slug,
  clusters,
  isAzure,
  isRancher,
  isRecorded,
  mayAddCluster,
  exports,
  preferred,
  namespace,
  shown,
  mostPasteMegabytes,
  mostDumpGigabytes,
}: CheckFormProps): ReactNode {
  const t = useTranslations();
  const { pending, failure, dismiss, start } = useStartRun(slug);
  const uploader = useUpload(mostDumpGigabytes, slug);
  const ready = useReady();
  const searched = useMemo(() => (ready ? searchedText(slug) : undefined), [ready, slug]);
  const [chosen, choose] = useState(shown?.clusterId ?? preferred);
  const [useSearched, setUseSearched] = useState(false);
  const [pasted, setPasted] = useState("");
  const [piles, setPiles] = useState<Pile[]>([]);
  const [named] = useMemo(() => (isAzure && searched ? findAksIds(searched.text) : []), [isAzure, searched]);

  const cluster = clusters.find(({ id }) => id === chosen) ?? clusters[0];
  const repeats = cluster && shown?.clusterId === cluster.id ? shown.id : undefined;
  const paste = [useSearched && searched?.text, pasted].filter(Boolean).join("\n") || undefined;
  const cases = [slug];
  const hasFiles = piles.length > 0;
  const isTextAlone = paste !== undefined && !hasFiles;
  const known = clusters.some(
    ({ azure }) => azure?.resourceId.toLowerCase() === named?.resourceId?.toLowerCase() && azure,
  );
  const addHref = `/clusters/new?case=${slug}`;
  // An old error would go on counting against a cluster that has since been mended.
  const forgetPaste = (): void => {
    setUseSearched(false);
    setPasted("");
  };
  const withFiles = (request: RunRequest) => async (): Promise<RunRequest> => {
    if (!fitsAsEvidence(piles, mostPasteMegabytes))
      throw new Error(t("dumps.notEvidence", { files: MOST_EVIDENCE_FILES, megabytes: mostPasteMegabytes }));
    const files = await textsOf(piles).catch(() => Promise.reject(new Error(t("dumps.unreadable"))));
    return { ...request, files };
  };
  const checkFiles = (fields: Fields): void => {
    dismiss();
    const text = paste ? pilesOf([{ path: "pasted.txt", file: new File([paste], "") }]) : [];
    uploader.send([...piles, ...text], { cases, namespaces: listIn(fields("namespaces")) }, ({ code }) => {
      // A table is no dump, but a listing of Secrets is evidence by itself.
      const isTable = code === "dump.table" || code === "dump.nothingRead";
      const mayBeListing = isRancher && isTable && fitsAsEvidence(piles, mostPasteMegabytes);
      if (mayBeListing) start({ source: "paste" }, withFiles({ cases, paste }), forgetPaste);
      return mayBeListing;
    });
  };
  const check = (fields: Fields): void => {
    if (!cluster || cluster.pushOnly || uploader.pending) return;
    uploader.dismiss();
    start(
      { source: "cluster", clusterId: cluster.id },
      withFiles({ cases, namespaces: listIn(fields("namespaces")), paste, repeats }),
      forgetPaste,
    );
  };

  return (
    <Form onSubmit={check} className="space-y-3">
      {cluster ? (
        <div className="flex flex-wrap items-end gap-2 *:first:min-w-40 *:first:flex-1">
          <SelectField
            label={t("check.cluster")}
            value={cluster.id}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {clusters.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </SelectField>
          {!cluster.pushOnly && (
            <Button
              type="submit"
              icon={repeats ? RotateCw : ScanSearch}
              busy={pending}
              className="button-primary"
            >
              {t(repeats ? "check.again" : "check.run")}
            </Button>
          )}
          {clusters.length > 1 && clusters.some(({ pushOnly }) => !pushOnly) && <BatchButton slug={slug} />}
          {cluster.pushOnly && <PushedOffer slug={slug} runId={cluster.pushedRunId} shownId={shown?.id} />}
        </div>
      ) : !mayAddCluster ? (
        <p className="text-sm">{t("writeUps.askAdmin")}</p>
      ) : (
        <>
          <p className="text-sm">{t("check.noCluster")}</p>
          <Link href={addHref} prefetch={false} className="button button-primary w-full">
            {named?.name ? t("check.addFound", { name: named.name }) : t("clusters.add")}
          </Link>
        </>
      )}
      {mayAddCluster && cluster && named?.name && !known && (
        <Link href={addHref} prefetch={false} className="button w-full">
          {t("check.addFound", { name: named.name })}
        </Link>
      )}
      {searched && (
        <Checkbox
          label={t("check.useSearch")}
          hint={
            <>
              <p dir="ltr" className="truncate font-mono">
                {searched.line}
              </p>
              <p>{t("check.useSearchHint")}</p>
            </>
          }
          checked={useSearched}
          onChange={(event) => setUseSearched(event.currentTarget.checked)}
        />
      )}
      <Disclosure
        label={t(cluster || hasFiles ? "check.options" : "check.paste")}
        open={namespace !== undefined}
      >
        {(cluster !== undefined || hasFiles) && (
          <TextField
            key={cluster?.id}
            name="namespaces"
            label={t("check.namespaces")}
            hint={t("check.namespacesHint")}
            optional
            defaultValue={repeats ? shown?.namespaces?.join(", ") : namespace}
          />
        )}
        <CodeField
          label={t("check.paste")}
          hint={t("check.pasteHint")}
          optional
          rows={4}
          value={pasted}
          onChange={(event) => setPasted(event.currentTarget.value)}
        />
      </Disclosure>
      <Disclosure label={t(exports.length > 0 ? "check.filesLead" : "dumps.panel")} open={!cluster}>
        <FilePicker
          piles={piles}
          onChange={(change) => {
            setPiles(change);
            uploader.dismiss();
          }}
          mostGigabytes={mostDumpGigabytes}
          disabled={uploader.pending}
        />
        {cluster && hasFiles && <p className="text-xs leading-5 text-muted">{t("dumps.besideCluster")}</p>}
        {exports.length > 0 && (
          <ExportCommands
            commands={exports}
            ids={named ?? findAksIds(cluster?.azure?.resourceId ?? "")[0]}
            nodeResourceGroup={named ? undefined : cluster?.azure?.nodeResourceGroup}
          />
        )}
      </Disclosure>
      {hasFiles && (
        <UploadButton uploader={uploader} onClick={(event) => checkFiles(fieldsOf(event.currentTarget.form))}>
          {t("check.filesOnly")}
        </UploadButton>
      )}
      {(isTextAlone || (!shown && isRecorded)) && (
        <div className="flex flex-wrap gap-2">
          {isTextAlone && (
            <Button onClick={() => start({ source: "paste" }, { cases, paste }, forgetPaste)}>
              {t("check.pasteOnly")}
            </Button>
          )}
          {!shown && isRecorded && (
            <Button icon={CassetteTape} onClick={() => start({ source: "recording" }, { cases })}>
              {t("check.recording")}
            </Button>
          )}
        </div>
      )}
      <Failure message={failure} />
    </Form>
  );
}
