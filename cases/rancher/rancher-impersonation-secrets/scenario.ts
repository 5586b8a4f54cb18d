import assert from "node:assert/strict";
import { pathOf } from "@/e2e/lab/admin-client";
import { defineScenario, type Lab, type Trial } from "@/e2e/lab/scenario";
import { HOUR } from "@/lib/diagnosis";
import type { Finding } from "@/lib/diagnosis/diagnosis";
import { wordsOf } from "@/lib/i18n/message";
import { kinds, type Secret } from "@/lib/snapshot";
import { LAST_USED, POINTER } from "./cleanup";
import { ACCOUNT_ANNOTATION, NAMESPACE } from "./piles";

// No Rancher runs here. These objects are shaped as its source shapes them, and the real token
// controller fills each Secret with a token that the real API server accepts.

const BUSY = "cattle-impersonation-u-b4qkhsnliz";
/** It has no pointer, so any of its Secrets may be the live one. */
const UNMARKED = "cattle-impersonation-user-7fj2m";
const SECRETS_BY_ACCOUNT = {
  [BUSY]: 120,
  "cattle-impersonation-u-m9x4t": 23,
  [UNMARKED]: 4,
  "cattle-impersonation-u-k2vqd": 1,
};
const LEAD = 2 * HOUR;

type TokenSecret = Secret & { data?: { token?: string } };

export default defineScenario({
  versions: ["1.34"],
  slow: true,
  victim: { kind: "Namespace", name: NAMESPACE },

  async model(lab) {
    await lab.kubectl("create", "namespace", NAMESPACE);
    for (const [account, count] of Object.entries(SECRETS_BY_ACCOUNT)) await leak(lab, account, count);
    await lab.waitFor("a token in every Secret", async () =>
      (await secretsWith(lab)).every(({ data }) => data),
    );
  },

  async inspect(finding, lab, trial) {
    const paste = await inNamespace(lab, "get", "secrets");
    const [withPaste] = (await trial.check({ paste })).findings;
    assert.deepEqual(withPaste?.summary, finding.summary, "a listing changes nothing that the cluster shows");
    assert.deepEqual(idsOf(finding), ["count", "upgrade", "verify"], "Secrets this new are all kept");
    assert.deepEqual(finding.charts[0]?.rows[0], { name: BUSY, values: [120, 0, 0, 0] });
    assert.match(await trial.run(finding, "count"), new RegExp(`^ *120 ${BUSY}\n`));
  },

  async mend(_, lab, trial) {
    const [live = "", mounted = "", used = "", usedLater = ""] = await secretsOf(lab, BUSY);
    await inNamespace(lab, "patch", "sa", BUSY, "-p", JSON.stringify({ secrets: [{ name: mounted }] }));
    const tokens = await Promise.all([live, mounted, used, usedLater].map((name) => tokenOf(lab, name)));
    await use(lab, used);

    // A creation time cannot be forged, so the check's clock moves instead.
    trial.advanceClock(LEAD);
    const outdated = await currentFinding(trial);
    const before = await secretsOf(lab, BUSY);
    await trial.run(outdated, "delete-all");
    assert.deepEqual(await secretsOf(lab, BUSY), before, "by the real clock they are minutes old");

    await inNamespace(lab, "annotate", "sa", BUSY, `${POINTER}-`);
    assert.match(await trial.run(outdated, "delete-batch"), /Nothing deleted/);
    await point(lab, BUSY, live);

    const finding = await currentFinding(trial);
    const batch = wordsOf(finding.commands.find(({ id }) => id === "delete-batch")?.values.secrets ?? []);
    assert.ok(batch.includes(usedLater));
    await use(lab, usedLater);
    await trial.run(finding, "delete-batch");
    assert.equal((await secretsOf(lab, BUSY)).length, before.length - (batch.length - 1));

    await trial.run(withLaterClock(finding), "delete-all");
    assert.deepEqual(await secretsOf(lab, BUSY), [live, mounted, used, usedLater]);
    assert.equal((await secretsOf(lab, UNMARKED)).length, SECRETS_BY_ACCOUNT[UNMARKED]);
    for (const token of tokens)
      assert.equal(await whoIs(lab, token), `system:serviceaccount:${NAMESPACE}:${BUSY}`);
    assert.match(await trial.run(finding, "verify"), /^ *10\n *5\s*$/);
  },
});

