import { ListFilter } from "lucide";
import type { ReactNode } from "react";
import { hrefWith } from "@/components/findings/paging";
import { statusWord } from "@/components/findings/status";
import type { ReportView } from "@/components/findings/view-options";
import { Icon } from "@/components/ui/icon";
import { STATUSES } from "@/lib/diagnosis/diagnosis";
import { namespaceOf } from "@/lib/diagnosis/parties";
import { AREAS } from "@/lib/knowledge/article";
import { flatten } from "@/lib/report/chains";
import { type Filters, namespacesOf } from "./filters";

const NONE = { namespace: undefined, area: undefined, status: undefined };

/** A plain form, so that it needs no script and its choices end up in the address. */
export function FilterBar({ filters, view }: { filters: Filters; view: ReportView }): ReactNode {
  const { report, causality, query, locale, areaOf } = view;
  const { t } = locale;
  const warned = report.surroundings?.unexplained.flatMap(({ objects }) => objects.map(namespaceOf)) ?? [];
  const found = causality.roots.flatMap(flatten).flatMap(namespacesOf);
  const namespaces = [...new Set([...found, ...warned, filters.namespace])]
    .flatMap((each) => each ?? [])
    .sort();
  const areas = AREAS.filter(
    (area) => area === filters.area || report.results.some((result) => areaOf(result.case) === area),
  );
  const unfiltered = hrefWith(query, NONE);
  return (
    <form aria-label={t("overview.filters")} className="flex flex-wrap items-center gap-2 print:hidden">
      {[...new URLSearchParams(unfiltered)].map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <Choice
        name="namespace"
        label={t("overview.namespace")}
        any={t("overview.anyNamespace")}
        options={namespaces.map((each) => [each, each])}
        filters={filters}
      />
      <Choice
        name="area"
        label={t("overview.area")}
        any={t("overview.anyArea")}
        options={areas.map((each) => [each, t(`area.${each}`)])}
        filters={filters}
      />
      <Choice
        name="status"
        label={t("overview.status")}
        any={t("overview.anyStatus")}
        options={STATUSES.map((each) => [each, statusWord(each, locale)])}
        filters={filters}
      />
      <button type="submit" className="button max-sm:flex-1">
        <Icon of={ListFilter} />
        {t("overview.filter")}
      </button>
      {Object.values(filters).some(Boolean) && (
        <a href={unfiltered} className="link px-1 text-sm">
          {t("overview.unfilter")}
        </a>
      )}
    </form>
  );
}

interface ChoiceProps {
  name: keyof Filters;
  label: string;
  any: string;
  options: [value: string, text: string][];
  filters: Filters;
}

function Choice({ name, label, any, options, filters }: ChoiceProps): ReactNode {
  const chosen = filters[name];
  return (
    <select
      key={chosen}
      name={name}
      aria-label={label}
      defaultValue={chosen}
      className={`input w-44 max-sm:w-[calc(50%-0.25rem)] ${chosen ? "border-ink font-semibold" : "border-edge/60"}`}
    >
      <option value="">{any}</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
