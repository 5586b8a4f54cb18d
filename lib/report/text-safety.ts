/** Controls, which drive a terminal, and the invisible marks that reorder or hide text. */
const UNSEEN = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

/** The text's lines, with whatever would act unseen written out, as in `\u001b`. */
export function visibleLines(text: string): string[] {
  return text.replaceAll("\r\n", "\n").replace(UNSEEN, spellOut).split("\n");
}

/** The same on one line, so that it cannot start a line of its own. */
export function visibleLine(text: string): string {
  return visibleLines(text).join(" ").replaceAll("\t", " ");
}

/** JSON that means the same, and is safe to print. `JSON.stringify` leaves C1 and bidi controls as they are. */
export function visibleJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(UNSEEN, spellOut)}\n`;
}

export function spellOut(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
