import type { ReactNode } from "react";
import { BackLink } from "@/components/ui/back-link";
import type { Visit } from "@/components/visit";
import { ClusterMessages } from "@/components/watching/cluster-messages";
import type { Caller } from "@/lib/services/accounts";
import type { Cluster } from "@/lib/services/clusters";
import { findingsOverTime } from "@/lib/services/history";
import { retentionDays } from "@/lib/services/retention";
import { FindingsChart } from "./findings-chart";
import { MuteList } from "./mute-list";
import { Choices, Panel } from "./panel";
import { RunList } from "./run-list";
import { TrackedList } from "./tracked-list";

const RANGES = [1, 7, 30, 90, 365];
const USUAL_RANGE = 30;

export interface HistoryProps {
  cluster: Cluster;
  query: URLSearchParams;
  visit: Visit & { caller: Caller };
}

export async function HistoryPage(props: HistoryProps): Promise<ReactNode> {
  const { cluster, query, visit } = props;
  const { caller, locale } = visit;
  const { t } = locale;
  const kept = retentionDays();
  const days = RANGES.find((each) => String(each) === query.get("days")) ?? USUAL_RANGE;
  const ranges = RANGES.filter((each) => each <= Math.max(kept ?? each, days)).map((count) => ({
    text: t("history.days", { count }),
    isChosen: count === days,
    changes: { days: String(count) },
  }));
  return (
    <div className="page max-w-[88rem] space-y-5">
      <header className="space-y-2">
        <BackLink href={`/clusters/${cluster.id}`}>{cluster.name}</BackLink>
        <h1 className="page-title">{t("history.title")}</h1>
        {kept && <p className="text-sm text-muted">{t("history.keptFor", { days: kept })}</p>}
      </header>
      <Panel
        id="chart"
        title={t("history.chartTitle")}
        aside={<Choices label={t("history.range")} options={ranges} query={query} />}
      >
        <div className="px-4 pb-4">
          <FindingsChart entries={await findingsOverTime(caller, cluster.id, days)} locale={locale} />
        </div>
      </Panel>
      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-[3fr_2fr]">
        <div className="min-w-0 space-y-5">
          <TrackedList {...props} />
        </div>
        <div className="min-w-0 space-y-5">
          <RunList {...props} />
          <MuteList {...props} />
          <ClusterMessages cluster={cluster} visit={visit} />
        </div>
      </div>
    </div>
  );
}