async function leak(lab: Lab, account: string, count: number): Promise<void> {
  const labels = { "authz.cluster.cattle.io/impersonator": "true" };
  await lab.apply({
    apiVersion: "v1",
    kind: "ServiceAccount",
    metadata: { name: account, namespace: NAMESPACE, labels },
  });
  const { uid } = (await lab.get(kinds.ServiceAccount, account, NAMESPACE)).metadata;
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    type: "kubernetes.io/service-account-token",
    metadata: {
      generateName: `${account}-token-`,
      labels: { "cattle.io/service-account.name": account },
      annotations: { [ACCOUNT_ANNOTATION]: account },
      ownerReferences: [{ apiVersion: "v1", kind: "ServiceAccount", name: account, uid }],
    },
  };
  for (let made = 0; made < count; made++) await lab.request("POST", pathOf(kinds.Secret, NAMESPACE), secret);
  const [first = ""] = await secretsOf(lab, account);
  if (account !== UNMARKED) await point(lab, account, first);
}

function point(lab: Lab, account: string, secret: string): Promise<string> {
  return inNamespace(lab, "annotate", "sa", account, `${POINTER}=${NAMESPACE}/${secret}`);
}

/** Calls the API with a Secret's token, which makes the API server date the Secret. */
async function use(lab: Lab, secret: string): Promise<void> {
  await whoIs(lab, await tokenOf(lab, secret));
  await lab.waitFor(`${secret} to be dated`, async () =>
    (await secretsWith(lab, LAST_USED)).some(({ metadata }) => metadata.name === secret),
  );
}

async function tokenOf(lab: Lab, secret: string): Promise<string> {
  const { data }: TokenSecret = await lab.get(kinds.Secret, secret, NAMESPACE);
  return atob(data?.token ?? "");
}

async function whoIs(lab: Lab, token: string): Promise<string> {
  // With no kubeconfig there is no client certificate to fall back on.
  const login = [
    "--kubeconfig=/dev/null",
    `--server=${lab.server}`,
    "--insecure-skip-tls-verify",
    `--token=${token}`,
  ];
  return (await lab.kubectl(...login, "auth", "whoami", "-o", "jsonpath={.status.userInfo.username}")).trim();
}

async function secretsOf(lab: Lab, account: string): Promise<string[]> {
  return (await secretsWith(lab, `cattle.io/service-account.name=${account}`)).map(
    ({ metadata }) => metadata.name,
  );
}

function secretsWith(lab: Lab, labels?: string): Promise<TokenSecret[]> {
  return lab.list(kinds.Secret, NAMESPACE, labels);
}

function inNamespace(lab: Lab, ...args: string[]): Promise<string> {
  return lab.kubectl("-n", NAMESPACE, ...args);
}

async function currentFinding(trial: Trial): Promise<Finding> {
  const [finding] = (await trial.check()).findings;
  assert.ok(finding);
  return finding;
}

function idsOf({ commands }: Finding): string[] {
  return commands.map(({ id }) => id);
}

/** Gives the shell the same lead as the check, through a stand-in for `date +%s`. */
function withLaterClock({ commands }: Finding): Pick<Finding, "commands"> {
  const later = Math.round((Date.now() + LEAD) / 1000);
  const clock = `date() { if [ "$1" = +%s ]; then echo ${later}; else command date "$@"; fi; }\n`;
  return { commands: commands.map((command) => ({ ...command, template: clock + command.template })) };
}
