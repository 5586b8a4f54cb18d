import Link from "next/link";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/ui/dead-end";
import { getVisit } from "@/components/visit";

export async function Missing(): Promise<ReactNode> {
  const {
    path,
    locale: { t },
  } = await getVisit();
  const isShare = path.startsWith("/s/");
  return (
    <DeadEnd
      title={t(isShare ? "missing.shareTitle" : "missing.title")}
      body={t(isShare ? "missing.shareBody" : "missing.body")}
    >
      <Link href="/" prefetch={false} className="button">
        {t("missing.home")}
      </Link>
    </DeadEnd>
  );
}
