import type { ReactNode } from "react";
import { getVisit } from "@/components/visit";
import { Header } from "./header";

export async function Shell({ children }: { children: ReactNode }): Promise<ReactNode> {
  const visit = await getVisit();
  return (
    <>
      <Header visit={visit} />
      <main id="content" className="flex-1">
        {children}
      </main>
      <footer className="border-t px-4 py-5 text-center text-xs text-balance text-muted print:hidden">
        {visit.locale.t("shell.promise")}
      </footer>
    </>
  );
}
