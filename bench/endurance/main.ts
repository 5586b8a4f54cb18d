// `npm run bench:endurance`, perhaps with the names of some trials.
import { parseArgs } from "node:util";
import { z } from "zod";
import { fillWhileServing, startOnFullDisk } from "@/e2e/durability/full-disk";
import { killFirstStart, killWhileWriting } from "@/e2e/durability/kills";
import { whyNoSmallDisk } from "@/e2e/durability/small-disk";
import { whyNoLab } from "@/e2e/lab/provision";
import { tryLimits } from "./limits";
import { watchMemory } from "./memory";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: text, kills: text, runs: text, only: text },
});
const count = z.coerce.number().int().positive();
const { seed, kills, runs } = z
  .object({ seed: count.default(1), kills: count.default(100), runs: count.default(1000) })
  .parse(values);

const TRIALS = {
  async kills(): Promise<void> {
    console.log(await killWhileWriting(kills, seed, (done) => console.log(`Kill ${done}: nothing lost`)));
  },
  async "first-starts"(): Promise<void> {
    for (let number = 0; number < 12; number++)
      console.log(`Started after a kill that left: ${(await killFirstStart(number, seed)).join(", ")}`);
  },
  async disk(): Promise<void> {
    const obstacle = whyNoSmallDisk();
    if (obstacle) throw new Error(obstacle);
    console.log(await fillWhileServing(10, seed, 10));
    console.log(`First starts that said that the disk is full: ${await startOnFullDisk(256 * 1024)}`);
  },
  limits: (): Promise<void> => tryLimits(new RegExp(values.only ?? "", "i")),
  async memory(): Promise<void> {
    const obstacle = whyNoLab();
    if (obstacle) throw new Error(obstacle);
    await watchMemory(runs);
  },
};

const all = Object.keys(TRIALS) as (keyof typeof TRIALS)[];
for (const name of positionals.length > 0 ? z.array(z.enum(all)).parse(positionals) : all) {
  console.log(`\n## ${name}\n`);
  await TRIALS[name]();
}
