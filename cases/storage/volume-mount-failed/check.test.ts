import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import { condition, objectOf, warningOn } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import { attachment, claim, driver, flagged, node, user, volume, waitingUser, DRIVER } from "../fixtures";
import check from "./check";

const pod = waitingUser();
const shared = [claim(), volume(), driver(false), node("node1")];
const nfs = [
  claim(),
  volume({ spec: { csi: undefined, nfs: { server: "nas", path: "/exports/db" } } }),
  node("node1"),
];
const registered = (...names: string[]): RawObject =>
  objectOf("CSINode", "node1", { spec: { drivers: names.map((name) => ({ name })) } });
const failure = (words: string, name = "pv-data", more?: object): RawObject =>
  warningOn(pod, "FailedMount", `MountVolume.SetUp failed for volume "${name}" : ${words}`, more);
const output = (words: string): RawObject =>
  failure(
    `mount failed: exit status 32\nMounting command: mount\nMounting arguments: -o sesame\nOutput: ${words}`,
  );
const NOT_REGISTERED = `driver name ${DRIVER} not found in the list of registered CSI drivers`;
const timeout = warningOn(
  pod,
  "FailedMount",
  "Unable to attach or mount volumes: unmounted volumes=[store], unattached volumes=[store]: timed out waiting for the condition",
);
const oldTimeout = warningOn(
  pod,
  "FailedMount",
  'Unable to mount volumes for pod "db": timeout expired waiting for volumes to attach or mount for pod "shop"/"db". list of unmounted volumes=[store]',
);
const settings = { spec: { volumes: [{ name: "settings", configMap: { name: "db" } }] } };
const UNSYNCED = "failed to sync configmap cache: timed out waiting for the condition";
const onDb = (message: string) => flagged("Deployment/db", message);

