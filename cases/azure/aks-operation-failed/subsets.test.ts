import { join } from "node:path";
import { expect, test } from "vitest";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { readPaste, withPaste } from "@/lib/sources/paste/paste";
import { articleIn } from "@/lib/testing/articles";
import * as samples from "@/lib/testing/azure-samples";
import { snapshotOf } from "@/lib/testing/snapshot-of";
import networkPolicies from "../aks-private-endpoint-network-policies/check";
import operationFailed from "./check";

const FILES = Object.entries({
  cluster: samples.armCluster(),
  subnets: samples.armSubnets(),
  clusterLog: samples.clusterGroupLog(),
  nodeLog: samples.nodeGroupLog(),
  networkLog: samples.networkGroupLog(),
  plan: samples.terraformPlan(),
  state: samples.terraformState(),
});

const cases = [operationFailed, networkPolicies].map((check) => ({
  check,
  article: articleIn(join(import.meta.dirname, "..", check.slug)),
}));

test("no subset of the incident's files gets an all-clear, and exactly those with the node log name the cause", () => {
  for (let chosen = 1; chosen < 2 ** FILES.length; chosen++) {
    const files = Object.fromEntries(FILES.filter((_, at) => (chosen >> at) & 1));
    const paste = readPaste(samples.pasteOf(...Object.values(files)), []);
    const { results } = diagnose(withPaste(snapshotOf([], {}), paste), cases, (fault) => {
      throw fault;
    });
    const names = Object.keys(files).join(", ");
    for (const { status, findings } of results) {
      expect(["affected", "at-risk", "unknown"], names).toContain(status);
      expect(findings.length, names).toBeLessThanOrEqual(1);
      expect(/\.(?:networkPolicies|refused)$/.test(findings[0]?.summary.id ?? ""), names).toBe(
        "nodeLog" in files,
      );
    }
  }
});
