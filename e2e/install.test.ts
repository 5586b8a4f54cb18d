// Casebook as npm installs it: outside the checkout, with production dependencies alone.
import { execFile, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "@/scripts/steps/run.js";
import { adoptPagesOf } from "@/scripts/steps/test-build.js";
import { whyNoLab } from "./lab/provision";
import { readerKubeconfig } from "./lab/reader";
import { startLab } from "./lab/start-lab";
import { waitFor } from "./lab/wait-for";

const SLUG = "image-pull-secret-missing";
const TOKEN = randomBytes(24).toString("hex");
const INSTALL_TIMEOUT = 1_800_000;

// An install from git is a whole build, so by default each origin and each place is tried once.
const WAYS = [
  { origin: "tarball", place: "project" },
  { origin: "git", place: "global" },
  ...(process.env.CASEBOOK_TEST_EVERY_INSTALL
    ? [
        { origin: "tarball", place: "global" },
        { origin: "git", place: "project" },
      ]
    : []),
];

const scratch = mkdtempSync(join(tmpdir(), "casebook-install-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** As in a person's shell: without what npm and the test runner have set for this process. */
const shellEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(?!config_(registry|cache|userconfig))|NODE_ENV|NODE_PATH|VITEST|INIT_CWD)/.test(name),
  ),
);

async function exec(cwd: string, program: string, ...args: string[]) {
  // With no idle core, npm writes its files more cheaply from one thread.
  const env = { ...shellEnv, UV_THREADPOOL_SIZE: "1" };
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

async function tarball(folder: string) {
  const [{ filename }] = JSON.parse(await exec(ROOT, "npm", "pack", "--json", "--pack-destination", folder));
  return join(folder, filename);
}

/** A repository of the working tree, so that what is not yet committed is tested too. */
async function gitUrl(folder: string) {
  const repository = join(folder, "repository");
  const filter = (path: string) =>
    ![".git", ".next", "dist", "generated", "node_modules"].includes(basename(path));
  cpSync(ROOT, repository, { recursive: true, filter });
  const settings = ["user.name=test", "user.email=test@example.test", "commit.gpgsign=false"].flatMap(
    (each) => ["-c", each],
  );
  for (const args of [["init"], ["add", "."], [...settings, "commit", "--no-verify", "-m", "Test"]])
    await exec(repository, "git", ...args);
  return `git+${pathToFileURL(repository).href}`;
}

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((path) => `${path} ${lstatSync(join(folder, path)).mtimeMs}`);
}

