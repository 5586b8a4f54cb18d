import { Option } from "commander";
import { formatPlain } from "@/lib/i18n/format";
import type { Language } from "@/lib/i18n/languages";
import type { Message } from "@/lib/i18n/message";
import { help } from "../help";
import { listOf, oneOf, readLanguage, readNamespace, readText, repeated, single } from "../options";

/** What the subcommands' grammars share. */
export interface Parts {
  language: Language;
  t: (message: Message) => string;
  text: ReturnType<typeof single<string>>;
  examples: (...lines: string[]) => string;
  output: (...choices: string[]) => Option;
  lang: Option;
  namespace: Option;
  dataDir: Option;
  casesDir: Option;
}

export function partsIn(language: Language): Parts {
  const t = (message: Message): string => formatPlain(message, language);
  const text = single(readText, language);
  const examples = (...lines: string[]): string => `\n${[t(help.examples()), ...lines].join("\n  ")}`;
  const output = (...choices: string[]): Option =>
    new Option("-o, --output <format>", t(help.output({ choices: listOf(choices) }))).argParser(
      single(oneOf(choices), language),
    );
  const lang = new Option("--lang <language>", t(help.lang())).argParser(single(readLanguage, language));
  const namespace = new Option("-n, --namespace <name>", t(help.namespace())).argParser(
    repeated(readNamespace, language, ","),
  );
  const dataDir = new Option("--data-dir <folder>", t(help.dataDir())).argParser(text);
  const casesDir = new Option("--cases-dir <folder>", t(help.casesDir())).argParser(text);
  return { language, t, text, examples, output, lang, namespace, dataDir, casesDir };
}
