import type { ReactNode } from "react";
import { Panel } from "@/components/history/panel";
import type { Visit } from "@/components/visit";
import type { Caller } from "@/lib/services/accounts";
import type { Cluster } from "@/lib/services/clusters";
import { listDeliveries } from "@/lib/services/notification-log";
import { DeliveryList } from "./delivery-list";

const MOST_SHOWN = 20;

export async function ClusterMessages({
  cluster,
  visit: { caller, locale },
}: {
  cluster: Cluster;
  visit: Visit & { caller: Caller };
}): Promise<ReactNode> {
  const deliveries = await listDeliveries(
    caller,
    { cluster: cluster.id, limit: MOST_SHOWN },
    locale.language,
  );
  return (
    <Panel id="messages" title={locale.t("watching.messages")}>
      <div className="border-t px-4 py-3">
        <DeliveryList deliveries={deliveries} locale={locale} />
      </div>
    </Panel>
  );
}
