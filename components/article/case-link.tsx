import type { ReactNode } from "react";

/** A line in an index of articles. A hundred of Next.js's own links would double the cost of the page. */
export function CaseLink({ slug, title }: { slug: string; title: string }): ReactNode {
  return (
    <li>
      <a href={`/cases/${slug}`} className="-mx-2 block rounded-md px-2 py-1 hover:bg-ink/4">
        {title}
      </a>
    </li>
  );
}
