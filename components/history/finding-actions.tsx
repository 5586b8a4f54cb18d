import { History, type IconNode, PenLine } from "lucide";
import type { ReactNode } from "react";
import type { Link } from "@/components/findings/causality";
import { Icon } from "@/components/ui/icon";
import { RequestButton } from "@/components/ui/request-button";
import type { Visit } from "@/components/visit";
import { hasRole } from "@/lib/access/caller";
import { namespaceOf } from "@/lib/diagnosis/parties";
import type { Run } from "@/lib/services/runs";
import { MuteButton } from "./mute-button";

interface FindingActionsProps {
  link: Link;
  run: Run;
  visit: Visit;
}

/** What a member can do with a finding of a stored run. */
export function FindingActions({ link: { result, finding }, run, visit }: FindingActionsProps): ReactNode {
  const { t } = visit.locale;
  const { clusterId } = run;
  const { id, muted, object } = finding;
  const isEditor = hasRole(visit.caller, "editor");
  return (
    <>
      {clusterId && (
        <Go href={`/clusters/${clusterId}/history?finding=${id}#findings`} icon={History}>
          {t("history.title")}
        </Go>
      )}
      {isEditor && clusterId && !muted && (
        <MuteButton clusterId={clusterId} slug={result.case} findingId={id} namespace={namespaceOf(object)} />
      )}
      {isEditor && clusterId && muted?.muteId && (
        <RequestButton
          method="DELETE"
          path={`/api/v1/clusters/${clusterId}/mutes/${muted.muteId}`}
          className="button-quiet"
        >
          {t("history.unmute")}
        </RequestButton>
      )}
      {isEditor && (
        <Go href={`/write-ups/new?run=${run.id}&finding=${id}`} icon={PenLine}>
          {t("history.writeUp")}
        </Go>
      )}
    </>
  );
}

function Go({ href, icon, children }: { href: string; icon: IconNode; children: string }): ReactNode {
  return (
    <a href={href} className="button button-quiet">
      <Icon of={icon} />
      {children}
    </a>
  );
}
