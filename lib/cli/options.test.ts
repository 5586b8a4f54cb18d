import { expect, test } from "vitest";
import { exitCodeOf } from "./exit-code";
import { languageOf, oneOf, readDuration, withoutShortEquals } from "./options";
import { terminalOf } from "./terminal";

test.each([
  [[], {}, "en"],
  [[], { LANG: "zh_CN.UTF-8" }, "zh-Hans"],
  [[], { LC_ALL: "zh_TW.UTF-8", LANG: "en_US.UTF-8" }, "zh-Hant"],
  [[], { LC_ALL: "C", LANG: "zh_CN.UTF-8" }, "en"],
  [[], { LC_ALL: "", LANG: "zh_HK" }, "zh-Hant"],
  [[], { LANG: "de_DE.UTF-8" }, "en"],
  [["check", "--lang", "en"], { LANG: "zh_CN" }, "en"],
  [["check", "--lang=zh"], {}, "zh-Hans"],
])("the language of %j under %j is %s", (args, env, language) => {
  expect(languageOf(args, env)).toBe(language);
});

test.each([
  ["30", 30_000],
  ["1.5s", 1500],
  ["1m30s", 90_000],
  ["250ms", 250],
  ["2h", 7_200_000],
])("%s is %d milliseconds", (text, value) => expect(readDuration(text)).toEqual({ value }));

test.each(["", "0", "-5", "soon", "5 minutes", "1m30", "1.2.3", "9999h"])("%j is no duration", (text) => {
  expect(readDuration(text)).toMatchObject({ id: "cli.badDuration" });
});

test("a short option takes an equals sign, as kubectl's do", () => {
  expect(withoutShortEquals(["-o=json", "-n=shop", "--", "-o=x"])).toEqual([
    "-o",
    "json",
    "-n",
    "shop",
    "--",
    "-o=x",
  ]);
});

test.each([
  [{ isTTY: true }, {}, true],
  [{ isTTY: true }, { NO_COLOR: "1" }, false],
  [{ isTTY: true }, { NO_COLOR: "" }, true],
  [{ isTTY: true }, { TERM: "dumb" }, false],
  [{}, {}, false],
  [{}, { FORCE_COLOR: "1" }, true],
  [{}, { FORCE_COLOR: "1", NO_COLOR: "1" }, false],
])("colour on %j under %j is %s", (stream, env, colour) => {
  expect(terminalOf(stream, env).colour).toBe(colour);
});

test.each([
  [["clear", "at-risk", "unknown"], false, undefined, 0],
  [["not-applicable"], false, undefined, 0],
  [["affected", "unknown"], true, undefined, 1],
  [["at-risk", "clear"], true, "at-risk", 1],
  [["unknown", "clear"], false, "at-risk", 0],
  [["unknown", "clear"], false, "unknown", 1],
  [["at-risk", "clear"], false, "unknown", 1],
  [["unknown", "unknown"], true, "unknown", 2],
  [[], false, undefined, 2],
  [["clear", "unknown"], true, undefined, 3],
] as const)("%j, with a failed read %s and --fail-on %s, exits %d", (statuses, readFailed, failOn, code) => {
  expect(exitCodeOf(statuses, readFailed, failOn)).toBe(code);
});

test("a wrong choice is told every right one, however many", () => {
  expect(oneOf("abcdefg".split(""))("h")).toMatchObject({
    params: { choices: { term: "a, b, c, d, e, f, g" } },
  });
});
