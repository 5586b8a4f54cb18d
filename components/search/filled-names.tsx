"use client";

import { ClipboardPaste } from "lucide";
import { type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { useTranslations } from "use-intl";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Code } from "@/components/ui/text";
import { fillCommand } from "@/lib/knowledge/placeholders";
import { carryNames, useCarriedNames } from "./carried-names";

/** An article's body as the server rendered it, with the paste's names in place of its commands' placeholders. */
export function FilledBody({ slug, html }: { slug: string; html: string }): ReactNode {
  const carried = useCarriedNames(slug);
  const body = useRef<HTMLDivElement>(null);
  const markup = useMemo(() => ({ __html: html }), [html]);
  useLayoutEffect(() => {
    const names = Object.entries((carried?.fills && carried.names) || {});
    const values = Object.fromEntries(names.map(([kind, name]) => [kind, [name]]));
    for (const place of body.current?.querySelectorAll<HTMLElement>("[data-placeholder]") ?? [])
      place.textContent = fillCommand(place.dataset.placeholder ?? "", values);
  }, [carried, markup]);
  return <div ref={body} dangerouslySetInnerHTML={markup} />;
}

/** Says which names were filled in, of the placeholders that the article has, and undoes it. */
export function FilledNamesNote({ slug, placeholders }: { slug: string; placeholders: string[] }): ReactNode {
  const t = useTranslations("search");
  const carried = useCarriedNames(slug);
  const used = Object.entries(carried?.names ?? {}).filter(([kind]) => placeholders.includes(kind));
  if (!carried || used.length === 0) return null;
  const { fills } = carried;
  return (
    <div role="group" aria-label={t("names")} className="mb-5">
      <Notice tone="info" icon={ClipboardPaste}>
        <div className="flex items-start justify-between gap-3">
          <p aria-live="polite">{t(fills ? "filled" : "unfilled")}</p>
          <Button
            className="min-h-7 shrink-0 text-xs"
            onClick={() => carryNames({ ...carried, fills: !fills })}
          >
            {t(fills ? "undo" : "fill")}
          </Button>
        </div>
        <dl className="flex flex-wrap gap-x-4 gap-y-1">
          {used.map(([kind, name]) => (
            <div key={kind} className="flex min-w-0 items-baseline gap-1.5">
              <dt className="shrink-0 font-mono text-xs text-muted">{`<${kind}>`}</dt>
              <dd className="min-w-0">
                <Code text={name} />
              </dd>
            </div>
          ))}
        </dl>
      </Notice>
    </div>
  );
}
