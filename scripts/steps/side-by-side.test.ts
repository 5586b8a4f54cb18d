import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { duration, sideBySide } from "./side-by-side.js";

beforeEach(() => void vi.spyOn(console, "error").mockReturnValue());
afterEach(() => vi.restoreAllMocks());

function tasks() {
  const begun: string[] = [];
  const task = (title: string, after = []) => {
    let settle;
    const outcome = new Promise(
      (resolve, reject) => (settle = (error) => (error ? reject(error) : resolve())),
    );
    const end = (error?: Error) => (settle(error), setImmediate());
    return { title, after, end, run: () => (begun.push(title), outcome) };
  };
  return { begun, task };
}

test("a few run at a time, and one that must wait lets those behind it pass", async () => {
  const { begun, task } = tasks();
  const build = task("build");
  const [pages, lint, unit] = [task("pages", [build]), task("lint"), task("unit")];
  const whole = sideBySide("Test", 2, [build, pages, lint, unit]).run();
  await setImmediate();
  expect(begun).toEqual(["build", "lint"]);
  await build.end();
  expect(begun).toEqual(["build", "lint", "pages"]);
  for (const each of [lint, unit, pages]) await each.end();
  await whole;
  expect(begun).toHaveLength(4);
});

test("after a failure nothing is begun, and the whole fails with what it printed", async () => {
  const { begun, task } = tasks();
  const [build, lint] = [task("build"), task("lint")];
  const whole = sideBySide("Test", 2, [build, lint, task("pages", [build]), task("unit")]).run();
  const failure = whole.catch(({ message }) => message);
  await setImmediate();
  await build.end(new Error("It broke."));
  await lint.end();
  expect(await failure).toBe("It broke.\nFailed: build");
  expect(begun).toEqual(["build", "lint"]);
});

test("steps that can never begin are no pass", async () => {
  const stuck = tasks().task("stuck");
  stuck.after.push(stuck);
  await expect(sideBySide("Test", 2, [stuck]).run()).rejects.toThrow("never begun");
});

test.each([
  [1400, "1 s"],
  [119_600, "2 min 0 s"],
])("%d ms is %s", (milliseconds, said) => expect(duration(milliseconds)).toBe(said));
