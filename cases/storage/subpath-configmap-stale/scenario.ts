import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { defineScenario, IMAGE, type Lab, type Trial } from "@/e2e/lab/scenario";
import type { Finding } from "@/lib/diagnosis/diagnosis";
import { kinds, type Pod } from "@/lib/snapshot";

const namespace = "shop";
const FILE = "/etc/shop/app.conf";
/** It is a race, so the container sometimes starts. */
const MOST_TRIES = 15;
/** Times are kept in whole seconds, and an edit must come out later than the start before it. */
const TICK = 1000;

// A current kubelet mends the mount at its next retry, so the lasting victim is a pod that gets none.
// The Deployment beside it goes stale, and on 1.17 it fails for good.
export default defineScenario({
  versions: ["1.34", "1.17"],
  slow: true,
  victim: { kind: "CronJob", namespace, name: "price-import" },
  alsoPlants: [
    { case: "subpath-configmap-stale", object: { kind: "Deployment", namespace, name: "storefront" } },
  ],

  async reproduce(lab) {
    await lab.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
    await lab.waitFor("its ServiceAccount", () => lab.get(kinds.ServiceAccount, "default", namespace));
    await configure(lab, "storefront", "theme=autumn");
    await configure(lab, "price-import", "batch=0");
    await lab.apply(storefront(), priceImport(lab));

    await kubectl(lab, "rollout", "status", "deployment/storefront", "--timeout=2m");
    await sleep(TICK);
    await configure(lab, "storefront", "theme=winter");
    if (lab.version === "1.17") await restartAfterTheSwap(lab);
    await editAsTheJobStarts(lab);
  },

  async inspect(finding, lab, trial) {
    assertTellsTheStory(finding);
    const error = await trial.run(finding, "show-error");
    assert.match(error, /no such file or directory/);
    const pasted = await trial.findingOn("price-import", { paste: error });
    assert.ok(pasted.evidence.some(({ type }) => type === "pasted"));

    const deployment = await trial.findingOn("storefront");
    if (lab.version === "1.34") {
      assert.equal(deployment.summary.id, "subpath-configmap-stale.mayBeStale");
      assert.equal((await trial.run(deployment, "compare-configmap")).trim(), "stale");
    } else {
      assert.equal(deployment.summary.id, "subpath-configmap-stale.failsForever");
      assertTellsTheStory(deployment);
    }
  },

  async mend(finding, lab, trial) {
    const deployment = await trial.findingOn("storefront");
    await trial.run(deployment, "restart");
    await trial.run(finding, "run-again");
    await trial.run(deployment, "verify");
    await kubectl(lab, "wait", "--for=condition=Complete", "job/price-import-manual-retry", "--timeout=2m");
    await lab.waitFor(
      "the new content",
      async () =>
        (await kubectl(lab, "exec", "deployment/storefront", "--", "cat", FILE)).trim() === "theme=winter",
    );
    if (lab.version === "1.34") await mendBarePodWithSecret(lab, trial);
  },
});

/** The end of the init container makes the kubelet refresh the volume and start the next container at once. */
async function editAsTheJobStarts(lab: Lab): Promise<void> {
  const job = "price-import-manual";
  const podOfJob = async (): Promise<Pod | undefined> => (await podsWith(lab, `job-name=${job}`))[0];
  for (let attempt = 1; attempt <= MOST_TRIES; attempt++) {
    await kubectl(lab, "create", "job", job, "--from=cronjob/price-import");
    const pod = await lab.waitFor("the init container", async () => {
      const found = await podOfJob();
      const state = found?.status?.initContainerStatuses?.[0]?.state;
      return (state?.running ?? state?.terminated) && found?.metadata.name;
    });
    await sleep(TICK);
    await configure(lab, "price-import", `batch=${attempt}`);
    // It must end before the next periodic sync. The exec fails if the container's exit cuts it off.
    await kubectl(lab, "exec", pod, "-c", "wait-for-db", "--", "touch", "/tmp/exit").catch(() => "");
    const { reason } = await lab.waitFor(
      "the Job's container to end",
      async () => (await podOfJob())?.status?.containerStatuses?.[0]?.state?.terminated,
    );
    if (reason === "StartError") return;
    await kubectl(lab, "delete", "job", job);
    await lab.waitFor("its pod to go", async () => !(await podOfJob()));
  }
  assert.fail(`The container started each of ${MOST_TRIES} times.`);
}

