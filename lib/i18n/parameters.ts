import { IntlMessageFormat } from "intl-messageformat";
import { isMessage } from "./message";

type Element = ReturnType<IntlMessageFormat["getAst"]>[number];

const LITERAL = 0;
const known = new Map<string, string[]>();

/** The names that an ICU template asks for, sorted. Throws when it does not parse. */
export function parametersOf(template: string): string[] {
  let names = known.get(template);
  if (!names) {
    const elements = new IntlMessageFormat(template, "en", undefined, { ignoreTag: true }).getAst();
    names = [...new Set(elements.flatMap(namesIn))].sort();
    known.set(template, names);
  }
  return names;
}

/** Throws if a message anywhere in a value would fail when it is shown, which may be long after it was stored. */
export function assertSayable(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  if (!isMessage(value)) return Object.values(value).forEach(assertSayable);
  const { id, wording, params } = value;
  for (const template of Object.values(wording)) {
    const missing = parametersOf(template).find((name) => params?.[name] === undefined);
    if (missing !== undefined) throw new RangeError(`The message ${id} lacks its parameter "${missing}".`);
  }
  assertSayable(params);
}

function namesIn(element: Element): string[] {
  if (!("value" in element) || element.type.valueOf() === LITERAL) return [];
  const branches = "options" in element ? Object.values(element.options) : [];
  return [element.value, ...branches.flatMap(({ value }) => value.flatMap(namesIn))];
}
