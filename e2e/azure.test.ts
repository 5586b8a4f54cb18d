// Each Azure case's scenario, against the stand-in.
import { basename } from "node:path";
import { expect, test } from "vitest";
import { needsOf } from "@/lib/diagnosis/check";
import { findCase } from "@/lib/services/catalogue";
import { runChecks } from "@/lib/services/check";
import { refKey } from "@/lib/snapshot/objects";
import { startStandIn } from "@/lib/sources/kubernetes/testing/stand-in";
import { readLive } from "@/lib/sources/live";
import { caseFolders, loadCase, loadScenario } from "./lab/case-folders";
import { trialOf } from "./lab/trial";
import type { AzureScenario } from "./azure-scenario";
import { useAzureStandIn } from "./azure-fixture";

const standIn = useAzureStandIn("healthy");

for (const folder of caseFolders()) {
  const scenario = (await loadScenario(folder)) as AzureScenario | undefined;
  if (scenario?.on !== "azure") continue;

  test(`${basename(folder)} on the Azure stand-in`, async () => {
    const azure = standIn();
    const subject = await loadCase(folder);
    const trial = trialOf(
      subject,
      () => readLive({ type: "cluster", azure: azure.target() }, needsOf([subject]), {}),
      (_place, script) => azure.shell(script),
    );
    expect(await trial.check(), "a healthy cluster").toMatchObject({ status: "clear", findings: [] });

    await scenario.model(azure);
    const { findings } = await trial.check();
    const finding = findings.find(({ object }) => refKey(object) === refKey(scenario.victim));
    expect(finding?.status, JSON.stringify(findings.map(({ object }) => object))).toBe(
      scenario.status ?? "affected",
    );
    await scenario.inspect?.(finding!, azure, trial);

    await scenario.mend(finding!, azure, trial);
    expect(await trial.check(), "after the fix").toMatchObject({ status: "clear" });
    expect(new Set(azure.requests.arm.map(({ method }) => method))).toEqual(new Set(["GET"]));
  });
}

test("an Azure case does not wait for the API server, which may be private", async () => {
  const { connection, requests } = await startStandIn({});
  const { results } = await runChecks({
    source: { type: "cluster", connection, azure: standIn().target() },
    cases: [findCase("aks-private-fqdn-unresolvable")],
  });
  expect([results[0]?.status, requests]).toEqual(["clear", []]);
});
