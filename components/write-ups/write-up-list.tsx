import Link from "next/link";
import type { ReactNode } from "react";
import { hrefWith } from "@/components/findings/paging";
import type { Locale } from "@/components/locale";
import { Facts } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import type { Listing } from "@/lib/services/write-up-lists";
import { WRITE_UP_STATES } from "@/lib/write-ups/write-up";
import { StateTag } from "./state-tag";

interface WriteUpListProps {
  listing: Listing;
  query: URLSearchParams;
  mayEdit: boolean;
  locale: Locale;
}

const TAB = "button button-quiet text-[0.8125rem] aria-[current]:bg-ink/8 aria-[current]:text-ink";

export function WriteUpList({ listing, query, mayEdit, locale }: WriteUpListProps): ReactNode {
  const { t } = locale;
  const { writeUps, counts, page, pages } = listing;
  const chosen = WRITE_UP_STATES.find((state) => state === query.get("state"));
  const href = (change: Record<string, string | undefined>): string => `/write-ups${hrefWith(query, change)}`;
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        {mayEdit && (
          <nav aria-label={t("writeUps.states")} className="-ml-2 flex flex-wrap gap-0.5">
            {[undefined, ...WRITE_UP_STATES].map((state) => (
              <Link
                key={state ?? ""}
                href={href({ state })}
                prefetch={false}
                aria-current={state === chosen || undefined}
                className={TAB}
              >
                {t(`writeUps.${state ?? "current"}`)}{" "}
                <span className="font-normal tabular-nums">
                  {state ? counts[state] : counts.draft + counts.published}
                </span>
              </Link>
            ))}
          </nav>
        )}
        <form role="search" className="flex gap-2">
          {chosen && <input type="hidden" name="state" value={chosen} />}
          <input
            type="search"
            name="title"
            defaultValue={query.get("title") ?? ""}
            aria-label={t("writeUps.filter")}
            placeholder={t("writeUps.filter")}
            className="input"
          />
        </form>
      </div>
      {writeUps.length === 0 ? (
        <p className="empty">
          {t(
            chosen || query.get("title")
              ? "writeUps.noneFit"
              : mayEdit
                ? "writeUps.noneYet"
                : "writeUps.nonePublished",
          )}
        </p>
      ) : (
        <ul aria-label={t("writeUps.title")} className="card divide-y">
          {writeUps.map(({ slug, title, state, source, hasUnpublishedChanges, updatedBy, updatedAt }) => (
            <li key={slug} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5">
              <div className="min-w-48 flex-1">
                <Link
                  href={`/${state === "published" ? "cases" : "write-ups"}/${slug}`}
                  prefetch={false}
                  className="font-medium hover:underline"
                >
                  {title}
                </Link>
                <Facts
                  className="text-xs leading-5"
                  items={[
                    source === "folder" && t("writeUps.inFolder"),
                    updatedBy,
                    updatedAt && <Time at={updatedAt} locale={locale} />,
                    hasUnpublishedChanges && t("writeUps.unpublishedChanges"),
                  ]}
                />
              </div>
              {mayEdit && <StateTag state={state} label={t(`writeUps.${state}`)} />}
              {mayEdit && source === "database" && (
                <Link href={`/write-ups/${slug}`} prefetch={false} className="button button-quiet">
                  {t("writeUps.edit")}
                </Link>
              )}
            </li>
          ))}
        </ul>
      )}
      {pages > 1 && (
        <nav
          aria-label={t("report.pages")}
          className="flex items-center justify-end gap-2 text-sm text-muted"
        >
          {t("writeUps.page", { page, pages })}
          {page > 1 && (
            <Link href={href({ page: String(page - 1) })} prefetch={false} rel="prev" className="button">
              {t("writeUps.previous")}
            </Link>
          )}
          {page < pages && (
            <Link href={href({ page: String(page + 1) })} prefetch={false} rel="next" className="button">
              {t("report.next")}
            </Link>
          )}
        </nav>
      )}
    </div>
  );
}
