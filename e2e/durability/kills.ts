// SIGKILL, for the server and its worker together.
import assert from "node:assert/strict";
import { readdirSync, watch } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { withCluster } from "./cluster";
import { Ledger, type Write } from "./ledger";
import { checkIntegrity, readAllBack, readBack } from "./read-back";
import { drawn } from "./seeded";
import { Server, until } from "./server";

const CLIENTS = 4;
const MIX: Write[] = [
  "cluster",
  "write-up",
  "write-up",
  "edit",
  "edit",
  "link",
  "link",
  "link",
  "revocation",
  "run",
];
/** A kill comes after so many answers, and then a further while. */
const MOST = { answers: 16, delayMs: 40 };
/** What a first start makes. */
const FIRST_FILES = [/^secret/, /-journal$/, /-wal$/, /\.db$/];

export interface Killed {
  acknowledged: Ledger["acknowledged"];
  unanswered: number;
  interruptedRuns: number;
}

export function killWhileWriting(
  kills: number,
  seed: number,
  onKill?: (count: number) => void,
): Promise<Killed> {
  return withCluster((cluster) =>
    Server.lend(async (server) => {
      const ledger = new Ledger(server, cluster, seed);
      await server.start();
      await ledger.begin();
      for (let count = 1; count <= kills; count++) {
        await writeUntilKilled(ledger, `${seed}/${count}`);
        assert.deepEqual(
          ledger.refusals.map(({ text }) => text),
          [],
        );
        await server.start();
        await checkIntegrity(server.dataDir);
        // Rendering pages after each start is slow, and a link cannot mend itself.
        await (count === kills ? readAllBack(ledger) : readBack(ledger, { opensLinks: false }));
        onKill?.(count);
      }
      let interruptedRuns = 0;
      for (const id of ledger.runs) if ((await server.ended(id)).state === "failed") interruptedRuns++;
      return { acknowledged: ledger.acknowledged, unanswered: ledger.unanswered, interruptedRuns };
    }),
  );
}

async function writeUntilKilled(ledger: Ledger, round: string): Promise<void> {
  const { server } = ledger;
  const pids = server.processes();
  let left = 1 + drawn(MOST.answers, round, "answers");
  let killing: Promise<void> | undefined;
  const client = async (number: number): Promise<void> => {
    for (let turn = 0; ; turn++) {
      const write = MIX[drawn(MIX.length, round, number, turn)] ?? "link";
      if ((await ledger.write(write)) === "unanswered") return;
      if (--left === 0) killing = sleep(drawn(MOST.delayMs, round, "delay")).then(() => server.kill(pids));
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, (_, number) => client(number)));
  assert.ok(killing, "The server stopped answering before it was killed.");
  await killing;
}

/** Kills a first start as one of its files is made or written. Gives the files that this left, once a second start works. */
export function killFirstStart(number: number, seed: number): Promise<string[]> {
  return Server.lend(async (server) => {
    const file = FIRST_FILES[number % FIRST_FILES.length] ?? /./;
    // The write-ahead log changes with each migration.
    let changes = file.test("-wal") ? 1 + drawn(30, seed, number) : 1;
    const watcher = watch(server.dataDir, (_, name) => {
      if (file.test(name ?? "") && --changes === 0 && server.pid) void server.kill([server.pid]);
    });
    server.launch();
    await until("the kill", () => !server.pid || server.output.includes("Casebook is at")).finally(() =>
      watcher.close(),
    );
    await server.kill();
    const left = readdirSync(server.dataDir);

    await server.start();
    await checkIntegrity(server.dataDir);
    await server.api("POST", "/api/v1/clusters", { name: "first", pushOnly: true });
    return left;
  });
}
