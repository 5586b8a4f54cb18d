import { expect } from "vitest";
import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import { condition, ownedBy, type Parts } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import { claim, flagged, storageClass, user } from "../fixtures";
import check from "./check";

const POD = "db-6d5f7-x2k9p";
const FULL = "write /data/wal/0007: no space left on device";
const containers = [{ name: "app", volumeMounts: [{ name: "store", mountPath: "/data" }] }];
const died = (message?: string): object => ({
  name: "app",
  state: { waiting: { reason: "CrashLoopBackOff" } },
  lastState: { terminated: { exitCode: 1, reason: "Error", message } },
});
const crashing = ({ metadata, spec, status }: Parts = {}, suffix?: string): RawObject =>
  user(
    { metadata, spec: { containers, ...spec }, status: { containerStatuses: [died()], ...status } },
    suffix,
  );
const logging = (text: string) => ({ [POD]: [{ text }] });
const growable = storageClass("fast", { allowVolumeExpansion: true });
const onDb = (message: string) => flagged("Deployment/db", message);

testCheck(import.meta.dirname, check, {
  valid: [
    {
      name: "a healthy pod, without the logs grant",
      objects: [claim(), user({ spec: { containers } })],
      denied: ["pods/log"],
    },
    {
      name: "a slow starter, without the logs grant",
      objects: [
        crashing({
          status: {
            conditions: [condition("Ready", "False", 2)],
            containerStatuses: [{ name: "app", state: { running: {} } }],
          },
        }),
      ],
      denied: ["pods/log"],
    },
    {
      name: "a crash with no volume, without the logs grant",
      objects: [crashing({ spec: { volumes: [] } })],
      denied: ["pods/log"],
    },
    {
      name: "a crash for another reason",
      objects: [claim(), crashing()],
      logs: logging("connection refused"),
    },
    {
      name: "the limit on file watchers",
      objects: [claim(), crashing()],
      logs: logging("ENOSPC: System limit for number of file watchers reached"),
    },
    {
      name: "the container's own /tmp",
      objects: [claim(), crashing()],
      logs: logging("write /tmp/sort1: no space left on device"),
    },
    {
      name: "a failed pod that a newer one replaced",
      objects: [
        claim(),
        crashing({ status: { phase: "Failed" } }),
        user({ metadata: { creationTimestamp: minutesAgo(5) } }, "new"),
      ],
      logs: logging(FULL),
    },
  ],
  invalid: [
    {
      name: "a pod that nothing would replace",
      objects: [claim(), crashing({ metadata: { ownerReferences: [] } })],
      logs: logging(FULL),
      findings: flagged(`Pod/${POD}`, "full"),
      verify: hides('"restart"'),
    },
    {
      name: "a class that can expand",
      objects: [claim(), growable, crashing()],
      logs: logging(FULL),
      findings: onDb("full"),
      causes: [`pod-down Pod/${POD}`, `container-dies Pod/${POD} app`],
      verify: ({ findings: [finding] }) => {
        expect(finding?.summary).toContain("allows expansion");
        expect(finding?.summary).not.toContain("0007");
        expect(finding?.commands.map(({ id }) => id)).toContain("expand");
      },
    },
    {
      name: "a class that cannot",
      objects: [claim(), storageClass(), crashing()],
      logs: logging(FULL),
      findings: onDb("full"),
      verify: hides('"expand"'),
    },
    {
      name: "a relative path",
      objects: [claim(), crashing()],
      logs: logging('PANIC: could not write to file "pg_wal/xlogtemp.31": No space left on device'),
      findings: onDb("probablyFull"),
    },
    {
      name: "an init container's termination message, without the logs grant",
      objects: [
        claim(),
        user({
          spec: { initContainers: containers, containers: [] },
          status: { containerStatuses: [], initContainerStatuses: [died(`sesame\n${FULL}`)] },
        }),
      ],
      denied: ["pods/log"],
      findings: onDb("full"),
      verify: hides("sesame"),
    },
    {
      name: "a filesystem that has not followed its disk",
      objects: [
        claim({
          spec: { resources: { requests: { storage: "20Gi" } } },
          status: { conditions: [condition("FileSystemResizePending", "True")] },
        }),
        crashing(),
      ],
      logs: logging(FULL),
      findings: onDb("full"),
      verify: shows("its filesystem is still"),
    },
    {
      name: "a volume in memory",
      objects: [crashing({ spec: { volumes: [{ name: "store", emptyDir: { medium: "Memory" } }] } })],
      logs: logging(FULL),
      findings: onDb("full"),
      verify: shows("sizeLimit"),
    },
  ],
  unknown: [
    {
      name: "an unready container, of which only a run that ended long ago was read",
      objects: [
        crashing({
          status: {
            containerStatuses: [
              {
                name: "app",
                state: { running: {} },
                lastState: { terminated: { exitCode: 1, finishedAt: minutesAgo(600) } },
              },
            ],
          },
        }),
      ],
      logs: logging(FULL),
      because: "logOutdated",
    },
    {
      name: "a crash beside a claim, without the logs grant",
      objects: [claim(), crashing()],
      denied: ["pods/log"],
      because: "pods/log",
    },
    {
      name: "a StatefulSet's second failing pod",
      objects: [
        crashing({ metadata: ownedBy("StatefulSet", "db") }, "0"),
        crashing({ metadata: ownedBy("StatefulSet", "db") }, "1"),
      ],
      because: "logUnread",
    },
    {
      name: "a pasted error from a pod that stays ready",
      objects: [claim(), user()],
      paste: FULL,
      because: "pasteUnplaced",
    },
  ],
});
