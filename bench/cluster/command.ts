// `casebook check` on the filled lab, beside kubectl.
import { join } from "node:path";
import type { RunningLab } from "@/e2e/lab/start-lab";
import { CASEBOOK, describeUsage, measure, median, typical, type Usage } from "../measure";
import { assertFinds } from "../planted";
import { clusterSeconds } from "./cpu";
import type { Figure } from "./figure";
import { LISTS, plantedIn, RANCHER_NAMESPACE, type Sizes } from "./fleet";

const MOST_MEGABYTES = 300;
const TIMES_THE_DOWNLOAD = 1.5;

interface Contender {
  name: string;
  command: string[];
  runs: (Usage & { serverSeconds: number })[];
}

export async function measureCommand(
  lab: RunningLab,
  kubeconfig: string,
  { sizes, rounds }: { sizes: Sizes; rounds: number },
): Promise<{ figures: Figure[]; check: Usage }> {
  const env = {
    ...process.env,
    KUBECONFIG: kubeconfig,
    PATH: `${join(lab.folder, "bin")}:${process.env.PATH ?? ""}`,
  };
  const contender = (name: string, command = name.split(" ")): Contender => ({ name, command, runs: [] });
  const downloads = LISTS.map((path) => `kubectl get --raw ${path} >/dev/null & started+=($!)`);
  const kinds = LISTS.map((path) => path.replace(/.*\//, "")).join();
  const check = contender("casebook check", [...CASEBOOK, "check", "-o", "json"]);
  const pods = contender("kubectl get pods -A");
  const bare = contender("The bare download", [
    "bash",
    "-ec",
    [...downloads, 'for each in "${started[@]}"; do wait "$each"; done'].join("\n"),
  ]);
  const secrets = contender(`kubectl get secrets -n ${RANCHER_NAMESPACE}`);
  const whole = contender(
    "kubectl get, the eight kinds as JSON",
    `kubectl get ${kinds} -A -o json`.split(" "),
  );
  const contenders = [check, pods, bare, secrets, whole];

  // They take turns, so that whatever else slows the machine slows each alike.
  for (let round = 0; round < rounds; round++) {
    for (const each of contenders) {
      const before = await clusterSeconds(lab);
      const { status, stdout, ...usage } = await measure(each.command, env);
      if (each === check) assertFinds(stdout, plantedIn(sizes));
      else if (status !== 0) throw new Error(`${each.name} ended with ${String(status)}.`);
      each.runs.push({ ...usage, serverSeconds: (await clusterSeconds(lab)) - before });
    }
  }

  console.log("\n| Command | Whole process | CPU of the API server and etcd |\n|---|---|---|");
  for (const { name, runs } of contenders) {
    const server = median(runs.map((run) => run.serverSeconds));
    console.log(`| ${name} | ${describeUsage(typical(runs))} | ${server.toFixed(1)} s |`);
  }
  return {
    figures: figuresOf(typical(check.runs), typical(pods.runs), typical(bare.runs)),
    check: typical(check.runs),
  };
}

function figuresOf(check: Usage, pods: Usage, bare: Usage): Figure[] {
  return [
    {
      what: "`casebook check`, all cases, whole process",
      measured: `${check.seconds.toFixed(1)} s`,
      target: "no slower than `kubectl get pods -A`",
      baseline: `${pods.seconds.toFixed(1)} s`,
      isMet: check.seconds <= pods.seconds,
    },
    {
      what: "The same, against the bare download",
      measured: `${(check.seconds / bare.seconds).toFixed(2)} times`,
      target: `toward ${TIMES_THE_DOWNLOAD} times`,
      baseline: `${bare.seconds.toFixed(1)} s`,
      isMet: check.seconds <= bare.seconds * TIMES_THE_DOWNLOAD,
    },
    {
      what: "Its peak memory",
      measured: `${Math.round(check.megabytes)} MB`,
      target: `${MOST_MEGABYTES} MB`,
      baseline: `kubectl: ${Math.round(pods.megabytes)} MB`,
      isMet: check.megabytes <= MOST_MEGABYTES,
    },
  ];
}
