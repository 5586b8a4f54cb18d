import { ArrowLeft } from "lucide";
import Link from "next/link";
import type { ReactNode } from "react";
import { Icon } from "./icon";

/** Above a page's title: the way up to what it belongs to. */
export function BackLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      className="flex min-h-6 w-fit items-center gap-1 rounded text-sm wrap-anywhere text-muted hover:text-ink hover:underline"
    >
      <Icon of={ArrowLeft} />
      {children}
    </Link>
  );
}
