// `npm test`: from a fresh clone, installs what the tests need and runs them all.
import { checkNode, install } from "./steps/install.js";
import { climb } from "./steps/ladder.js";
import { takeLongTurns } from "./steps/long-turns.js";
import { ROOT, run } from "./steps/run.js";
import { duration, sideBySide } from "./steps/side-by-side.js";
import { isBuilt } from "./steps/stamp.js";
import { buildAllButPages } from "./steps/test-build.js";
import {
  debianPackages,
  findChromium,
  findPostgres,
  findProgram,
  installChromium,
  installFromDebian,
  labTools,
} from "./steps/test-machine.js";
import { V8_FLAGS } from "./steps/v8-flags.js";

/** @typedef {import("./steps/side-by-side.js").Task} Task */

const LAB_TESTS = "vitest run --project=lab --no-file-parallelism";
const SCENARIOS = "e2e/scenarios.test.ts";
const INSTALLS = "e2e/install.test.ts";
/** These leave out, by themselves, their tests that need the lab. */
const PARTLY_LIVE = ["e2e/cli.test.ts", "e2e/faults/", "e2e/durability/"];
/** By their files, since V8's flags go on Node's own command line. */
const TOOLS = new Map([
  ["depcruise", "dependency-cruiser/bin/dependency-cruise.mjs"],
  ["eslint", "eslint/bin/eslint.js"],
  ["oxfmt", "oxfmt/bin/oxfmt"],
  ["oxlint", "oxlint/bin/oxlint"],
  ["playwright", "@playwright/test/cli.js"],
  ["tsc", "@typescript/native/bin/tsc"],
  ["vitest", "vitest/vitest.mjs"],
]);

/** @type {string | undefined} */
let whyNoLab;
/** @type {string | undefined} What this machine cannot run, and why. */
let skipped;
/** @type {(() => void) | undefined} */
let stampBuild;

/**
 * @param {string} title
 * @param {string} commandLine
 * @param {Task[]} after
 * @returns {Task}
 */
function tool(title, commandLine, after) {
  const [name = "", ...words] = commandLine.split(" ");
  const args = [...V8_FLAGS, `node_modules/${TOOLS.get(name)}`, ...words];
  const env = () => ({ NODE_ENV: undefined, CASEBOOK_SKIP_LAB: whyNoLab && "1" });
  return { title, after, run: () => run("node", args, { env: env(), held: true }) };
}

/**
 * @param {string} title
 * @param {string} selection
 * @returns {Task}
 */
function onTheLab(title, selection) {
  return {
    ...tool(title, `${LAB_TESTS} ${selection}`, [machine, sources]),
    skip: () => whyNoLab && "SKIPPED",
  };
}

/** @returns {Promise<void>} */
async function prepareLab() {
  const lab = await labTools();
  whyNoLab = lab.whyNoLab();
  const whyNoOldKubelet = lab.whyNoKubelet("1.17");
  if (whyNoLab)
    skipped = `the scenarios, and every test of the command or the pages on a live cluster.\n${whyNoLab}`;
  else if (whyNoOldKubelet) skipped = `those that need the oldest kubelet.\n${whyNoOldKubelet}`;
  if (!whyNoLab) return lab.provisionLab();
  if (process.env.CI === "true") throw new Error(`${whyNoLab}\nUnder CI=true, no test may be skipped.`);
  console.error(`${whyNoLab} The tests that need it will be skipped.`);
}

/** @type {Task} */
const machine = {
  title: "Install the lab cluster, Chromium, PostgreSQL and promtool",
  async run() {
    await prepareLab();
    if (!(await findChromium())) await installChromium();
    if (!(await findPostgres())) await installFromDebian((await debianPackages()).POSTGRES);
    if (!(await findProgram("promtool"))) await installFromDebian({ name: "prometheus", isService: true });
  },
};

/** @type {Task} */
const sources = {
  title: "Generate the sources, and bundle the command",
  skip: () => isBuilt(ROOT) && "up to date",
  run: async () => void (stampBuild = await buildAllButPages()),
};

const fromGit = tool("Installation from git, which builds the pages", `${LAB_TESTS} ${INSTALLS} -t git`, [
  machine,
  sources,
]);
/** @type {Task} */
const built = { ...fromGit, run: () => Promise.resolve(fromGit.run()).then(stampBuild) };

const others = [SCENARIOS, INSTALLS, ...PARTLY_LIVE].map((path) => `--exclude=${path.replace(/\/$/, "/**")}`);

takeLongTurns();
await climb([
  checkNode,
  install,
  // The processor is the limit. A third step keeps two cores busy while another waits, and the short ones come last.
  sideBySide("Test", 3, [
    machine,
    sources,
    onTheLab("Scenarios", SCENARIOS),
    built,
    tool("Pages, in Chromium", "playwright test", [built]),
    tool("Lint", "eslint --max-warnings=0 .", [sources]),
    tool("Unit tests", "vitest run --project=unit", [machine, sources]),
    tool("The command, faults and durability", `${LAB_TESTS} ${PARTLY_LIVE.join(" ")}`, [built]),
    onTheLab("The readers", `--no-isolate ${others.join(" ")}`),
    tool("Installation from a tarball", `${LAB_TESTS} ${INSTALLS} -t tarball`, [built]),
    tool("The store and the services, on PostgreSQL", "vitest run --project=postgres", [machine, sources]),
    tool("Lint, by the rules that need types", "oxlint --deny-warnings", [sources]),
    tool("Format", "oxfmt --check", [sources]),
    tool("Types", "tsc", [sources]),
    tool("Import boundaries", "depcruise app bench bin cases components e2e lib scripts", [sources]),
  ]),
]);

const took = duration(performance.now());
console.error(
  skipped
    ? `\nThe tests that ran passed, in ${took}. SKIPPED: ${skipped}`
    : `\nAll tests passed, in ${took}.`,
);
