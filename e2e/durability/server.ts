import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunJson } from "@/lib/http/run-json";
import { familyOf, killAll } from "./processes";

const BIN = join(import.meta.dirname, "../../bin/casebook.js");
const ADMIN_TOKEN = "the-admin-token-of-the-endurance-trials";
export const AS_ADMIN = { authorization: `Bearer ${ADMIN_TOKEN}` };
/** A limit is for a hang. */
const PATIENCE_MS = 400_000;

export interface Answer<T> {
  status: number;
  headers: Headers;
  text: string;
  body: T;
}

export interface Launch {
  env?: Record<string, string>;
  /** A command that becomes the server, such as `nsenter`. */
  through?: string[];
  /** A descriptor for its standard error. */
  errorsTo?: number;
}

export async function until<T>(
  what: string,
  look: () => T | Promise<T>,
  pauseMs = 50,
): Promise<NonNullable<T>> {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
    const found = await look();
    if (found) return found;
    await sleep(pauseMs);
  }
  throw new Error(`Waited in vain for ${what}.`);
}

/** The built `casebook serve` on a data folder of its own, to be killed and started again at any moment. */
export class Server {
  readonly dataDir = mkdtempSync(join(tmpdir(), "casebook-endurance-"));
  url = "";
  /** What it has printed since it was last launched. */
  output = "";
  /** 0 once it has ended. */
  pid = 0;
  exitCode: number | null = null;
  #ended: Promise<unknown> = Promise.resolve();

  /** Lends a server that is not started yet. Nothing of it is left afterwards. */
  static async lend<T>(use: (server: Server) => Promise<T>): Promise<T> {
    const server = new Server();
    try {
      return await use(server);
    } catch (cause) {
      throw new Error(`${String(cause)}\nThe server printed:\n${server.output.slice(-4000)}`, { cause });
    } finally {
      await server.kill();
      rmSync(server.dataDir, { recursive: true, force: true });
    }
  }

  launch({ env, through = [], errorsTo }: Launch = {}): void {
    const [program, ...args] = [...through, process.execPath, BIN, "serve", "--port", "0"];
    const own = { CASEBOOK_DATA_DIR: this.dataDir, CASEBOOK_ADMIN_TOKEN: ADMIN_TOKEN, ...env };
    const child = spawn(program, args, {
      env: { NODE_ENV: "production", PATH: process.env.PATH, HOME: this.dataDir, ...own },
      stdio: ["ignore", "pipe", errorsTo ?? "pipe"],
    });
    [this.output, this.pid] = ["", child.pid ?? 0];
    for (const stream of [child.stdout, child.stderr])
      stream?.on("data", (chunk) => (this.output += String(chunk)));
    // The worker shares its output, so that closes once both have gone.
    this.#ended = once(child, "close").then(() => ([this.pid, this.exitCode] = [0, child.exitCode]));
  }

  /** False if it ended instead. */
  async tryToStart(how?: Launch): Promise<boolean> {
    this.launch(how);
    await until("the server to start", () => !this.pid || this.output.includes("Casebook is at"));
    this.url = `http://127.0.0.1:${/port (\d+)/.exec(this.output)?.[1] ?? ""}`;
    return this.pid !== 0;
  }

  async start(how?: Launch): Promise<void> {
    assert.ok(await this.tryToStart(how), "The server did not start.");
  }

  /** The server, its worker, and whatever else it has started. */
  processes(): number[] {
    return this.pid ? familyOf(this.pid) : [];
  }

  /** Finding the processes takes a while, so a kill that must be prompt names them beforehand. */
  async kill(pids: readonly number[] = this.processes()): Promise<void> {
    killAll(pids);
    await this.#ended;
  }

  async stop(): Promise<void> {
    if (this.pid) process.kill(this.pid, "SIGTERM");
    await this.#ended;
  }

  async ask<T = Record<string, string>>(
    method: string,
    path: string,
    body?: object,
    headers: Record<string, string> = AS_ADMIN,
  ): Promise<Answer<T>> {
    const response = await fetch(this.url + path, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: (isJson && JSON.parse(text)) as T,
    };
  }

  /** For what must succeed. */
  async api<T = { id: string }>(...request: Parameters<Server["ask"]>): Promise<T> {
    const { status, text, body } = await this.ask<T>(...request);
    assert.ok(status < 300, `${request[0]} ${request[1]} answered ${status}: ${text.slice(0, 500)}`);
    return body;
  }

  async run(clusterId: string, request: object = {}): Promise<RunJson> {
    return this.ended((await this.api("POST", `/api/v1/clusters/${clusterId}/runs`, request)).id);
  }

  ended(runId: string): Promise<RunJson> {
    const look = async (): Promise<RunJson | undefined> => {
      const run = await this.api<RunJson>("GET", `/api/v1/runs/${runId}`);
      return run.finishedAt ? run : undefined;
    };
    return until(`run ${runId} to end`, look, 250);
  }
}
