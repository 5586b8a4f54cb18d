import assert from "node:assert/strict";
import { loadArticle } from "@/e2e/lab/case-folders";
import { defineScenario, IMAGE, type Lab, NODE, type Trial } from "@/e2e/lab/scenario";
import { SECOND } from "@/lib/diagnosis";
import { resolveCommands } from "@/lib/diagnosis/commands";
import type { Finding } from "@/lib/diagnosis/diagnosis";
import { lastLines } from "../scenario-client";
import { LOG_WINDOW } from "./rejections";
import {
  ACCOUNT,
  apiServerStandIn,
  client,
  CLIENT,
  NAMESPACE,
  SECRET,
  tokenSecret,
} from "./scenario-objects";
import { INVALID_SINCE } from "./tokens";

/** What is left of the log's window once the clock has moved. The client calls every second. */
const SHORT_WINDOW = 8 * SECOND;

export default defineScenario({
  versions: ["1.34"],
  slow: true,
  victim: { kind: "Deployment", namespace: NAMESPACE, name: CLIENT },
  // The refusals in the API server's log, which name nobody.
  alsoPlants: [
    {
      case: "service-account-token-invalidated",
      object: { kind: "Service", namespace: "default", name: "kubernetes" },
    },
  ],

  async reproduce(lab) {
    await lab.kubectl("create", "namespace", NAMESPACE);
    await inNamespace(lab, "create", "serviceaccount", ACCOUNT);
    await lab.apply(tokenSecret());
    await waitForToken(lab, `secret/${SECRET}`);
    await lab.apply(client(IMAGE, lab.server), apiServerStandIn(IMAGE, NODE, lab.apiServerLog));
    await lab.kubectl(
      "-n",
      "kube-system",
      "wait",
      "--for=condition=Ready",
      `pod/kube-apiserver-${NODE}`,
      "--timeout=90s",
    );
    await waitForClient(lab, "accepted");

    await inNamespace(lab, "delete", "secret", SECRET);
    await waitForClient(lab, "refused");
  },

  async inspect(finding, lab, trial) {
    assert.deepEqual(
      finding.commands.map(({ id }) => id),
      ["secret", "project", "verify"],
    );
    await assert.rejects(trial.run(finding, "secret"), /NotFound/);

    // The plain refusals name nobody, so they stand apart until the API server is made to name the token.
    const unnamed = await lab.waitFor("the refusals to be logged", async () =>
      (await trial.check()).findings.find(({ object }) => object.kind === "Service"),
    );
    assert.ok(!finding.evidence.some(({ type }) => type === "log"));
    await trial.run(unnamed, "name-token");
    assert.match(await trial.run(unnamed, "log"), /Could not retrieve token ci\/deployer-token/);
    assert.match(await summaryFor(trial, CLIENT), /holdsRefused$/);
  },

  async mend(finding, lab, trial) {
    await tryOtherFixes(lab, trial);

    // Even the short window catches a client that still fails, so the all-clear has to be earned.
    trial.advanceClock(LOG_WINDOW - SHORT_WINDOW);
    await lab.waitFor("a refusal in the short window", async () =>
      (await summaryFor(trial, "kubernetes")).endsWith("loggedUnnamed"),
    );
    assert.match(await trial.run(finding, "verify"), /Token has been invalidated/);

    await trial.run(finding, "project");
    await inNamespace(lab, "rollout", "status", `deployment/${CLIENT}`, "--timeout=90s");
    await waitForClient(lab, "accepted");
  },
});

/** Runs the fixes that this finding does not offer on the same client, and leaves it broken as before. */
async function tryOtherFixes(lab: Lab, trial: Trial): Promise<void> {
  const values = { namespace: NAMESPACE, secret: SECRET, "service-account": ACCOUNT };
  const calls = ["secret", "restore", "unmark", "issue"].map((id) => ({ id, values }));
  const fixes: Pick<Finding, "commands"> = {
    commands: resolveCommands(await loadArticle(import.meta.dirname), calls),
  };
  await trial.run(fixes, "restore");
  await waitForClient(lab, "accepted");

  await inNamespace(lab, "label", "secret", SECRET, `${INVALID_SINCE}=2025-01-01`);
  await waitForClient(lab, "refused");
  assert.match(await trial.run(fixes, "secret"), /2025-01-01/);
  await trial.run(fixes, "unmark");
  await waitForClient(lab, "accepted");

  const [issued = ""] = (await trial.run(fixes, "issue")).split(" ");
  await waitForToken(lab, issued);
  await inNamespace(lab, "delete", "secret", SECRET);
  await waitForClient(lab, "refused");
}

/** The API server remembers a good token for ten seconds, so a refusal takes that long to begin. */
function waitForClient(lab: Lab, outcome: "accepted" | "refused"): Promise<boolean> {
  const status = outcome === "accepted" ? "200 OK" : "401 Unauthorized";
  return lab.waitFor(`the client to be ${outcome}`, async () =>
    (await lastLines(lab, NAMESPACE, CLIENT, 1)).includes(status),
  );
}

function waitForToken(lab: Lab, secret: string): Promise<string> {
  return lab.waitFor(`a token in ${secret}`, () =>
    inNamespace(lab, "get", secret, "-o", "jsonpath={.data.token}"),
  );
}

async function summaryFor(trial: Trial, name: string): Promise<string> {
  const { findings } = await trial.check();
  return findings.find(({ object }) => object.name === name)?.summary.id ?? "";
}

function inNamespace(lab: Lab, ...args: string[]): Promise<string> {
  return lab.kubectl("-n", NAMESPACE, ...args);
}
