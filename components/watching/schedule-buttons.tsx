"use client";

import { CalendarClock } from "lucide";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Failure } from "@/components/ui/notice";
import { RequestButton } from "@/components/ui/request-button";
import { useAction } from "@/components/ui/use-api";
import { type Plan, ScheduleForm, type ScheduleOptions } from "./schedule-form";

export function ScheduleButtons({
  clusterId,
  ...options
}: ScheduleOptions & { clusterId: string }): ReactNode {
  const t = useTranslations("watching");
  const router = useRouter();
  const { pending, failure, dismiss, perform } = useAction();
  const [isEditing, setEditing] = useState(false);
  const { plan } = options;
  const path = `/api/v1/clusters/${clusterId}/schedule`;

  const edit = (isOpen: boolean): void => {
    dismiss();
    setEditing(isOpen);
  };
  const save = (changed: Plan): void =>
    perform(async (api) => {
      await api("PUT", path, changed);
      return () => {
        setEditing(false);
        router.refresh();
      };
    });

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Button icon={CalendarClock} onClick={() => edit(true)}>
          {t(plan ? "changeSchedule" : "setSchedule")}
        </Button>
        {plan && (
          <>
            <Button busy={pending && !isEditing} onClick={() => save({ ...plan, enabled: !plan.enabled })}>
              {t(plan.enabled ? "pause" : "resume")}
            </Button>
            <RequestButton method="DELETE" path={path} className="button-danger">
              {t("removeSchedule")}
            </RequestButton>
          </>
        )}
      </div>
      {isEditing ? (
        <Dialog title={t("schedule")} className="max-w-lg" onClose={() => edit(false)}>
          <ScheduleForm {...options} pending={pending} failure={failure} onChange={dismiss} onSave={save} />
        </Dialog>
      ) : (
        <Failure message={failure} />
      )}
    </>
  );
}
