import Link from "next/link";
import type { ReactNode } from "react";
import { RunTag } from "@/components/clusters/run-tag";
import type { Locale } from "@/components/locale";
import { Facts, Marked } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import { titleOf } from "@/lib/services/catalogue";
import { MOST_DUMP_GIGABYTES } from "@/lib/services/dumps";
import type { Run } from "@/lib/services/runs";
import { DumpForm } from "./dump-form";

/** The place to give a dump, and the runs of the last few. */
export function DumpsCard({ runs, locale }: { runs: Run[]; locale: Locale }): ReactNode {
  const { t } = locale;
  return (
    <section aria-labelledby="dumps-title" className="card @container p-5">
      <div className="grid grid-cols-1 gap-x-10 gap-y-4 @4xl:grid-cols-2">
        <div className="space-y-3">
          <h2 id="dumps-title" className="section-title">
            {t("dumps.title")}
          </h2>
          <p className="text-sm leading-6 text-muted">
            <Marked text={t("dumps.lead")} />
          </p>
        </div>
        <DumpForm mostGigabytes={MOST_DUMP_GIGABYTES} />
        {runs.length > 0 && (
          <div className="col-span-full">
            <h3 className="eyebrow">{t("dumps.recent")}</h3>
            <ul className="divide-y text-sm">
              {runs.map((run) => (
                <DumpRow key={run.id} run={run} locale={locale} />
              ))}
            </ul>
          </div>
        )}
      </div>
    </section>
  );
}

function DumpRow({ run, locale }: { run: Run; locale: Locale }): ReactNode {
  const { t, language } = locale;
  const { id, cases, namespaces, digest, createdAt } = run;
  const [only] = cases?.length === 1 ? cases : [];
  const scope = cases ? t("report.cases", { count: cases.length }) : t("clusters.allCases");
  return (
    <li className="flex items-start justify-between gap-3 py-2.5 last:pb-0">
      <div className="min-w-0">
        <Link
          href={only ? `/cases/${only}?run=${id}` : `/runs/${id}`}
          prefetch={false}
          className="font-medium wrap-anywhere hover:underline"
        >
          {digest?.dump?.name}
        </Link>
        <Facts
          className="text-xs"
          items={[
            only ? titleOf(only, language) : scope,
            namespaces && t("report.inNamespaces", { namespaces: namespaces.join(", ") }),
            digest?.dump && (
              <>
                {t("dumps.asOf")} <Time at={digest.dump.takenAt} locale={locale} />
              </>
            ),
            <>
              {t("dumps.uploaded")} <Time at={createdAt} locale={locale} />
            </>,
          ]}
        />
      </div>
      <RunTag run={run} locale={locale} />
    </li>
  );
}
