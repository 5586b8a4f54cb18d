// Prisma's adapter for SQLite, with a connection that can be trusted after a failure.
import { pathToFileURL } from "node:url";
import { PrismaLibSql } from "@prisma/adapter-libsql";

type Client = ReturnType<PrismaLibSql["createClient"]>;
type Transaction = Awaited<ReturnType<Client["transaction"]>>;
type Execute = Transaction["execute"];

/** How long a write waits while the other process, server or worker, holds the lock. */
const BUSY_TIMEOUT_MS = 10_000;
/** A commit returns once it would outlast a power cut. macOS needs the second for that. */
const DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

export function sqliteAdapter(file: string, busyTimeoutMs: number = BUSY_TIMEOUT_MS): PrismaLibSql {
  return new Adapter({ url: pathToFileURL(file).href, timeout: busyTimeoutMs });
}

class Adapter extends PrismaLibSql {
  override createClient(config: Parameters<PrismaLibSql["createClient"]>[0]): Client {
    // It has all that the adapter calls.
    return new Connection(() => super.createClient(config)) as unknown as Client;
  }
}

/** The adapter lets one statement, or one transaction, use it at a time. */
class Connection {
  readonly #open: () => Client;
  #client: Client | undefined;
  #isSetUp = false;

  constructor(open: () => Client) {
    this.#open = open;
  }

  /** As on PostgreSQL, a failure ends the transaction that it is in. */
  readonly execute: Execute = async (statement) => {
    const client = await this.#ready();
    try {
      return await client.execute(statement);
    } catch (error) {
      await client.execute("ROLLBACK").catch(() => undefined);
      // The driver leaves a statement that met a lock unfinished. Later writes would seem to succeed, and never commit.
      if ((error as { code?: string }).code === "SQLITE_BUSY") {
        client.close();
        [this.#client, this.#isSetUp] = [undefined, false];
      }
      throw error;
    }
  };

  async executeMultiple(script: string): Promise<void> {
    await (await this.#ready()).executeMultiple(script);
  }

  /** The driver's own takes a new connection each time, and leaves it to the garbage collector to close. */
  async transaction(): Promise<Pick<Transaction, "execute" | "commit" | "rollback">> {
    await this.execute("BEGIN");
    let end: Error | undefined;
    const execute: Execute = async (statement) => {
      if (end) throw end;
      return this.execute(statement).catch((error: unknown) => {
        throw (end = error as Error);
      });
    };
    const endWith = async (statement: string): Promise<void> => {
      await execute(statement);
      end = new Error("The transaction has ended.");
    };
    return { execute, commit: () => endWith("COMMIT"), rollback: () => endWith("ROLLBACK") };
  }

  close(): void {
    this.#client?.close();
  }

  async #ready(): Promise<Client> {
    const client = (this.#client ??= this.#open());
    if (!this.#isSetUp) await client.executeMultiple(DURABLE);
    this.#isSetUp = true;
    return client;
  }
}
