"use client";

import { type ReactNode, useMemo } from "react";
import { IntlProvider } from "use-intl";
import type { InterfaceWords } from "@/lib/i18n/interface/en";
import type { Language } from "@/lib/i18n/languages";

export function WordsProvider({
  language,
  words,
  children,
}: {
  language: Language;
  /** As JSON, since React is slow to send hundreds of strings one by one. */
  words: string;
  children: ReactNode;
}): ReactNode {
  const messages = useMemo(() => JSON.parse(words) as InterfaceWords, [words]);
  return (
    <IntlProvider locale={language} messages={messages} timeZone="UTC">
      {children}
    </IntlProvider>
  );
}
