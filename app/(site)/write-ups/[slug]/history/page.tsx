import type { ReactNode } from "react";
import { getRoleVisit } from "@/components/role-visit";
import { BackLink } from "@/components/ui/back-link";
import { CodeBlock } from "@/components/ui/code-block";
import { ifFound, orNotFound, type PageProps, queryOf, titled } from "@/components/visit";
import { RevisionHistory } from "@/components/write-ups/revision-history";
import { getRevision, listRevisions } from "@/lib/services/write-up-revisions";
import { getOriginal, getWriteUp } from "@/lib/services/write-ups";

export const generateMetadata = titled("writeUps.history");

export default async function HistoryPage(props: PageProps<{ slug: string }>): Promise<ReactNode> {
  const [{ slug }, query, { caller, locale }] = await Promise.all([
    props.params,
    queryOf(props),
    getRoleVisit("editor"),
  ]);
  const { t } = locale;
  const revisions = await orNotFound(() => listRevisions(caller, slug));
  const writeUp = await getWriteUp(caller, slug);
  const [number = writeUp.revision, against] = ["revision", "against"].map(
    (name) => Number(query.get(name)) || undefined,
  );
  const shown = await orNotFound(() => getRevision(caller, slug, number, against));
  const original = await ifFound(() => getOriginal(caller, slug));
  return (
    <div className="page max-w-6xl space-y-6">
      <header className="space-y-2">
        <BackLink href={`/write-ups/${slug}`}>{t("writeUps.backToEditor")}</BackLink>
        <h1 className="page-title">{writeUp.title}</h1>
      </header>
      <RevisionHistory writeUp={writeUp} revisions={revisions} shown={shown} locale={locale} />
      {original !== undefined && (
        <div id="original">
          <CodeBlock
            t={t}
            caption={t("writeUps.original")}
            className="max-h-[70vh] wrap-anywhere whitespace-pre-wrap"
          >
            {original}
          </CodeBlock>
        </div>
      )}
    </div>
  );
}
