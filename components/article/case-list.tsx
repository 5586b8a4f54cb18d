import Link from "next/link";
import type { ReactNode } from "react";
import type { Locale } from "@/components/locale";
import { staticHtml } from "@/components/static-html";
import type { Language } from "@/lib/i18n/languages";
import { type Area, AREAS, type Article } from "@/lib/knowledge/article";
import { remembering } from "@/lib/remembering";
import { builtInArticles } from "@/lib/services/catalogue";
import { CaseLink } from "./case-link";
import { ProofTag } from "./proof";

interface CaseListProps {
  /** The area that the address names, if any. */
  chosen: string | null;
  locale: Locale;
}

interface Shelf {
  area: Area;
  own: Article[];
}

// The index stands under every search, and is the same for all who read one language.
const shelves = remembering<Shelf[]>();
const indexes = remembering<Promise<string>>();

/** An index of every title, or one area's cases with their summaries. */
export async function CaseList({ chosen, locale }: CaseListProps): Promise<ReactNode> {
  const { t, language } = locale;
  const areas = shelves(language, () => shelvesIn(language));
  const shown = areas.find(({ area }) => area === chosen);
  return (
    <section aria-labelledby="by-area" className="space-y-4">
      <header className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-b pb-3">
        <h2 id="by-area" className="section-title">
          {t("home.byArea")}
        </h2>
        <nav aria-labelledby="by-area" className="-mx-2 flex flex-wrap gap-0.5">
          <AreaLink href="/" label={t("home.everyArea")} count={builtInArticles.length} isCurrent={!shown} />
          {areas.map(({ area, own }) => (
            <AreaLink
              key={area}
              href={`/?area=${area}`}
              label={t(`area.${area}`)}
              count={own.length}
              isCurrent={area === chosen}
            />
          ))}
        </nav>
      </header>
      {shown ? (
        <ul className="grid gap-x-10 md:grid-cols-2">
          {shown.own.map(({ slug, proof, text }) => (
            <li key={slug} className="relative -mx-3 rounded-lg px-3 py-2.5 hover:bg-ink/4">
              <div className="flex items-start justify-between gap-3">
                <Link
                  href={`/cases/${slug}`}
                  prefetch={false}
                  className="font-medium after:absolute after:inset-0"
                >
                  {text[language].title}
                </Link>
                <ProofTag proof={proof} locale={locale} />
              </div>
              <p className="mt-0.5 text-sm text-muted">{text[language].summary}</p>
            </li>
          ))}
        </ul>
      ) : (
        <div
          className="gap-x-10 sm:columns-2 lg:columns-3"
          dangerouslySetInnerHTML={{
            __html: await indexes(language, () => staticHtml(<Index areas={areas} locale={locale} />)),
          }}
        />
      )}
    </section>
  );
}

function shelvesIn(language: Language): Shelf[] {
  const collator = new Intl.Collator(language);
  const sorted = builtInArticles.toSorted((a, b) =>
    collator.compare(a.text[language].title, b.text[language].title),
  );
  return AREAS.map((area) => ({ area, own: sorted.filter((each) => each.area === area) })).filter(
    ({ own }) => own.length > 0,
  );
}

function Index({ areas, locale: { t, language } }: { areas: Shelf[]; locale: Locale }): ReactNode {
  return areas.map(({ area, own }) => (
    <div key={area} className="break-inside-avoid pt-1 pb-6">
      <h3 className="eyebrow mb-1.5">{t(`area.${area}`)}</h3>
      <ul className="text-sm">
        {own.map(({ slug, text }) => (
          <CaseLink key={slug} slug={slug} title={text[language].title} />
        ))}
      </ul>
    </div>
  ));
}

function AreaLink({
  href,
  label,
  count,
  isCurrent,
}: {
  href: string;
  label: string;
  count: number;
  isCurrent: boolean;
}): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      scroll={false}
      aria-current={isCurrent || undefined}
      className="button button-quiet text-[0.8125rem] aria-[current]:bg-ink/8 aria-[current]:text-ink"
    >
      {label} <span className="font-normal tabular-nums">{count}</span>
    </Link>
  );
}
