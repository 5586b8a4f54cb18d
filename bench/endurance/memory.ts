// Full runs on a small cluster in the lab, and what the server and its worker hold as they add up.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { CASE } from "@/e2e/durability/cluster";
import { megabytesOf, openFilesOf } from "@/e2e/durability/processes";
import { Server, until } from "@/e2e/durability/server";
import { provisionLab } from "@/e2e/lab/provision";
import { startLab } from "@/e2e/lab/start-lab";
import { fill } from "../cluster/fill";

const SAMPLES = 10;
/** By then the code is compiled and the caches are full. */
const WARM_SAMPLE = 2;
const MOST_GROWTH = { heap: 3, resident: 40, files: 10 };
/** Runs on one cluster would share their reading, so each lane has its own. */
const LANES = 4;
const PROBE = `--expose-gc --import=${new URL("heap-probe.js", import.meta.url).href}`;

type Held = typeof MOST_GROWTH;

export async function watchMemory(runs: number): Promise<void> {
  await provisionLab();
  const lab = await startLab({ version: "1.34", parts: "api", stock: true });
  try {
    await fill(lab.kubeconfig, { pods: 80, secrets: 10 });
    await Server.lend((server) => sampleRuns(server, readFileSync(lab.kubeconfig, "utf8"), runs));
  } finally {
    await lab.stop();
  }
}

async function sampleRuns(server: Server, kubeconfig: string, runs: number): Promise<void> {
  await server.start({ env: { NODE_OPTIONS: PROBE } });
  const pids = server.processes();
  const ids: string[] = [];
  for (let lane = 0; lane < LANES; lane++)
    ids.push((await server.api("POST", "/api/v1/clusters", { name: `lab-${lane}`, kubeconfig })).id);

  console.log("| Runs | Server: heap, resident, open files | Worker |\n|---|---|---|");
  const samples: Held[][] = [];
  let begun = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const lane = async (id: string): Promise<void> => {
      while (begun < (runs * sample) / SAMPLES) {
        begun++;
        const { results } = await server.run(id);
        assert.equal(results?.find((result) => result.case === CASE)?.findings.length, 1);
      }
    };
    await Promise.all(ids.map(lane));
    const held = await Promise.all(pids.map((pid) => heldBy(server, pid)));
    samples.push(held);
    const cells = held.map(({ heap, resident, files }) => `${heap.toFixed(1)} MB, ${resident} MB, ${files}`);
    console.log(`| ${begun} | ${cells.join(" | ")} |`);
  }

  for (const [index, warm] of (samples[WARM_SAMPLE] ?? []).entries()) {
    for (const measure of ["heap", "resident", "files"] as const) {
      const growth = (samples.at(-1)?.[index]?.[measure] ?? Infinity) - warm[measure];
      assert.ok(
        growth <= MOST_GROWTH[measure],
        `The ${index ? "worker" : "server"}'s ${measure} grew by ${growth}.`,
      );
    }
  }
}

async function heldBy(server: Server, pid: number): Promise<Held> {
  const from = server.output.length;
  process.kill(pid, "SIGUSR2");
  const line = new RegExp(`heap of ${pid}: (\\d+) bytes`);
  const bytes = await until("a heap's size", () => line.exec(server.output.slice(from))?.[1]);
  return { heap: Number(bytes) / 2 ** 20, resident: megabytesOf(pid, "VmRSS"), files: openFilesOf(pid) };
}
