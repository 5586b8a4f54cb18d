import assert from "node:assert/strict";
import { type Case, needsOf } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import type { Finding, Result } from "@/lib/diagnosis/diagnosis";
import { namespaceOf } from "@/lib/diagnosis/parties";
import { MINUTE } from "@/lib/diagnosis/time";
import { type ObjectRef, refKey } from "@/lib/snapshot/objects";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { type Breakage, breakWith, forEachScenario } from "./breaking";
import { assertNothingElse, assertPlantedRoots, owns } from "./planted";
import { assertReaderOnlyRead, grantReader, namespacesOf, readAs, readerKubeconfig } from "./reader";
import { sharedReading } from "./shared-reading";
import type { RunningLab } from "./start-lab";
import { ahead, runIn, type RunningTrial, trialOf } from "./trial";

/** No case waits over 15 minutes, so a look-alike cannot pass just by being young. */
const PAST_EVERY_WAIT = 16 * MINUTE;

export const WHOLE_CLUSTER = {
  healthy: "a healthy cluster full of look-alikes has nothing affected",
  broken: "with everything broken, nothing is affected that was not planted",
  readOnly: "Casebook only read",
};

/**
 * Takes some scenarios through one cluster: look-alikes, all the breaks, the root causes, all the fixes.
 * Gives what failed, under the scenario's slug or a name from `WHOLE_CLUSTER`. One failure stops no other scenario.
 */
export async function runSideBySide(
  lab: RunningLab,
  all: readonly Breakage[],
  cases: readonly Case[],
): Promise<Map<string, unknown>> {
  const failures = new Map<string, unknown>();
  const attempt = async (name: string, step: string, act: () => Promise<unknown>): Promise<void> => {
    if (failures.has(name)) return;
    const start = Date.now();
    await act().catch((error: unknown) => failures.set(name, error));
    if (process.env.CASEBOOK_LAB_TIMES)
      console.error(
        `${lab.version} ${name}: ${step} in ${Math.round((Date.now() - start) / 1000)} s${failures.has(name) ? `, FAILED: ${String(failures.get(name)).slice(0, 3000)}` : ""}`,
      );
  };
  const needs = needsOf(cases);
  const reader = await readerKubeconfig(lab, { needs });
  const read = sharedReading((wanted) => readAs(reader, wanted));
  const diagnoses = new WeakMap<Snapshot, Map<number, Result[]>>();
  const checkAll = async (lead = 0): Promise<Result[]> => {
    const snapshot = await read(needs);
    const byLead = diagnoses.get(snapshot) ?? new Map<number, Result[]>();
    const results = byLead.get(lead) ?? diagnose(ahead(snapshot, lead), cases, rethrow).results;
    diagnoses.set(snapshot, byLead.set(lead, results));
    return results;
  };

  const bare = { results: await checkAll(), namespaces: await namespacesOf(lab) };
  await Promise.all(
    all.map(({ slug, scenario }) =>
      attempt(slug, "look-alikes", async () => {
        assert.deepEqual(bare.results.find((each) => each.case === slug)?.findings, [], "on a bare cluster");
        await scenario.lookAlikes?.(lab);
      }),
    ),
  );
  const healthy = (await namespacesOf(lab)).filter((each) => !bare.namespaces.includes(each));
  await attempt(WHOLE_CLUSTER.healthy, "checked", async () => {
    assertNothingElse([], await checkAll());
    // A pod that is starting just now would rightly count as stuck by that clock.
    await lab.waitFor("the look-alikes to be healthy by a later clock too", async () => {
      assertNothingElse([], await checkAll(PAST_EVERY_WAIT));
      return true;
    });
  });

  const trials = new Map<Breakage, RunningTrial>();
  const trialFor = (own: Breakage): RunningTrial => {
    const subject = cases.find(({ check }) => check.slug === own.slug);
    assert.ok(subject, `${own.slug} is not among the cases.`);
    const isOthers = (object: ObjectRef): boolean =>
      !owns(own, object) &&
      (healthy.includes(namespaceOf(object) ?? "") || all.some((other) => owns(other, object)));
    const trial = trials.get(own) ?? trialOf(subject, () => read(needsOf([subject])), runIn(lab), isOthers);
    trials.set(own, trial);
    return trial;
  };
  const findingOf = (each: Breakage): Promise<Finding> => {
    const { victim, status = "affected" } = each.scenario;
    return trialFor(each).checkUntil(`${victim.name} to be ${status}`, ({ findings }) =>
      findings.find((found) => found.status === status && refKey(found.object) === refKey(victim)),
    );
  };

  await forEachScenario(all, "first", ({ slug, scenario }) =>
    attempt(slug, "broken", () => breakWith(scenario, lab)),
  );
  // A break may have made the namespace that a grant belongs in. It may also have stopped the API server.
  await grantReader(lab, { needs }).catch(() => undefined);
  await Promise.all(
    all.map((each) =>
      attempt(each.slug, "found", async () => {
        const { lead = 0 } = each.scenario;
        trialFor(each).advanceClock(lead);
        await findingOf(each);
        await lab.waitFor("its root causes to be those that it planted", async () => {
          assertPlantedRoots(each, await checkAll(lead));
          return true;
        });
      }),
    ),
  );
  await attempt(WHOLE_CLUSTER.broken, "checked", async () => assertNothingElse(all, await checkAll()));

  await forEachScenario(
    all.filter(({ staysBroken }) => !staysBroken),
    "last",
    (each) =>
      attempt(each.slug, "mended", async () => {
        const trial = trialFor(each);
        const finding = await findingOf(each);
        await each.scenario.inspect?.(finding, lab, trial);
        await each.scenario.mend(finding, lab, trial);
        await trial.checkUntil("the case to be clear", ({ status }) => status === "clear");
      }),
  );
  await attempt(WHOLE_CLUSTER.readOnly, "checked", () => assertReaderOnlyRead(lab));
  return failures;
}

function rethrow(fault: unknown): never {
  throw fault;
}
