import { minutesAgo, testCheck } from "@/lib/testing/check-tester";
import { ownedBy, warningOn } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import {
  CREATING,
  ended,
  looping,
  nodeThatIs,
  onWeb,
  POD,
  podWith,
  running,
} from "../container-crash-loop/fixtures";
import check from "./check";

const killed = (minutes = 1): object => ended(137, { reason: "OOMKilled", minutes });
const UNTIMED = { terminated: { reason: "OOMKilled", exitCode: 137 } };
const limited = (memory = "256Mi") => ({ container: { resources: { limits: { memory } } } });
const recovered = (minutes: number) =>
  podWith({ ready: true, state: running(minutes), lastState: killed(minutes), restartCount: 1 }, limited());
const ofJob = (state: object, phase: string, minutes: number) =>
  podWith(
    { state },
    {
      ...limited(),
      suffix: phase,
      metadata: { ...ownedBy("Job", "import"), creationTimestamp: minutesAgo(minutes) },
      spec: { restartPolicy: "Never" },
      status: { phase },
    },
  );

const node = nodeThatIs("True");
const systemOom = (minutes: number) =>
  warningOn(node, "SystemOOM", "System OOM encountered, victim process: java, pid: 4481", {
    eventTime: minutesAgo(minutes),
  });
const AT_START =
  "unable to start container process: container init was OOM-killed (memory limit too low?): unknown";
const unborn = podWith({ state: CREATING }, limited("512m"));

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "exit code 137 from a probe's kill", objects: [podWith(looping(ended(137)), limited())] },
    { name: "one kill, hours ago", objects: [recovered(180)] },
    {
      name: "a Job that passed on a retry",
      objects: [ofJob(killed(20), "Failed", 30), ofJob(ended(0), "Succeeded", 19)],
    },
    { name: "a Job's pod that failed days ago", objects: [ofJob(killed(3000), "Failed", 3010)] },
    {
      name: "an init container that lost a child and still passed",
      objects: [podWith({ state: ended(0, { reason: "OOMKilled" }) }, { init: true })],
    },
  ],
  invalid: [
    {
      name: "its own limit, with an unrelated kill on the node earlier",
      objects: [podWith(looping(killed()), limited()), node, systemOom(30)],
      findings: onWeb("ownLimit"),
      causes: [`pod-down ${POD}`, `container-dies ${POD} app`],
      because: [],
      verify: shows("Its limit is 256Mi", "raise-limit"),
    },
    {
      name: "the node ran out",
      objects: [podWith(looping(killed()), limited()), node, systemOom(1)],
      findings: onWeb("nodeRanOut"),
      because: ["node-pressed Node/node1"],
      verify: hides("raise-limit"),
    },
    {
      name: "no limit",
      objects: [podWith(looping(killed()))],
      denied: ["nodes", "events"],
      findings: onWeb("noLimit"),
      because: ["node-pressed Node/node1"],
    },
    {
      name: "the pod's limit",
      objects: [podWith(looping(killed()), { spec: { resources: { limits: { memory: "1Gi" } } } })],
      findings: onWeb("podLimit"),
      because: [],
    },
    {
      name: "an init container, with a volume in memory",
      objects: [
        podWith(looping(killed()), {
          ...limited(),
          init: true,
          spec: { volumes: [{ name: "scratch", emptyDir: { medium: "Memory" } }] },
        }),
      ],
      findings: onWeb("ownLimit"),
      verify: shows("Volume scratch is kept in memory"),
    },
    {
      name: "one kill, minutes ago",
      objects: [recovered(10)],
      findings: onWeb("ownLimit", "at-risk"),
      causes: [],
    },
    {
      name: "a Job's last pod",
      objects: [ofJob(killed(300), "Failed", 310)],
      findings: [{ status: "affected", object: "Job/import", message: "ownLimit" }],
      causes: ["pod-down Pod/web-6d5f7-Failed"],
    },
    {
      name: "too low to start",
      objects: [podWith(looping(ended(128, { reason: "StartError", message: AT_START })), limited("2Mi"))],
      findings: onWeb("tooLowToStart"),
    },
    {
      name: "a limit in millibytes kills the sandbox",
      objects: [unborn, warningOn(unborn, "FailedCreatePodSandBox", AT_START)],
      findings: onWeb("tooLowToStart"),
      verify: shows("thousandths of a byte"),
    },
    {
      name: "a kill with no time",
      objects: [podWith({ state: { running: {} }, lastState: UNTIMED, restartCount: 3 }, limited())],
      findings: onWeb("ownLimit", "at-risk"),
    },
    {
      name: "a failed pod with no times",
      objects: [ofJob(UNTIMED, "Failed", 30)],
      findings: [{ status: "affected", object: "Job/import", message: "ownLimit" }],
    },
    {
      name: "a bare pod that failed overnight, which nothing replaces",
      objects: [
        podWith(
          { state: killed(300) },
          { ...limited(), metadata: { ownerReferences: [] }, status: { phase: "Failed" } },
        ),
      ],
      findings: [{ status: "affected", object: POD, message: "ownLimit" }],
    },
  ],
  unknown: [{ name: "pods may not be listed", denied: ["pods"], because: "pods" }],
});
