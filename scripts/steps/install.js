import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { whyNotThisNode } from "../../bin/node-version.js";
import { ROOT, run } from "./run.js";

const INSTALL_FLAGS = [
  // No dependency needs its install script, and Prisma's would download an engine that is never used.
  "--ignore-scripts",
  // These undo what NODE_ENV=production, or an outer npm command, would pass down.
  ...["--include=dev", "--include=optional", "--global=false", "--location=project", "--prefix=."],
  "--dry-run=false",
];

/** @type {import("./ladder.js").Step} */
export const checkNode = {
  title: `Node.js ${process.versions.node}`,
  run() {
    const obstacle = whyNotThisNode();
    if (obstacle) throw new Error(obstacle);
  },
};

/** @type {import("./ladder.js").Step} */
export const install = {
  title: "Install the dependencies",
  skip: () => isInstalled(ROOT) && "up to date",
  // Every version and its checksum are fixed, so npm's cache will do, unless it is too old to know one of them.
  run: () => npmCi("--prefer-offline").catch(() => npmCi("--prefer-online")),
};

/**
 * @param {string} freshness
 * @returns {Promise<void>}
 */
function npmCi(freshness) {
  return run("npm", ["ci", freshness, ...INSTALL_FLAGS], { quiet: true });
}

/**
 * Whether npm's own record of `node_modules` has every package of the shrinkwrap, at its version.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  const record = join(root, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(root, "npm-shrinkwrap.json"))).every(
    ([path, { version, optional }]) => {
      if (path === "" || (optional && !installed[path])) return true;
      return installed[path]?.version === version && existsSync(join(root, path));
    },
  );
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return JSON.parse(readFileSync(lockfile, "utf8")).packages;
}
