import type { Chain } from "@/components/findings/causality";
import type { ReportView } from "@/components/findings/view-options";
import { type Status, STATUSES } from "@/lib/diagnosis/diagnosis";
import { namespaceOf } from "@/lib/diagnosis/parties";
import { type Area, AREAS } from "@/lib/knowledge/article";

export interface Filters {
  namespace?: string;
  area?: Area;
  status?: Status;
}

export function filtersIn(query: URLSearchParams): Filters {
  return {
    namespace: query.get("namespace") || undefined,
    area: AREAS.find((area) => area === query.get("area")),
    status: STATUSES.find((status) => status === query.get("status")),
  };
}

/** Those of a finding's object and of the others involved: a lost node is a problem wherever it has pods. */
export function namespacesOf({ finding: { object, related } }: Chain): string[] {
  return [...new Set([object, ...related].flatMap((each) => namespaceOf(each) ?? []))];
}

/** What lies in no namespace bears on them all. */
export function bearsOn({ namespace }: Filters, home: string | undefined): boolean {
  return !namespace || !home || home === namespace;
}

export function isInArea({ area }: Filters, slug: string, { areaOf }: Pick<ReportView, "areaOf">): boolean {
  return !area || areaOf(slug) === area;
}

/**
 * A root cause stays if anything in its chain matches, since the cause often lies in another namespace or area.
 * Its chain is then thinned to the branches that lead there.
 */
export function filterChains(chains: Chain[], filters: Filters, view: Pick<ReportView, "areaOf">): Chain[] {
  const { namespace, status } = filters;
  return chains.flatMap((chain) => {
    const matches =
      (!status || chain.finding.status === status) &&
      isInArea(filters, chain.result.case, view) &&
      (!namespace || namespacesOf(chain).includes(namespace));
    const effects = filterChains(chain.effects, filters, view);
    if (effects.length > 0) return { ...chain, effects };
    return matches ? chain : [];
  });
}
