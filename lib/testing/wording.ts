// For a row's `verify`, which is given the result as it is shown in English.
import { expect } from "vitest";

export function shows(...words: string[]): (result: object) => void {
  return (result) => {
    for (const each of words) expect(JSON.stringify(result)).toContain(each);
  };
}

export function hides(words: string): (result: object) => void {
  return (result) => {
    expect(JSON.stringify(result)).not.toContain(words);
  };
}
