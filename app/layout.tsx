import type { Metadata, Viewport } from "next";
import type { ReactNode } from "react";
import { WordsProvider } from "@/components/shell/words-provider";
import { Enhancer } from "@/components/ui/enhancer";
import { getVisit } from "@/components/visit";
import "./globals.css";

export const viewport: Viewport = { colorScheme: "light dark" };

export async function generateMetadata(): Promise<Metadata> {
  const { t } = (await getVisit()).locale;
  return {
    title: { default: "Casebook", template: "%s · Casebook" },
    description: t("shell.description"),
    icons: "/icon.svg",
    robots: { index: false, follow: false },
    referrer: "no-referrer",
  };
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { language } = await getVisit();
  return (
    <html lang={language}>
      <body className="flex min-h-dvh flex-col print:block">
        <WordsProvider language={language}>
          {children}
          <Enhancer />
        </WordsProvider>
      </body>
    </html>
  );
}
