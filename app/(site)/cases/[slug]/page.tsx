import type { Metadata } from "next";
import type { ReactNode } from "react";
import { anchorPrefix, ArticleLayout } from "@/components/article/article-layout";
import { bodyHtml } from "@/components/article/body-html";
import { CheckPanel } from "@/components/checking/check-panel";
import { FilledBody, FilledNamesNote } from "@/components/search/filled-names";
import { getVisit, orNotFound, type PageProps, queryOf } from "@/components/visit";
import { Byline } from "@/components/write-ups/byline";
import { NoCheck } from "@/components/write-ups/no-check";
import { TeamNoteCard } from "@/components/write-ups/team-note";
import { hasRole } from "@/lib/access/caller";
import { placeholdersIn } from "@/lib/knowledge/placeholders";
import { findArticle } from "@/lib/services/catalogue";
import { getPublished } from "@/lib/services/write-ups";

type Props = PageProps<{ slug: string }>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const [{ slug }, { language, catalogue }] = await Promise.all([params, getVisit()]);
  const { title, summary } = (await orNotFound(() => findArticle(slug, catalogue))).article.text[language];
  return { title, description: summary };
}

export default async function CasePage(props: Props): Promise<ReactNode> {
  const [{ slug }, query, visit] = await Promise.all([props.params, queryOf(props), getVisit()]);
  const { caller, catalogue, locale } = visit;
  const { article, check } = await orNotFound(() => findArticle(slug, catalogue));
  const writeUp = article.team && caller && (await orNotFound(() => getPublished(caller, slug)));
  const editHref =
    writeUp?.source === "database" && hasRole(caller, "editor") ? `/write-ups/${slug}` : undefined;
  const text = article.text[visit.language];
  return (
    <ArticleLayout
      article={article}
      note={
        writeUp ? (
          <Byline writeUp={writeUp} editHref={editHref} locale={locale} />
        ) : (
          <TeamNoteCard slug={slug} visit={visit} />
        )
      }
      body={
        <>
          <FilledNamesNote slug={slug} placeholders={placeholdersIn(text.markdown)} />
          <FilledBody slug={slug} html={await bodyHtml(text, anchorPrefix(article), locale)} />
        </>
      }
      panelLabel={locale.t("check.title")}
      locale={locale}
    >
      {check ? (
        <CheckPanel subject={{ article, check }} query={query} visit={visit} />
      ) : (
        <NoCheck editHref={editHref} locale={locale} />
      )}
    </ArticleLayout>
  );
}
