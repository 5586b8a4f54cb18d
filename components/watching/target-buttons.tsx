"use client";

import { Send } from "lucide";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Failure, Notice } from "@/components/ui/notice";
import { RequestButton } from "@/components/ui/request-button";
import { useAction } from "@/components/ui/use-api";
import type { Delivery } from "@/lib/services/notification-log";
import type { Target } from "@/lib/services/notification-targets";
import { TargetEditor } from "./target-editor";
import type { ClusterChoice } from "./target-form";

export function TargetButtons({
  target,
  clusters,
}: {
  target: Target;
  clusters: ClusterChoice[];
}): ReactNode {
  const t = useTranslations("watching");
  const router = useRouter();
  const { pending, failure, perform } = useAction();
  const [tested, setTested] = useState<Delivery>();
  const [isRemoving, setRemoving] = useState(false);
  const { id, name, enabled } = target;
  const path = `/api/v1/notification-targets/${id}`;

  const test = (): void => {
    setTested(undefined);
    perform(async (api) => {
      const delivery = await api<Delivery>("POST", `${path}/test`);
      return () => {
        setTested(delivery);
        router.refresh();
      };
    });
  };

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Button icon={Send} busy={pending} onClick={test}>
          {t("test")}
        </Button>
        <TargetEditor target={target} clusters={clusters} />
        <RequestButton method="PATCH" path={path} body={{ enabled: !enabled }}>
          {t(enabled ? "pause" : "resume")}
        </RequestButton>
        <Button className="button-danger" onClick={() => setRemoving(true)}>
          {t("remove")}
        </Button>
      </div>
      <Failure message={failure ?? tested?.problem ?? undefined} />
      {tested?.state === "sent" && (
        <Notice tone="good" role="status">
          {t("testTaken")}
        </Notice>
      )}
      {isRemoving && (
        <Dialog title={t("removeTitle", { name })} onClose={() => setRemoving(false)}>
          <div className="space-y-4 p-5">
            <p className="text-sm">{t("removeBody")}</p>
            <RequestButton method="DELETE" path={path} className="button-danger">
              {t("removeConfirm")}
            </RequestButton>
          </div>
        </Dialog>
      )}
    </>
  );
}
