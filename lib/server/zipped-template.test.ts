import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { zippedTemplate } from "./zipped-template";

const FIRST = ["Zm9vYmFyYmF6cXV4MTIzNA==", "k3Jd8_x-Qp0"];
const LATER = ["c2Vjb25kbm9uY2V2YWx1ZQ==", "0pQ-x_8dJ3k"];
const textOf = (parts: (string | number)[], values: string[]) =>
  parts.map((part) => (typeof part === "number" ? values[part] : part)).join("");

test("it unzips to the text with the new values, wherever the holes are", () => {
  const words = fc.constantFrom(
    "",
    "第一\0\0\0",
    "<script nonce=",
    FIRST[0]!.slice(0, 12),
    "ab ".repeat(9000),
  );
  const part = fc.oneof(fc.nat(1), words, fc.string({ unit: "grapheme" }));
  fc.assert(
    fc.property(fc.array(part, { maxLength: 30 }), (parts) => {
      const fill = zippedTemplate(Buffer.from(textOf(parts, FIRST)), FIRST);
      for (const values of [LATER, FIRST])
        expect(String(gunzipSync(fill(values)))).toBe(textOf(parts, values));
    }),
    { seed: 7 },
  );
});

test("text that is repeated across holes is still compressed", () => {
  const noise = Array.from({ length: 2000 }, (_, at) => (at ** 3 % 9973).toString(36)).join(" ");
  const text = Buffer.from(Array(10).fill(noise).join(FIRST[0]));
  expect(zippedTemplate(text, FIRST)(LATER).length).toBeLessThan(gzipSync(text).length * 1.2);
});

test("a value of another length is refused", () => {
  expect(() => zippedTemplate(Buffer.from("x"), FIRST)(["short", LATER[1]!])).toThrow("do not fit");
});
