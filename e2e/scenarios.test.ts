import { basename } from "node:path";
import pLimit from "p-limit";
import { describe, expect, test } from "vitest";
import { type Case, needsOf } from "@/lib/diagnosis/check";
import type { Breakage } from "./lab/breaking";
import { caseFolders, loadCase, loadCases, loadScenario } from "./lab/case-folders";
import { plantedBy } from "./lab/planted";
import { whyNoKubelet, whyNoLab } from "./lab/provision";
import { startRancherLabs } from "./lab/rancher-labs";
import type { RancherScenario } from "./lab/rancher-scenario";
import { startRancherTrial } from "./lab/rancher-trial";
import { assertReaderOnlyRead, grantReader, readerKubeconfig } from "./lab/reader";
import { NEWEST } from "./lab/releases";
import type { LabParts, LabVersion } from "./lab/scenario";
import { runSideBySide, WHOLE_CLUSTER } from "./lab/side-by-side";
import { startLab } from "./lab/start-lab";
import { affectedFinding } from "./lab/trial";

interface Cluster {
  name: string;
  version: LabVersion;
  scenarios: Breakage[];
}

const MAIN = "main";
// The clusters set apart mostly wait on Kubernetes' timers, so more run at once than there are cores.
const takeTurn = pLimit(4);
// A test's time includes its wait for a turn. Each step has a deadline of its own.
const TIMEOUT = { timeout: 3_600_000 };

const cases = await loadCases();
const main: Cluster = { name: MAIN, version: NEWEST, scenarios: [] };
const clusters = new Map([[`${MAIN} ${NEWEST}`, main]]);
const onRancher: { folder: string; scenario: RancherScenario; version: LabVersion }[] = [];

for (const folder of caseFolders()) {
  const scenario = await loadScenario(folder);
  if (!scenario || scenario.on === "azure") continue;
  if (!scenario.on && scenario.alsoBreaksMain)
    main.scenarios.push({ slug: basename(folder), scenario, staysBroken: true });
  for (const version of scenario.versions) {
    if (scenario.on) {
      onRancher.push({ folder, scenario, version });
      continue;
    }
    const name = scenario.lab ?? MAIN;
    const cluster = clusters.get(`${name} ${version}`) ?? { name, version, scenarios: [] };
    cluster.scenarios.push({ slug: basename(folder), scenario });
    clusters.set(`${name} ${version}`, cluster);
  }
}

// The more scenarios a cluster has, the longer it takes, so the sooner it starts.
const bySize = [...clusters.values()].sort((a, b) => b.scenarios.length - a.scenarios.length);

for (const cluster of bySize) {
  const { name, version, scenarios } = cluster;
  if (scenarios.length === 0) continue;
  describe.concurrent(`the ${name} cluster, on ${version}`, () => {
    let run: Promise<Map<string, unknown>> | undefined;
    for (const step of [...scenarios.map(({ slug }) => slug), ...Object.values(WHOLE_CLUSTER)]) {
      test(step, TIMEOUT, async ({ skip }) => {
        const obstacle = partsOf(cluster) === "all" ? whyNoKubelet(version) : whyNoLab();
        if (obstacle && !process.env.CI) skip(obstacle);
        const failures = await (run ??= takeTurn(() => breakAndMend(cluster)));
        if (failures.has(step)) throw failures.get(step);
      });
    }
  });
}

for (const { folder, scenario, version } of onRancher) {
  test.concurrent(`${basename(folder)} on ${version}`, TIMEOUT, async ({ skip }) => {
    const obstacle = scenario.downstreamParts === "all" ? whyNoKubelet(version) : whyNoLab();
    if (obstacle && !process.env.CI) skip(obstacle);
    const subject = await loadCase(folder);
    await takeTurn(() => breakAndMendRancher(subject, scenario, version));
  });
}

function partsOf({ scenarios }: Cluster): LabParts {
  const wanted = scenarios.map(({ scenario }) => scenario.parts ?? "all");
  return (["all", "control"] as const).find((parts) => wanted.includes(parts)) ?? "api";
}

async function breakAndMend(cluster: Cluster) {
  // A cluster set apart may lack a node or controllers, which other cases would rightly report.
  const named = cluster.scenarios.flatMap(plantedBy).map((each) => each.case);
  const run = cluster.name === MAIN ? cases : cases.filter(({ check }) => named.includes(check.slug));
  const lab = await startLab({ version: cluster.version, parts: partsOf(cluster) });
  try {
    const failures = await runSideBySide(lab, cluster.scenarios, run);
    const state = "kubectl get pods -A; kubectl get events -A --field-selector type=Warning | tail -n 30";
    if (failures.size > 0) console.error(await lab.shell(state).catch(String));
    const exits = await lab.onNode("[ ! -f /var/log/exits.log ] || tail -n 60 /var/log/exits.log");
    if (exits && cluster.name === MAIN) console.error(`A part of the lab had to be started again:\n${exits}`);
    return failures;
  } finally {
    await lab.stop();
  }
}

async function breakAndMendRancher(subject: Case, scenario: RancherScenario, version: LabVersion) {
  const labs = await startRancherLabs({ ...scenario, version });
  const needs = needsOf([subject]);
  try {
    await scenario.prepare?.(labs);
    const [local, downstream] = await Promise.all([
      readerKubeconfig(labs.local, { needs }),
      readerKubeconfig(labs.downstream, { needs }),
    ]);
    const trial = startRancherTrial(labs, subject, { local, downstream }, scenario.vantage);
    expect((await trial.check()).findings, "findings on healthy clusters").toEqual([]);

    await scenario.model(labs);
    trial.advanceClock(scenario.lead ?? 0);
    await Promise.all([labs.local, labs.downstream].map((lab) => grantReader(lab, { needs })));
    const finding = await trial.checkUntil(`${scenario.victim.name} to be affected`, (result) =>
      affectedFinding(result, scenario.victim),
    );
    await scenario.inspect?.(finding, labs, trial);

    await scenario.mend(finding, labs, trial);
    await trial.checkUntil("the case to be clear", ({ status }) => status === "clear");

    // A scenario need not read both sides.
    const checked = labs[scenario.vantage?.from ?? "local"];
    for (const lab of [labs.local, labs.downstream])
      await assertReaderOnlyRead(lab, { mayBeIdle: lab !== checked });
  } finally {
    await labs.stop();
  }
}
