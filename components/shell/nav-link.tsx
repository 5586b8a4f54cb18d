"use client";

import Link from "next/link";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";

/** `covers` are the paths under which it counts as the current section. */
export function NavLink({
  href,
  covers = [],
  children,
}: {
  href: string;
  covers?: string[];
  children: ReactNode;
}): ReactNode {
  const path = usePathname();
  const isCurrent = path === href || covers.some((prefix) => path.startsWith(prefix));
  return (
    <Link
      href={href}
      prefetch={false}
      aria-current={isCurrent || undefined}
      className="rounded-md px-2.5 py-1.5 text-sm font-medium text-muted hover:text-ink aria-[current]:bg-ink/6 aria-[current]:text-ink max-sm:grow max-sm:px-1 max-sm:text-center max-sm:text-[0.8125rem]"
    >
      {children}
    </Link>
  );
}

/** Comes back to the page that it was pressed on. */
export function SignInLink({
  className = "",
  children,
}: {
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [path, query] = [usePathname(), useSearchParams().toString()];
  if (["/sign-in", "/setup", "/invite"].includes(path)) return null;
  const next = query ? `${path}?${query}` : path;
  return (
    <Link href={{ pathname: "/sign-in", query: { next } }} prefetch={false} className={`button ${className}`}>
      {children}
    </Link>
  );
}
