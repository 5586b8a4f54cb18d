"use client";

import dynamic from "next/dynamic";
import type { ComponentType, ReactNode } from "react";
import { IntlProvider } from "use-intl";
import type { InterfaceWords } from "@/lib/i18n/interface/en";
import type { Language } from "@/lib/i18n/languages";

interface Props {
  language: Language;
  children: ReactNode;
}

/** Each language is a script of its own, which a browser keeps. Inside each page, the words would be a third of it. */
const PROVIDERS: Record<Language, ComponentType<Props>> = {
  en: dynamic(() => import("@/generated/words/en").then(providerOf)),
  "zh-Hans": dynamic(() => import("@/generated/words/zh-Hans").then(providerOf)),
  "zh-Hant": dynamic(() => import("@/generated/words/zh-Hant").then(providerOf)),
};

export function WordsProvider(props: Props): ReactNode {
  const Provider = PROVIDERS[props.language];
  return <Provider {...props} />;
}

function providerOf({ words }: { words: InterfaceWords }): ComponentType<Props> {
  return function Provider({ language, children }: Props): ReactNode {
    return (
      <IntlProvider locale={language} messages={words} timeZone="UTC">
        {children}
      </IntlProvider>
    );
  };
}
