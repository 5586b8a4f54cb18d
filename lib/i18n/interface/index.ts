import { type _Translator, createTranslator } from "use-intl/core";
import type { Language } from "../languages";
import { toTraditional } from "../traditional";
import { en, type InterfaceWords } from "./en";
import { zhHans } from "./zh-Hans";

declare module "use-intl" {
  interface AppConfig {
    Locale: Language;
    Messages: InterfaceWords;
  }
}

export type Translate = _Translator<InterfaceWords>;

let zhHant: InterfaceWords | undefined;
/** Each keeps the templates that it has parsed. */
const translators: Partial<Record<Language, Translate>> = {};

export function interfaceWords(language: Language): InterfaceWords {
  if (language !== "zh-Hant") return language === "en" ? en : zhHans;
  const convert = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? toTraditional(value) : value;
  return (zhHant ??= JSON.parse(JSON.stringify(zhHans), convert) as InterfaceWords);
}

export function translatorFor(language: Language): Translate {
  return (translators[language] ??= createTranslator({
    locale: language,
    messages: interfaceWords(language),
  }));
}
