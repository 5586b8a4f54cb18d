// Pods in trouble, for the tables of the cases about containers.
import { minutesAgo, type RawObject } from "@/lib/testing/check-tester";
import { condition, objectOf, type Parts, podOf } from "@/lib/testing/objects";

export const POD = "Pod/web-6d5f7-x2k9p";
export const BACKING_OFF = waiting("CrashLoopBackOff", "back-off 40s restarting failed container=app");
export const CREATING = waiting("ContainerCreating");

export function waiting(reason: string, message?: string): object {
  return { waiting: { reason, message } };
}

export function running(minutes: number): object {
  return { running: { startedAt: minutesAgo(minutes) } };
}

/** A run of some seconds that ended some minutes ago. */
export function ended(
  exitCode: number,
  {
    seconds = 5,
    minutes = 1,
    ...more
  }: Record<string, unknown> & { seconds?: number; minutes?: number } = {},
): object {
  const times = { startedAt: minutesAgo(minutes + seconds / 60), finishedAt: minutesAgo(minutes) };
  return { terminated: { exitCode, reason: exitCode === 0 ? "Completed" : "Error", ...times, ...more } };
}

export function looping(lastState: object): object {
  return { state: BACKING_OFF, lastState, restartCount: 5 };
}

interface Trouble extends Parts {
  container?: object;
  init?: boolean;
  suffix?: string;
}

/** A pod of the Deployment `web` whose container `app` has this status. Unless that says otherwise, it is not ready. */
export function podWith(
  own: object,
  { container, init, suffix, metadata, spec, status }: Trouble = {},
): RawObject {
  const isReady = "ready" in own && own.ready === true;
  const [specs, statuses] = init
    ? ["initContainers", "initContainerStatuses"]
    : ["containers", "containerStatuses"];
  return podOf(
    "web",
    {
      metadata,
      spec: {
        containers: [{ name: "main", image: "main:1" }],
        [specs]: [{ name: "app", image: "app:1", ...container }],
        ...spec,
      },
      status: {
        conditions: [condition("Ready", isReady ? "True" : "False", 60)],
        containerStatuses: [],
        [statuses]: [{ name: "app", ready: false, restartCount: 0, ...own }],
        ...status,
      },
    },
    suffix,
  );
}

export function nodeThatIs(ready: "True" | "False" | "Unknown"): RawObject {
  return objectOf("Node", "node1", {
    status: { conditions: [condition("Ready", ready)], nodeInfo: { architecture: "arm64" } },
  });
}

export function onWeb(
  message: string,
  status: "affected" | "at-risk" = "affected",
): { status: typeof status; object: string; message: string }[] {
  return [{ status, object: "Deployment/web", message }];
}
