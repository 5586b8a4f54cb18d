import { minutesAgo, testCheck } from "@/lib/testing/check-tester";
import { condition, objectOf, warningOn } from "@/lib/testing/objects";
import { shows } from "@/lib/testing/wording";
import { CREATING, onWeb, POD, podWith, running, waiting } from "../container-crash-loop/fixtures";
import check from "./check";

const failing = (message: string): object => ({ state: waiting("CreateContainerConfigError", message) });
const variable = (source: string, more = {}): object => ({
  env: [{ name: "URL", valueFrom: { [source]: { name: "settings", key: "url", ...more } } }],
});
const mounting = (volume: object, own: object = { state: CREATING }, status?: object) =>
  podWith(own, {
    container: { volumeMounts: [{ name: "config" }] },
    spec: { volumes: [{ name: "config", ...volume }] },
    status,
  });
const failedMount = (pod: ReturnType<typeof podWith>, reason: string, minutes = 1) =>
  warningOn(pod, "FailedMount", `MountVolume.SetUp failed for volume "config" : ${reason}`, {
    lastTimestamp: minutesAgo(minutes),
  });

const UP = { ready: true, state: running(50) };
const NOT_FOUND = 'configmap "settings" not found';
const configMap = { configMap: { name: "settings" } };
const held = mounting(configMap);
const up = mounting(configMap, UP);
const heldForKey = mounting({
  secret: { secretName: "tls", items: [{ key: "tls.crt" }, { key: "ca.crt" }] },
});
const projected = mounting({ projected: { sources: [{ secret: { name: "tls" } }, configMap] } });
const denied = ["configmaps", "secrets"];

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a running pod, under the default manifest", objects: [up], denied },
    {
      name: "an optional ConfigMap",
      objects: [podWith(UP, { container: variable("configMapKeyRef", { optional: true }) })],
    },
    { name: "an optional volume", objects: [mounting({ configMap: { name: "settings", optional: true } })] },
    {
      name: "a volume that nothing mounts",
      objects: [podWith(UP, { spec: { volumes: [{ name: "config", ...configMap }] } })],
    },
    {
      name: "a new pod whose ConfigMap may be a moment behind",
      objects: [mounting(configMap, { state: CREATING }, { startTime: minutesAgo(0.1) })],
    },
    {
      name: "the ConfigMap was created after the event",
      objects: [held, failedMount(held, NOT_FOUND), objectOf("ConfigMap", "settings")],
    },
    {
      name: "the pod has started since the event",
      objects: [
        mounting(configMap, UP, { conditions: [condition("Ready", "True", 0.5)] }),
        failedMount(up, NOT_FOUND),
      ],
      denied,
    },
    {
      name: "the kubelet has gone on to the sandbox",
      objects: [
        held,
        failedMount(held, NOT_FOUND, 3),
        warningOn(held, "FailedCreatePodSandBox", "no address"),
      ],
      denied,
    },
    {
      name: "a storage driver's Secret",
      objects: [mounting({ csi: {} }), failedMount(held, 'secrets "share" not found')],
      denied,
    },
    { name: "a slow pull, with no failed mount", objects: [held], denied },
    {
      name: "the same state, for `runAsNonRoot`",
      objects: [podWith(failing("container has runAsNonRoot and image will run as root"))],
    },
  ],
  invalid: [
    ...["couldn't", "Couldn't"].map((word) => ({
      name: `"${word} find key", with no grant`,
      objects: [
        podWith(failing(`${word} find key url in ConfigMap shop/settings`), {
          container: variable("configMapKeyRef"),
        }),
      ],
      denied,
      findings: onWeb("keyMissing"),
      causes: [`pod-down ${POD}`],
      verify: shows("ConfigMap settings has no key url, which the variable URL of container app needs"),
    })),
    {
      name: "a Secret's key, in an init container",
      objects: [
        podWith(failing("couldn't find key url in Secret shop/settings"), {
          init: true,
          container: variable("secretKeyRef"),
        }),
      ],
      findings: onWeb("keyMissing"),
      verify: shows("add-secret-key"),
    },
    ...["secret", "secrets"].map((word) => ({
      name: `an envFrom, worded "${word}", with names nearby`,
      objects: [
        podWith(failing(`${word} "db-login" not found`), {
          container: { envFrom: [{ secretRef: { name: "db-login" } }] },
        }),
        objectOf("Secret", "db-logins"),
        objectOf("Secret", "db-login", { metadata: { namespace: "staging" } }),
      ],
      findings: onWeb("objectMissing"),
      verify: shows("this namespace has db-logins", "exists in staging"),
    })),
    {
      name: "a password that is also the ConfigMap's name",
      objects: [
        podWith(failing(NOT_FOUND), {
          container: {
            envFrom: [{ configMapRef: { name: "settings" } }],
            env: [{ name: "DB_PASSWORD", value: "settings" }],
          },
        }),
      ],
      denied,
      findings: onWeb("objectMissing"),
    },
    {
      name: "a volume, by its event",
      objects: [held, failedMount(held, NOT_FOUND)],
      denied,
      findings: onWeb("objectMissing"),
    },
    { name: "a volume, by the list", objects: [held], denied: ["events"], findings: onWeb("objectMissing") },
    {
      name: "a volume's key",
      objects: [
        heldForKey,
        failedMount(heldForKey, "references non-existent secret key: ca.crt"),
        objectOf("Secret", "tls"),
      ],
      findings: onWeb("keyMissing"),
      verify: shows("Secret tls has no key ca.crt, which volume config needs"),
    },
    {
      name: "two sources of a projected volume",
      objects: [projected, failedMount(projected, `[secret "tls" not found, ${NOT_FOUND}]`)],
      denied,
      findings: onWeb("objectMissing"),
      verify: shows("no Secret tls", "no ConfigMap settings"),
    },
    {
      name: "deleted under a running pod, by the list",
      objects: [up],
      findings: onWeb("objectGone", "at-risk"),
      causes: [],
    },
    {
      name: "deleted under a running pod, by its event",
      objects: [up, failedMount(up, NOT_FOUND)],
      denied,
      findings: onWeb("objectGone", "at-risk"),
    },
    ...Object.entries({
      objectMissing: 'secret "db" not found',
      keyMissing: "couldn't find key url in Secret shop/db",
    }).map(([id, message]) => ({
      name: `a pod whose variables were cut from the dump: ${message}`,
      objects: [podWith(failing(message))],
      denied,
      findings: onWeb(id),
      verify: shows("Secret db"),
    })),
    {
      name: "a hand-written pod, with no node and no volumes",
      objects: [
        podWith({ state: CREATING }, { spec: { nodeName: undefined } }),
        failedMount(held, NOT_FOUND),
      ],
      denied,
      findings: onWeb("objectMissing"),
    },
  ],
  unknown: [
    {
      name: "a held pod, with neither events nor lists",
      objects: [held],
      denied: [...denied, "events"],
      because: "noEvents",
    },
    {
      name: "a held pod that wants keys, with no events",
      objects: [heldForKey, objectOf("Secret", "tls")],
      denied: ["events"],
      because: "noEvents",
    },
    {
      name: "a key that the kubelet has stopped asking for, as during a long first pull",
      objects: [
        heldForKey,
        failedMount(heldForKey, "references non-existent secret key: ca.crt", 40),
        objectOf("Secret", "tls"),
      ],
      because: "mayHavePassed",
    },
  ],
});
