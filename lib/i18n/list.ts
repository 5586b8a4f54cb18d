import type { Language } from "./languages";

/** "A, B and C". Chinese leaves out its "and", which would run into the names on either side. */
export function joinNames(names: readonly string[], language: Language): string {
  return language === "en" ? new Intl.ListFormat(language).format(names) : names.join("、");
}