/** The original fault, with no race in it: the volume is refreshed, and only then does the container exit. */
async function restartAfterTheSwap(lab: Lab): Promise<void> {
  const [pod] = await podsWith(lab, "app=storefront");
  assert.ok(pod?.metadata.uid);
  const { name, uid } = pod.metadata;
  await lab.waitFor("the kubelet's copy to change", () =>
    lab.onNode(`grep winter /var/lib/kubelet/pods/${uid}/volumes/*/config/app.conf`),
  );
  await kubectl(lab, "exec", name, "--", "touch", "/tmp/exit");
  await lab.waitFor("a second failed start", async () =>
    (await podsWith(lab, "app=storefront")).some(
      ({ status }) => (status?.containerStatuses?.[0]?.restartCount ?? 0) >= 2,
    ),
  );
}

/** Tries the two commands that the workloads above have no use for. */
async function mendBarePodWithSecret(lab: Lab, trial: Trial): Promise<void> {
  const metadata = { namespace, name: "reports" };
  const secret = (value: string): object => ({
    apiVersion: "v1",
    kind: "Secret",
    metadata,
    stringData: { "app.conf": value },
  });
  const pod = {
    apiVersion: "v1",
    kind: "Pod",
    metadata,
    spec: podSpec({ secret: { secretName: "reports" } }, 0, "sleep 3600"),
  };
  const ready = (): Promise<string> =>
    kubectl(lab, "wait", "--for=condition=Ready", "pod/reports", "--timeout=2m");
  await lab.apply(secret("one"), pod);
  await ready();
  await sleep(TICK);
  await lab.apply(secret("two"));

  const finding = await trial.findingOn("reports");
  assert.equal((await trial.run(finding, "compare-secret")).trim(), "stale");
  const manifest = `${lab.kubeconfig}.reports.json`;
  await lab.shell(`echo '${JSON.stringify(pod)}' >${manifest}`);
  await trial.run(finding, "replace", { manifest });
  await ready();
  assert.equal((await trial.run(finding, "compare-secret")).trim(), "current");
}

function assertTellsTheStory({ timeline }: Finding): void {
  const moments = timeline.map(({ text, role }) => [text.id.split(".")[1], role].join(" ").trim());
  assert.deepEqual(moments.toSorted(), ["changed trigger", "failed fault", "initFinished", "podCreated"]);
  assert.deepEqual([moments[0], moments.at(-1)], ["podCreated", "failed fault"]);
}

function kubectl(lab: Lab, ...args: string[]): Promise<string> {
  return lab.kubectl("-n", namespace, ...args);
}

function podsWith(lab: Lab, selector: string): Promise<Pod[]> {
  return lab.list(kinds.Pod, namespace, selector);
}

/** On 1.17, only a server-side apply records the time of a change. */
async function configure(lab: Lab, app: string, content: string): Promise<void> {
  const metadata = { namespace, name: `${app}-config` };
  const configMap = { apiVersion: "v1", kind: "ConfigMap", metadata, data: { "app.conf": content } };
  await lab.shell(`echo '${JSON.stringify(configMap)}' | kubectl apply --server-side --validate=false -f -`);
}

function podSpec(volume: object, initSeconds: number, script: string): object {
  const init = `for i in $(seq ${initSeconds * 4}); do [ -e /tmp/exit ] || sleep 0.25; done`;
  const volumeMounts = [{ name: "config", mountPath: FILE, subPath: "app.conf" }];
  return {
    terminationGracePeriodSeconds: 1,
    volumes: [{ name: "config", ...volume }],
    initContainers: [{ name: "wait-for-db", image: IMAGE, command: ["sh", "-c", init] }],
    containers: [{ name: "app", image: IMAGE, command: ["sh", "-c", script], volumeMounts }],
  };
}

function storefront(): object {
  const labels = { app: "storefront" };
  const spec = podSpec(
    { configMap: { name: "storefront-config" } },
    0,
    "until [ -e /tmp/exit ]; do sleep 1; done",
  );
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { namespace, name: "storefront" },
    spec: { replicas: 2, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

function priceImport({ version }: Lab): object {
  const spec = {
    ...podSpec({ configMap: { name: "price-import-config" } }, 10, `cat ${FILE}`),
    restartPolicy: "Never",
  };
  return {
    apiVersion: version === "1.17" ? "batch/v1beta1" : "batch/v1",
    kind: "CronJob",
    metadata: { namespace, name: "price-import" },
    spec: {
      schedule: "0 3 * * *",
      suspend: true,
      jobTemplate: { spec: { backoffLimit: 0, template: { spec } } },
    },
  };
}
