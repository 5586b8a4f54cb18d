import type { ReactNode } from "react";
import type { Locale } from "@/components/locale";
import type { Article } from "@/lib/knowledge/article";
import type { FrozenArticle } from "@/lib/services/shares";
import { ArticleBody } from "./article-body";
import { Contents } from "./contents";
import { ProofLine, TeamLine } from "./proof";

interface ArticleLayoutProps {
  article: FrozenArticle & Pick<Article, "team">;
  /** What stands under the title: the team's note, or who wrote the article. */
  note?: ReactNode;
  panelLabel: string;
  /** The body, where the page has rendered it itself. */
  body?: ReactNode;
  locale: Locale;
  /** The panel: it stays in view beside the article, and comes before it on a phone. */
  children: ReactNode;
}

export function ArticleLayout({
  article: { area, proof, team, text },
  note,
  panelLabel,
  body,
  locale,
  children,
}: ArticleLayoutProps): ReactNode {
  const words = text[locale.language];
  const prefix = anchorPrefix({ team });
  return (
    <div className="page grid max-w-[100rem] grid-cols-1 justify-center gap-x-9 gap-y-6 lg:grid-cols-[minmax(0,6fr)_minmax(26rem,5fr)] lg:grid-rows-[auto_auto_1fr] wide:grid-cols-[9rem_minmax(0,6fr)_minmax(0,5fr)] wide:grid-rows-[auto_1fr] print:block print:space-y-6">
      <header className="min-w-0 space-y-3 wide:col-start-2">
        <p className="eyebrow">{locale.t(`area.${area}`)}</p>
        <h1 className="page-title">{words.title}</h1>
        {team ? <TeamLine locale={locale} /> : <ProofLine proof={proof} locale={locale} />}
        {note}
      </header>
      <section aria-label={panelLabel} className="min-w-0 lg:col-start-2 lg:row-span-full wide:col-start-3">
        <div
          tabIndex={0}
          className="card relative shadow-xs lg:sticky lg:top-4 lg:max-h-[calc(100vh-2rem)] lg:overflow-y-auto print:static print:max-h-none print:overflow-visible"
        >
          {children}
        </div>
      </section>
      <div className="wide:col-start-1 wide:row-span-full">
        <Contents headings={words.headings} prefix={prefix} locale={locale} />
      </div>
      <article className="min-w-0 wide:col-start-2">
        {body ?? <ArticleBody text={words} prefix={prefix} locale={locale} />}
      </article>
    </div>
  );
}

/** A team's headings could otherwise take an id that the page relies on. */
export function anchorPrefix({ team }: Pick<Article, "team">): string {
  return team ? "team-" : "";
}
