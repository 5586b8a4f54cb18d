import type { Metadata } from "next";
import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { factsOf, type RequestFacts } from "@/lib/http/request-facts";
import { isProblem } from "@/lib/i18n/problem";
import { type Caller, identify } from "@/lib/services/accounts";
import type { Catalogue } from "@/lib/services/catalogue";
import { catalogueFor } from "@/lib/services/team-catalogue";
import { type Locale, localeFor } from "./locale";

export interface Visit extends RequestFacts {
  locale: Locale;
  caller?: Caller;
  /** With the team's write-ups, for a member. */
  catalogue: Catalogue;
}

export interface PageProps<Params = object> {
  params: Promise<Params>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** Who is looking at this page, and in which language. */
export const getVisit = cache(async (): Promise<Visit> => {
  const given = new Headers(await headers());
  const facts = factsOf(given);
  const caller = await identify(given);
  const locale = localeFor(facts.language, Date.now());
  return { ...facts, locale, caller, catalogue: await catalogueFor(caller) };
});

/** For a page that touches clusters: a stranger is sent to sign in, and back here afterwards. */
export async function getMemberVisit(): Promise<Visit & { caller: Caller }> {
  const { caller, ...visit } = await getVisit();
  if (!caller) redirect(signInPath(visit.path));
  return { ...visit, caller };
}

export function signInPath(returnTo: string): string {
  return `/sign-in?${new URLSearchParams({ next: returnTo }).toString()}`;
}

export async function queryOf({ searchParams }: Pick<PageProps, "searchParams">): Promise<URLSearchParams> {
  return new URLSearchParams(
    Object.entries(await searchParams).flatMap(([name, value = []]) =>
      [value].flat().map((each) => [name, each]),
    ),
  );
}

/** What a service gives, or nothing where it says that there is no such thing. */
export async function ifFound<T>(load: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await load();
  } catch (error) {
    if (isProblem(error) && (error.kind === "not-found" || error.kind === "conflict")) return undefined;
    throw error;
  }
}

export async function orNotFound<T>(load: () => T | Promise<T>): Promise<T> {
  return (await ifFound(load)) ?? notFound();
}

/** A page's `generateMetadata`, for a title that is one of the interface's own strings. */
export function titled(key: Parameters<Locale["t"]>[0]): () => Promise<Metadata> {
  return async () => {
    const title = (await getVisit()).locale.t(key);
    return { title: title.includes("Casebook") ? { absolute: title } : title };
  };
}
