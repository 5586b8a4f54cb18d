import { InvalidArgumentError } from "commander";
import { HOUR, MINUTE, SECOND } from "@/lib/diagnosis/time";
import { formatPlain } from "@/lib/i18n/format";
import { type Language, LANGUAGES, parseLanguage } from "@/lib/i18n/languages";
import { type Message, type Term, term } from "@/lib/i18n/message";
import { say } from "./messages";

/** Reads an option's value, or gives the reason to refuse it. */
export type Reader<T> = (text: string) => { value: T } | Message;

const MILLISECONDS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR };
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|s|m|h)/g;

/** `--lang` is looked for ahead of parsing, so that help and usage errors are in that language too. */
export function languageOf(args: readonly string[], env: Record<string, string | undefined>): Language {
  const named = args.map((arg, index) =>
    args[index - 1] === "--lang" ? arg : /^--lang=(.*)/.exec(arg)?.[1],
  );
  const locale = [env.LC_ALL, env.LC_MESSAGES, env.LANG].find(Boolean);
  return parseLanguage(named.findLast(Boolean)) ?? parseLanguage(locale) ?? "en";
}

/** kubectl takes `-o=json`, where commander would keep the equals sign. */
export function withoutShortEquals(args: readonly string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.flatMap((arg, index) =>
    index < end && /^-[no]=/.test(arg) ? [arg.slice(0, 2), arg.slice(3)] : arg,
  );
}

export function single<T>(read: Reader<T>, language: Language): (text: string) => T {
  return (text) => {
    const outcome = read(text);
    if ("value" in outcome) return outcome.value;
    throw new InvalidArgumentError(formatPlain(outcome, language));
  };
}

/** Collects an option that is repeated, or that has a separator between its values. */
export function repeated<T>(
  read: Reader<T>,
  language: Language,
  separator?: string,
): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => {
    const values = (separator ? text.split(separator) : [text]).map(single(read, language));
    return [...new Set([...earlier, ...values])];
  };
}

/** As one term, since a message shortens a long list, and each of these may be the one that is wanted. */
export function listOf(choices: readonly string[]): Term {
  return term(choices.join(", "));
}

export function oneOf<T extends string>(choices: readonly T[]): Reader<T> {
  return (text) => {
    const value = choices.find((choice) => choice === text);
    return value ? { value } : say.notOneOf({ choices: listOf(choices) });
  };
}

/** An unset shell variable must not turn `--context "$PROD"` into whichever cluster is current. */
export const readText: Reader<string> = (value) => (value.trim() ? { value } : say.blank());

export const readNamespace: Reader<string> = (value) =>
  /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/.test(value) ? { value } : say.badNamespace();

export const readLanguage: Reader<Language> = (text) => {
  const value = parseLanguage(text);
  return value ? { value } : say.notOneOf({ choices: listOf(LANGUAGES) });
};

/** As kubectl writes one, in milliseconds. A bare number is seconds. */
export const readDuration: Reader<number> = (text) => {
  const spelled = /^[\d.]+$/.test(text) ? `${text}s` : text;
  const value = Array.from(spelled.matchAll(DURATION_PART)).reduce(
    (sum, [, amount, unit = ""]) => sum + Number(amount) * (MILLISECONDS[unit] ?? 0),
    0,
  );
  const valid = spelled.replace(DURATION_PART, "") === "" && value >= 1 && value <= 24 * HOUR;
  return valid ? { value: Math.round(value) } : say.badDuration();
};
