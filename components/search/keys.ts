import type { KeyboardEvent } from "react";

export const BOX_ID = "search-box";
/** Safari ends a composition before it sends the Enter that confirmed it, with this key code. */
const IME_KEY_CODE = 229;

/** A key with no modifier, which no input method is using to choose a word. */
export function plainKey(event: KeyboardEvent): string | undefined {
  // oxlint-disable-next-line typescript/no-deprecated -- nothing else tells that Enter apart
  const isComposing = event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
  const isModified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  return isComposing || isModified ? undefined : event.key;
}

/** Arrows walk from the box through the results and back. Escape returns to the box. */
export function walkResults(event: KeyboardEvent<HTMLElement>): void {
  const { currentTarget, target } = event;
  const stops = [...currentTarget.querySelectorAll<HTMLElement>(`#${BOX_ID}, [data-result]`)];
  const at = stops.findIndex((stop) => stop === target);
  const key = plainKey(event);
  // Until the caret is on the last line, the arrows are its own.
  if (at < 0 || (target instanceof HTMLTextAreaElement && !isOnLastLine(target))) return;
  const next = key === "ArrowDown" ? at + 1 : key === "ArrowUp" ? at - 1 : key === "Escape" ? 0 : at;
  if (next === at || !stops[next]) return;
  event.preventDefault();
  stops[next].focus();
}

function isOnLastLine({ value, selectionEnd }: HTMLTextAreaElement): boolean {
  return !value.includes("\n", selectionEnd);
}
