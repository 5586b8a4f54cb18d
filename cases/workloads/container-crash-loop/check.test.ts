import { minutesAgo, testCheck } from "@/lib/testing/check-tester";
import { podOf, warningOn } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import { BACKING_OFF, ended, looping, nodeThatIs, onWeb, POD, podWith, running, waiting } from "./fixtures";
import check from "./check";

const crashing = podWith(looping(ended(1)));
const logs = { "web-6d5f7-x2k9p": [{ text: "login with hunter2-hunter2" }, { text: "fatal: no database" }] };

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a healthy pod, without the logs grant", objects: [podOf("web")], denied: ["pods/log"] },
    {
      name: "one old restart",
      objects: [
        podWith({ ready: true, state: running(50), lastState: ended(1, { minutes: 50 }), restartCount: 1 }),
      ],
    },
    {
      name: "a loop that it has outlived",
      objects: [
        podWith({ ready: true, state: running(2), lastState: ended(1, { minutes: 3 }), restartCount: 6 }),
      ],
    },
    { name: "a first crash, which is restarted at once", objects: [podWith({ state: ended(1) })] },
    {
      name: "an init container that passed at its third try",
      objects: [podWith({ state: ended(0), lastState: ended(1), restartCount: 2 }, { init: true })],
    },
    {
      name: "a Job's container that passed on a retry",
      objects: [podWith({ state: ended(0), restartCount: 2 }, { spec: { restartPolicy: "OnFailure" } })],
    },
    {
      name: "a container that now waits for its image",
      objects: [podWith({ ...looping(ended(1)), state: waiting("ImagePullBackOff") })],
    },
    {
      name: "a pod that is being deleted",
      objects: [podWith(looping(ended(1)), { metadata: { deletionTimestamp: minutesAgo(1) } })],
    },
    { name: "the last word of a lost node", objects: [crashing, nodeThatIs("Unknown")] },
    {
      name: "a paste about a pod that is well now",
      objects: [podOf("web")],
      paste: "web-6d5f7-x2k9p 0/1 CrashLoopBackOff 6 9m",
    },
  ],
  invalid: [
    {
      name: "an exit with an error",
      objects: [crashing],
      findings: onWeb("crashes"),
      causes: [`pod-down ${POD}`],
      because: [`container-dies ${POD} app`],
      verify: shows("ends after 5 seconds with exit code 1, and has been restarted 5 times"),
    },
    {
      name: "its last lines, scrubbed",
      objects: [
        podWith(looping(ended(1)), {
          container: { env: [{ name: "DB_PASSWORD", value: "hunter2-hunter2" }] },
        }),
      ],
      logs,
      findings: onWeb("crashes"),
      verify: shows("login with [redacted]", "fatal: no database"),
    },
    {
      name: "without the logs grant",
      objects: [crashing],
      denied: ["pods/log"],
      findings: onWeb("crashes"),
      verify: shows("Its log was not read"),
    },
    ...Object.entries({
      0: "That is success",
      127: "not found",
      132: "SIGILL",
      137: "SIGKILL",
      139: "SIGSEGV",
      141: "SIGPIPE",
    }).map(([code, meaning]) => ({
      name: `exit code ${code}`,
      objects: [podWith(looping(ended(Number(code))))],
      findings: onWeb("crashes"),
      verify: shows(meaning),
    })),
    {
      name: "an init container",
      objects: [podWith(looping(ended(1)), { init: true })],
      findings: onWeb("initFails"),
    },
    {
      name: "a sidecar that finishes",
      objects: [
        podWith({ state: ended(0), restartCount: 3 }, { init: true, container: { restartPolicy: "Always" } }),
      ],
      findings: onWeb("crashes"),
    },
    {
      name: "a back-off that the status does not show yet",
      objects: [podWith({ state: ended(1), restartCount: 3 })],
      findings: onWeb("crashes"),
    },
    {
      name: "the moment between two crashes",
      objects: [
        podWith({ ready: true, state: running(0.5), lastState: ended(1, { seconds: 60 }), restartCount: 4 }),
      ],
      findings: onWeb("crashes"),
      verify: shows("--previous", '"severity":"warning"'),
    },
    {
      name: "restarts too far apart for a back-off",
      objects: [
        podWith({
          ready: true,
          state: running(4),
          lastState: ended(1, { seconds: 660, minutes: 4 }),
          restartCount: 5,
        }),
      ],
      findings: onWeb("keepsRestarting", "at-risk"),
      causes: [],
    },
    {
      name: "a back-off with no record of the end",
      objects: [podWith({ state: BACKING_OFF })],
      findings: onWeb("backingOff"),
    },
    {
      name: "a network agent that crashes on a node that is not ready",
      objects: [crashing, nodeThatIs("False")],
      findings: onWeb("crashes"),
    },
    {
      name: "a failing hook, whose command stays out",
      objects: [
        crashing,
        {
          ...warningOn(crashing, "FailedPostStartHook", "Exec lifecycle hook ([login opensesame]) failed"),
          involvedObject: {
            kind: "Pod",
            namespace: "shop",
            name: "web-6d5f7-x2k9p",
            fieldPath: "spec.containers{app}",
          },
        },
      ],
      findings: onWeb("crashes"),
      verify(result) {
        shows("postStart")(result);
        hides("opensesame")(result);
      },
    },
  ],
  unknown: [
    { name: "pods may not be listed", denied: ["pods"], because: "pods" },
    {
      name: "a paste about a pod that is not here",
      objects: [podOf("web")],
      paste: "cart-0 0/1 CrashLoopBackOff 6 9m",
      because: "notSeen",
    },
  ],
});
