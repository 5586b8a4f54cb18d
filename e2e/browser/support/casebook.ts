import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import type { OpenApiDocument } from "@/lib/http/openapi/document";
import type { RunJson } from "@/lib/http/run-json";
import { SERVER_V8_FLAGS } from "@/scripts/steps/v8-flags.js";
import { Contract } from "./contract";

/** Outside Playwright's workers it is a benchmark, whose server runs as a user's does. */
const NODE_FLAGS = process.env.TEST_WORKER_INDEX === undefined ? [] : SERVER_V8_FLAGS;
const BIN = join(import.meta.dirname, "../../../bin/casebook.js");

export const ADMIN_TOKEN = "an-admin-token-of-at-least-32-characters";
export const AS_ADMIN = { authorization: `Bearer ${ADMIN_TOKEN}` };

/** A server answers in milliseconds, so it is asked often. */
const EAGERLY = { intervals: [20, 50, 100], timeout: 180_000 };

/** Every server has the same one, and compiling it takes a while. */
let contract: Contract | undefined;

export interface Answer<T> {
  status: number;
  headers: Headers;
  body: T;
}

/** The built server, run as a person would run it, with a data folder of its own. */
export class Casebook {
  url = "";
  /** All that it has printed, and all that the API has answered. */
  output = "";
  answers = "";
  /** The ids of the OpenAPI operations that have succeeded. */
  readonly succeeded = new Set<string>();
  pid = 0;
  #ended: Promise<unknown> = Promise.resolve();
  readonly dataDir: string;

  private constructor(dataDir: string) {
    this.dataDir = dataDir;
  }

  static async start(env: Record<string, string> = {}): Promise<Casebook> {
    const casebook = new Casebook(await mkdtemp(join(tmpdir(), "casebook-data-")));
    await casebook.launch(env);
    return casebook;
  }

  /** Starts it on the data that is there. */
  async launch(env: Record<string, string> = {}): Promise<void> {
    const printed = await this.#spawn(["serve", "--port", "0"], env, "Casebook is at");
    this.url = `http://127.0.0.1:${/port (\d+)/.exec(printed)?.[1] ?? ""}`;
  }

  /** Starts `casebook worker` in place of the server. */
  async launchWorker(env: Record<string, string> = {}): Promise<void> {
    await this.#spawn(["worker"], env, "Worker started");
  }

  /** Gives what it printed until it was ready. */
  async #spawn(args: string[], env: Record<string, string>, ready: string): Promise<string> {
    const server = spawn(process.execPath, [...NODE_FLAGS, BIN, ...args], { env: this.#environment(env) });
    const from = this.output.length;
    for (const stream of [server.stdout, server.stderr])
      stream.on("data", (chunk) => (this.output += String(chunk)));
    this.pid = server.pid ?? 0;
    this.#ended = once(server, "close").then(() => (this.pid = 0));
    await expect.poll(() => !this.pid || this.output.includes(ready, from), EAGERLY).toBe(true);
    if (!this.pid) throw new Error(`The server did not start:\n${this.output}`);
    return this.output.slice(from);
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.pid) process.kill(this.pid, signal);
    await this.#ended;
  }

  async dispose(): Promise<void> {
    await this.stop();
    await rm(this.dataDir, { recursive: true, force: true });
  }

  async setupLink(): Promise<string> {
    const path = (): string | undefined => this.output.match(/\/setup\?token=\S+/g)?.at(-1);
    await expect.poll(path, EAGERLY).toBeDefined();
    return this.url + (path() ?? "");
  }

  command(...args: string[]): Promise<string> {
    return this.commandWith({}, ...args);
  }

  async commandWith(env: Record<string, string>, ...args: string[]): Promise<string> {
    return (
      await promisify(execFile)(process.execPath, [...NODE_FLAGS, BIN, ...args], {
        env: this.#environment(env),
        maxBuffer: Infinity,
      })
    ).stdout;
  }

  async contract(): Promise<Contract> {
    if (contract) return contract;
    const response = await fetch(`${this.url}/api/v1/openapi.json`);
    if (!response.ok) throw new Error(`There is no OpenAPI document: ${await response.text()}`);
    return (contract = new Contract((await response.json()) as OpenApiDocument));
  }

  /** Calls it, and throws if the answer departs from the OpenAPI document. */
  async api<T = Record<string, unknown>>(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = AS_ADMIN,
  ): Promise<Answer<T>> {
    const documented = await this.contract();
    const sent = body === undefined || typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(this.url + path, { method, headers, body: sent, redirect: "manual" });
    const text = await response.text();
    this.answers += text;
    const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
    const answer = {
      status: response.status,
      headers: response.headers,
      body: (isJson ? JSON.parse(text) : text) as T,
    };
    const succeeded = documented.check({ method, path, sent: body, ...answer });
    if (succeeded) this.succeeded.add(succeeded);
    return answer;
  }

  /** Starts a run at this path, and gives it once it has ended. */
  async run(path: string, request: object = {}): Promise<RunJson> {
    const { status, body } = await this.api<RunJson>("POST", path, request);
    if (status !== 202) throw new Error(`The run was refused: ${JSON.stringify(body)}`);
    return this.runWhen(body.id, ({ finishedAt }) => finishedAt !== null);
  }

  async runWhen(id: string, isReady: (run: RunJson) => boolean): Promise<RunJson> {
    const latest = async (): Promise<RunJson> => (await this.api<RunJson>("GET", `/api/v1/runs/${id}`)).body;
    await expect.poll(async () => isReady(await latest()), EAGERLY).toBe(true);
    return latest();
  }

  async cases(): Promise<{ slug: string; title: string; area: string }[]> {
    return (await this.api<{ cases: [] }>("GET", "/api/v1/cases")).body.cases;
  }

  /** The bytes of the database and its journal, which also hold rows that were since changed. */
  async stored(): Promise<string> {
    const files = (await readdir(this.dataDir)).filter((name) => name.startsWith("casebook.db"));
    return (await Promise.all(files.map((name) => readFile(join(this.dataDir, name), "latin1")))).join("");
  }

  #environment(env: Record<string, string>): NodeJS.ProcessEnv {
    const { PATH } = process.env;
    const own = { CASEBOOK_DATA_DIR: this.dataDir, CASEBOOK_ADMIN_TOKEN: ADMIN_TOKEN, ...env };
    return { NODE_ENV: "production", PATH, HOME: this.dataDir, ...own };
  }
}
