// `npm run bench`. `--only command,tenfold,server` picks parts; `--pods`, `--secrets` and `--rounds` make it shorter.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { z } from "zod";
import { provisionLab, whyNoLab } from "@/e2e/lab/provision";
import { readerKubeconfig } from "@/e2e/lab/reader";
import { startLab } from "@/e2e/lab/start-lab";
import { measureCommand } from "./command";
import type { Figure } from "./figure";
import { fill } from "./fill";
import { measureServer } from "./server";
import { measureTenfold } from "./tenfold";

const PARTS = ["command", "tenfold", "server"] as const;

const { values } = parseArgs({
  options: {
    pods: { type: "string", default: "10000" },
    secrets: { type: "string", default: "20000" },
    rounds: { type: "string", default: "5" },
    only: { type: "string", default: PARTS.join() },
  },
});
const count = z.coerce.number().int().positive();
const { rounds, ...sizes } = z
  .object({ pods: count.multipleOf(200), secrets: count.min(200), rounds: count })
  .parse(values);
const parts = z.array(z.enum(PARTS)).parse(values.only.split(","));

const obstacle = whyNoLab();
if (obstacle) throw new Error(obstacle);
await provisionLab();
const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${cpus().length} cores of ${cpus()[0]?.model ?? ""}, ${memory}, Node ${process.version}`);
const lab = await startLab({ version: "1.34", parts: "api", stock: true });
try {
  console.log(`Filling the lab with ${sizes.pods} pods and ${sizes.secrets} Secrets takes some minutes.`);
  await fill(lab.kubeconfig, sizes);
  const { file } = await readerKubeconfig(lab);

  const command = parts.includes("command") ? await measureCommand(lab, file, { sizes, rounds }) : undefined;
  const figures: Figure[] = [
    ...(command?.figures ?? []),
    ...(parts.includes("tenfold") ? await measureTenfold(lab, sizes, command?.check) : []),
    ...(parts.includes("server") ? await measureServer(lab, file) : []),
  ];
  console.log("\n| What | Measured | Baseline | Target | Met |\n|---|---|---|---|---|");
  for (const { what, measured, baseline, target, isMet } of figures)
    console.log(`| ${[what, measured, baseline, target, isMet ? "yes" : "NO"].join(" | ")} |`);
} finally {
  await lab.stop();
}