testCheck(import.meta.dirname, check, {
  valid: [
    {
      name: "the same for a CSI driver that asks for a token",
      objects: [...shared, pod, failure('failed to fetch token: serviceaccounts "db" not found')],
    },
    {
      name: "a missing ConfigMap, of a pod whose volumes were left out",
      objects: [
        node("node1"),
        waitingUser(20, { spec: { volumes: undefined } }),
        failure('configmap "db" not found', "settings"),
      ],
    },
    {
      name: "a cache that was slow for a new pod",
      objects: [node("node1"), waitingUser(3, settings), failure(UNSYNCED, "settings")],
    },
    {
      name: "a running pod that lists no containers' states",
      objects: [...nfs, user({ status: { containerStatuses: undefined } })],
    },
    {
      name: "a token for a ServiceAccount that is missing",
      objects: [
        node("node1"),
        waitingUser(20, { spec: { volumes: [{ name: "token", projected: { sources: [] } }] } }),
        failure('failed to fetch token: serviceaccounts "db" not found', "token"),
      ],
    },
    {
      name: "a pod that was given a node before its claim was bound",
      objects: [claim({ status: { phase: "Pending" } }), node("node1"), pod, timeout],
    },
    {
      name: "a pod that runs after a failed mount",
      objects: [...nfs, user(), output("mount.nfs: Connection timed out")],
    },
    {
      name: "a pod that came just before its driver",
      objects: [...shared, waitingUser(1), registered(), failure(NOT_REGISTERED)],
    },
    {
      name: "a driver that has registered since",
      objects: [
        ...shared,
        waitingUser(9),
        registered(DRIVER),
        failure(NOT_REGISTERED, "pv-data", { lastTimestamp: minutesAgo(8) }),
      ],
    },
    {
      name: "a missing ConfigMap, with the timeout that it brings",
      objects: [
        ...nfs,
        waitingUser(20, {
          spec: {
            volumes: [
              { name: "settings", configMap: { name: "db" } },
              { name: "store", persistentVolumeClaim: { claimName: "data" } },
            ],
          },
        }),
        failure('configmap "db" not found', "settings"),
        timeout,
      ],
    },
    {
      name: "a pod that has got as far as its network",
      objects: [
        ...nfs,
        pod,
        failure("earlier", "pv-data", { lastTimestamp: minutesAgo(9) }),
        warningOn(pod, "FailedCreatePodSandBox", "no IP"),
      ],
    },
    {
      name: "an unattached disk, where the kubelet says nothing",
      objects: [claim(), volume(), node("node1"), pod],
    },
    {
      name: "a pod on a lost node",
      objects: [claim(), volume(), driver(false), node("node1", "Unknown"), pod, timeout],
    },
    {
      name: "a slow start with no storage",
      objects: [node("node1"), waitingUser(20, { spec: { volumes: [] } })],
    },
  ],
  invalid: [
    {
      name: "a ConfigMap that the kubelet never manages to fetch",
      objects: [node("node1"), waitingUser(20, settings), failure(UNSYNCED, "settings")],
      findings: onDb("other"),
    },
    {
      name: "a missing socket, in whose place no folder may be made",
      objects: [
        node("node1"),
        waitingUser(5, {
          spec: { volumes: [{ name: "sock", hostPath: { path: "/run/docker.sock", type: "Socket" } }] },
        }),
        failure("hostPath type check failed: /run/docker.sock is not a socket file", "sock"),
      ],
      findings: onDb("hostPath"),
      verify: hides("create-path"),
    },
    {
      name: "a pod that nothing would replace",
      objects: [
        ...nfs,
        waitingUser(20, { metadata: { ownerReferences: [] } }),
        output("mount.nfs: No route to host"),
      ],
      findings: flagged("Pod/db-6d5f7-x2k9p", "unreachable"),
      verify: hides("retry-now"),
    },
    {
      name: "a driver that only the event names",
      objects: [claim(), pod, failure(NOT_REGISTERED)],
      denied: ["persistentvolumes"],
      findings: onDb("driverMissing"),
    },
    {
      name: "a timeout on an in-tree share that the pod names itself",
      objects: [
        node("node1"),
        waitingUser(20, { spec: { volumes: [{ name: "store", azureFile: { shareName: "db" } }] } }),
        timeout,
      ],
      findings: onDb("hangs"),
    },
    ...Object.entries({
      noHelper:
        "mount: /var/lib/kubelet/x: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.",
      nfsDenied: "mount.nfs: access denied by server while mounting nas:/exports/db",
      nfsNoExport:
        "mount.nfs: mounting nas:/exports/db failed, reason given by server: No such file or directory",
      unreachable: "mount.nfs: Connection timed out",
      cifsDenied: "mount error(13): Permission denied",
      cifsNoShare: "mount error(2): No such file or directory",
      badFilesystem: "mount: wrong fs type, bad option, bad superblock on /dev/sdb",
      other: "mount.nfs: Protocol not supported",
    }).map(([variant, words]) => ({
      name: `${variant}, without the mount's arguments`,
      objects: [...nfs, pod, output(words), timeout],
      findings: onDb(variant),
      causes: ["pod-down Pod/db-6d5f7-x2k9p"],
      because: [],
      verify: hides("sesame"),
    })),
    {
      name: "a hostPath that is missing, at once",
      objects: [
        node("node1"),
        waitingUser(0, {
          spec: { volumes: [{ name: "logs", hostPath: { path: "/srv/logs", type: "Directory" } }] },
        }),
        failure("hostPath type check failed: /srv/logs is not a directory", "logs"),
      ],
      findings: onDb("hostPath"),
      verify: shows("/srv/logs", "create-path"),
    },
    {
      name: "a driver that is not registered, from state alone",
      objects: [...shared, pod, registered()],
      denied: ["events"],
      findings: onDb("driverMissing"),
    },
    {
      name: "a driver that is listed and still not found",
      objects: [...shared, pod, registered(DRIVER), failure(NOT_REGISTERED)],
      findings: onDb("driverMissing"),
    },
    {
      name: "a pod that cannot remount after its node restarted",
      objects: [
        ...nfs,
        user({
          status: {
            conditions: [condition("Ready", "False")],
            containerStatuses: [{ name: "app", state: { terminated: { reason: "Unknown", exitCode: 255 } } }],
          },
        }),
        output("mount.nfs: No route to host"),
      ],
      findings: onDb("unreachable"),
    },
    {
      name: "a bare timeout that is an attach problem",
      objects: [claim(), volume(), node("node1"), pod, oldTimeout],
      findings: onDb("notAttached"),
      because: ["volume-unattached Pod/db-6d5f7-x2k9p"],
    },
    {
      name: "a bare timeout with the disk attached",
      objects: [claim(), volume(), node("node1"), attachment("node1"), pod, timeout],
      findings: onDb("hangs"),
      because: [],
    },
  ],
  unknown: [
    { name: "a long wait of which nothing is said", objects: [...nfs, pod], because: "silent" },
    {
      name: "events may not be read",
      objects: [...nfs, waitingUser(3)],
      denied: ["events"],
      because: "silent",
    },
    { name: "pods may not be listed", denied: ["pods"], because: "pods" },
    {
      name: "a paste from elsewhere",
      paste: 'MountVolume.SetUp failed for volume "x" : mount failed: exit status 32',
      because: "pasteUnplaced",
    },
  ],
});
