import { basename } from "node:path";
import pLimit from "p-limit";
import { type AnyScenario, caseFolders, loadScenario } from "./case-folders";
import type { Lab, LabVersion, Scenario } from "./scenario";

/** More would only queue on two cores, while their deadlines ran. */
const MOST_AT_ONCE = 12;

export interface Breakage {
  slug: string;
  scenario: Scenario;
  /** It is mended in another cluster. */
  staysBroken?: true;
}

export function breakWith(scenario: AnyScenario, lab: Lab): Promise<void> {
  if (scenario.on) throw new Error(`A scenario on ${scenario.on} cannot break a single lab.`);
  return "reproduce" in scenario ? scenario.reproduce(lab) : scenario.model(lab);
}

/** Takes a step for each: in turn for those that disturb the others, and side by side for the rest. */
export async function forEachScenario(
  all: readonly Breakage[],
  disturbers: "first" | "last",
  step: (each: Breakage) => Promise<void>,
): Promise<void> {
  const inTurn = all.filter(({ scenario }) => scenario.disturbs);
  if (disturbers === "first") for (const each of inTurn) await step(each);
  const takeTurn = pLimit(MOST_AT_ONCE);
  const rest = all.filter(({ scenario }) => !scenario.disturbs);
  await Promise.all(rest.map((each) => (each.scenario.slow ? step(each) : takeTurn(step, each))));
  if (disturbers === "last") for (const each of inTurn.toReversed()) await step(each);
}

/** Runs the breaking step of the main cluster's scenarios, or of some of them, and gives those scenarios. */
export async function breakEverything(lab: Lab, { only }: { only?: string[] } = {}): Promise<Breakage[]> {
  const all: Breakage[] = [];
  for (const folder of caseFolders()) {
    const slug = basename(folder);
    const scenario = !only || only.includes(slug) ? await loadScenario(folder) : undefined;
    if (isInMainLab(scenario, lab.version)) all.push({ slug, scenario });
  }
  await forEachScenario(all, "first", ({ scenario }) => breakWith(scenario, lab));
  return all;
}

export function isInMainLab(scenario: AnyScenario | undefined, version: LabVersion): scenario is Scenario {
  return (
    scenario !== undefined &&
    !scenario.on &&
    (!scenario.lab || !!scenario.alsoBreaksMain) &&
    scenario.versions.includes(version)
  );
}
