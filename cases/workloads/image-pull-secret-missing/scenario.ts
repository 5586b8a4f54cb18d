import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { rolledOut, waitingFor } from "@/cases/network/scenario-parts";
import { defineScenario, IMAGE, type Lab, type Trial } from "@/e2e/lab/scenario";
import type { Finding } from "@/lib/diagnosis/diagnosis";

const namespace = "payments";
const STAGING = "payments-staging";
const SECRET = "registry-login";

// The Secret was made in staging and never in production. One workload needs it; the other's image is on the node.
export default defineScenario({
  versions: ["1.34"],
  slow: true,
  victim: { kind: "Deployment", namespace, name: "ledger" },
  takesDown: [{ case: "image-pull-failed", object: { kind: "Deployment", namespace, name: "ledger" } }],

  async reproduce(lab) {
    const { host, username, password } = lab.registry;
    await lab.apply(
      ...[namespace, STAGING].map((name) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } })),
      {
        apiVersion: "v1",
        kind: "Secret",
        type: "kubernetes.io/dockerconfigjson",
        metadata: { namespace: STAGING, name: SECRET },
        stringData: { ".dockerconfigjson": JSON.stringify({ auths: { [host]: { username, password } } }) },
      },
      {
        apiVersion: "v1",
        kind: "ServiceAccount",
        metadata: { namespace, name: "payments" },
        imagePullSecrets: [{ name: SECRET }],
      },
      deployment("ledger", 2, { image: `${host}/private/app:1`, imagePullPolicy: "Always" }),
      deployment("receipts", 1, { image: IMAGE }),
    );
    await rolledOut(lab, namespace, "receipts");
    await waitingFor(lab, namespace, "app=ledger", /ErrImagePull|ImagePullBackOff/);
  },

  async inspect(finding, lab, trial) {
    const notes = finding.evidence.flatMap((each) => ("note" in each && each.note ? [each.note.id] : []));
    assert.deepEqual(
      notes,
      ["notListed", "inherited", "elsewhere"].map((id) => `image-pull-secret-missing.${id}`),
    );
    await assert.rejects(trial.run(finding, "confirm"), /NotFound/);

    const log = await lab.onNode("journalctl -u kubelet | grep 'Unable to retrieve pull secret'");
    const { findings, doubts } = await trial.check({ paste: log });
    assert.deepEqual(doubts, []);
    assert.deepEqual(
      findings.map(({ object, status }) => `${object.name} ${status}`),
      ["ledger affected", "receipts at-risk"],
    );
    assert.ok(findings.every(({ evidence }) => evidence.some(({ type }) => type === "pasted")));
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "copy-secret");
    await trial.run(finding, "retry-now");
    await trial.run(finding, "verify");

    // The article gives two ways to the Secret, so it is lost again for the other.
    await lab.kubectl("-n", namespace, "delete", "secret", SECRET);
    await lab.kubectl("-n", namespace, "delete", "pods", "-l", "app=ledger");
    await createSecret(await refusedAgain(lab, trial), lab, trial);
  },
});

function refusedAgain(lab: Lab, trial: Trial): Promise<Finding> {
  return lab.waitFor("the pull to be refused again", async () =>
    (await trial.check()).findings.find(({ status }) => status === "affected"),
  );
}

/** No pod is deleted here: the kubelet must take the Secret up by itself, as the article says. */
async function createSecret(finding: Finding, lab: Lab, trial: Trial): Promise<void> {
  const { username, password } = lab.registry;
  const file = `${lab.kubeconfig}.registry-password`;
  await writeFile(file, `${password}\n`, { mode: 0o600 });
  await trial.run(finding, "create-secret", { username, "password-file": file });
  await trial.run(finding, "verify");
}

function deployment(name: string, replicas: number, container: object): object {
  const labels = { app: name };
  const spec = {
    serviceAccountName: "payments",
    terminationGracePeriodSeconds: 0,
    containers: [{ name: "app", ...container }],
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { namespace, name },
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}