describe.each(WAYS)("from a $origin, as a $place install", ({ origin, place }) => {
  const folder = join(scratch, `${origin}-${place}`);
  const [target, elsewhere] = [join(folder, "target"), join(folder, "elsewhere")];
  const modules = join(target, place === "global" ? "lib/node_modules" : "node_modules");
  const installed = join(modules, "kube-casebook");
  const bin = place === "global" ? join(target, "bin/casebook") : join(modules, ".bin/casebook");
  const env = { PATH: process.env.PATH, HOME: elsewhere };
  const casebook = (...args: string[]) => spawnSync(bin, args, { cwd: elsewhere, env, encoding: "utf8" });
  let asInstalled: string[];

  beforeAll(async () => {
    for (const each of [target, elsewhere]) mkdirSync(each, { recursive: true });
    const spec = await (origin === "git" ? gitUrl(folder) : tarball(folder));
    if (place === "project") writeFileSync(join(target, "package.json"), "{}");
    await exec(
      target,
      "npm",
      "install",
      "--prefer-offline",
      "--no-audit",
      ...(place === "global" ? ["--global", "--prefix", target] : []),
      spec,
    );
    asInstalled = filesIn(installed);
    if (origin === "git") adoptPagesOf(installed);
    return () => rmSync(folder, { recursive: true });
  }, INSTALL_TIMEOUT);

  test("it holds what it needs, and no sources or tools", () => {
    const unwanted = ["lib", "cases", "e2e", "scripts", "generated", ".next/cache", ".next/trace"];
    expect(unwanted.filter((path) => existsSync(join(installed, path)))).toEqual([]);
    const packages = place === "global" ? join(installed, "node_modules") : modules;
    expect(
      ["next", "typescript", "tsx", "esbuild", "prisma"].filter((name) => existsSync(join(packages, name))),
    ).toEqual(["next"]);
    expect(readFileSync(join(installed, "npm-shrinkwrap.json"), "utf8")).not.toContain('"resolved"');
  });

  test("check, search and rbac work", () => {
    const checked = casebook("check", "--from", join(installed, "recording"), "-o", "json");
    expect(checked).toMatchObject({ status: 1, stderr: "" });
    expect(JSON.parse(checked.stdout).results).toContainEqual(
      expect.objectContaining({ case: SLUG, status: "affected" }),
    );
    expect(casebook("search", "FailedToRetrieveImagePullSecret").stdout).toContain(SLUG);
    expect(casebook("rbac").stdout).toContain("kind: ClusterRoleBinding");
  });

  describe("serve", () => {
    let address: string;
    const api = async (path: string, body?: object) => {
      const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
      const response = await fetch(`${address}/api/v1${path}`, {
        headers,
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      expect(response.ok, await response.clone().text()).toBe(true);
      return response.json();
    };

    beforeAll(async () => {
      const args = ["serve", "--port", "0", "--data-dir", "data"];
      const server = spawn(bin, args, { cwd: elsewhere, env: { ...env, CASEBOOK_ADMIN_TOKEN: TOKEN } });
      const ended = once(server, "exit");
      let output = "";
      address = await new Promise((resolve, reject) => {
        for (const stream of [server.stdout, server.stderr]) {
          stream.on("data", (chunk) => {
            const found = /(http:\/\/[^\s/]+)\s/.exec((output += chunk));
            if (found) resolve(found[1]!);
          });
        }
        void ended.then(() => reject(new Error(`The server ended:\n${output}`)));
      });
      return async () => {
        server.kill();
        await ended;
      };
    });

    test("it is healthy, keeps its data where it was told to, and shows an article with its styles", async () => {
      expect((await fetch(`${address}/api/health`)).status).toBe(200);
      expect(readdirSync(join(elsewhere, "data"))).not.toEqual([]);
      const page = await (await fetch(`${address}/cases/${SLUG}`)).text();
      expect(page).toContain("imagePullSecrets");
      const styles = await fetch(address + /href="([^"]+\.css[^"]*)"/.exec(page)![1]);
      expect([styles.status, styles.headers.get("content-type")]).toEqual([
        200,
        expect.stringContaining("text/css"),
      ]);
    });

    test.skipIf(whyNoLab() && !process.env.CI)(
      "it registers a cluster, checks it and shares the run",
      async ({ onTestFinished }) => {
        const lab = await startLab({ version: "1.34", parts: "control" });
        onTestFinished(() => lab.stop());
        const { text: kubeconfig } = await readerKubeconfig(lab);
        const cluster = await api("/clusters", { name: "installed-lab", kubeconfig });
        const { id } = await api(`/clusters/${cluster.id}/runs`, {});
        const run = await waitFor("the run", async () => {
          const current = await api(`/runs/${id}`);
          return ["done", "failed"].includes(current.state) && current;
        });
        expect(run).toMatchObject({ state: "done", source: { type: "cluster", problem: null } });
        expect(run.results).toContainEqual(expect.objectContaining({ case: SLUG, status: "clear" }));

        const shared = await fetch((await api(`/runs/${id}/shares`, {})).url);
        expect(shared.status).toBe(200);
        expect(await shared.text()).toContain("installed-lab");
      },
    );
  });

  test("nothing was written inside the package", () => {
    expect(filesIn(installed)).toEqual(asInstalled);
  });
});
