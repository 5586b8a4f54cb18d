import { minutesAgo, testCheck } from "@/lib/testing/check-tester";
import { condition, podOf, warningOn } from "@/lib/testing/objects";
import {
  CREATING,
  ended,
  onWeb,
  POD,
  podWith,
  waiting,
} from "@/cases/workloads/container-crash-loop/fixtures";
import { hides, shows } from "@/lib/testing/wording";
import check from "./check";

const CONTAINERD =
  'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "40d7": plugin type="calico" failed (add):';
const full = (last: number): string =>
  `${CONTAINERD} failed to allocate for range 0: no IP addresses available in range set: 10.244.1.1-10.244.1.${last}`;
const held = podWith({ state: CREATING });
const young = podWith({ state: CREATING }, { status: { startTime: minutesAgo(0.5) } });
const failing = (message: string, pod = held, more = {}) => [
  pod,
  warningOn(pod, "FailedCreatePodSandBox", message, more),
];
const neighbours = ["a", "b", "c", "d", "e"].map((name) => podOf(name));

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a pod that has started since", objects: failing(full(254), podOf("web")) },
    {
      name: "a pod that has its sandbox now",
      objects: failing(
        full(254),
        podWith(
          { state: CREATING },
          { status: { conditions: [condition("PodReadyToStartContainers", "True")] } },
        ),
      ),
    },
    {
      name: "a pod that waits for its image now",
      objects: failing(full(254), podWith({ state: waiting("ImagePullBackOff") })),
    },
    { name: "a first failure", objects: failing(`${CONTAINERD} EOF`, young, { count: 1 }) },
    {
      name: "a new node's agent is still starting",
      objects: failing(`${CONTAINERD} stat /var/lib/calico/nodename: no such file`, young),
    },
    { name: "a long pull, with no warning", objects: [held] },
    {
      name: "the sandbox image",
      objects: failing(
        'code = DeadlineExceeded desc = failed to get sandbox image "pause:3.9": context deadline exceeded',
      ),
    },
    { name: "a runtime handler that is missing", objects: failing('no runtime for "gvisor" is configured') },
    { name: "a healthy pod, without events", objects: [podOf("web")], denied: ["events"] },
  ],
  invalid: [
    {
      name: "leaked addresses",
      objects: [...failing(full(254)), ...neighbours],
      findings: onWeb("leaked"),
      causes: [`pod-down ${POD}`],
      because: ["node-down Node/node1"],
      verify: shows("only 5 pods there use one of its 253", "release-addresses"),
    },
    {
      name: "a range that is really full",
      objects: [...failing(full(6)), ...neighbours],
      findings: onWeb("tooSmall"),
      verify: hides("release-addresses"),
    },
    {
      name: "one namespace cannot show a leak",
      objects: failing(full(254)),
      namespaces: ["shop"],
      findings: onWeb("rangeFull"),
    },
    ...Object.entries({
      noAddress: `${CONTAINERD} add cmd: failed to assign an IP address to container`,
      unauthorized: `${CONTAINERD} error getting ClusterInformation: connection is unauthorized: Unauthorized`,
      noProgram: `${CONTAINERD} failed to find plugin "portmap" in path [/opt/cni/bin]`,
      bridgeClash: `${CONTAINERD} "cni0" already has an IP address different from 10.244.2.1/24`,
      agentDown:
        'Failed create pod sandbox: NetworkPlugin cni failed to set up pod "web_shop" network: open /run/flannel/subnet.env: no such file or directory',
      pluginFails:
        "failed to create pod network sandbox k8s_web_shop_1_0(40d7): netplugin failed with no error message",
    }).map(([id, message]) => ({ name: message, objects: failing(message), findings: onWeb(id) })),
    {
      name: "no plugin at all, in the newer event shape",
      objects: [
        held,
        warningOn(
          held,
          "NetworkNotReady",
          "network is not ready: NetworkPluginNotReady: cni plugin not initialized",
          { eventTime: minutesAgo(9), series: { count: 40, lastObservedTime: minutesAgo(1) } },
        ),
      ],
      findings: onWeb("notInstalled"),
    },
    {
      name: "a pod that ran before a reboot",
      objects: failing(
        full(254),
        podWith(
          { state: ended(255, { reason: "Unknown", minutes: 30 }) },
          { status: { podIP: "10.244.1.9" } },
        ),
      ),
      findings: onWeb("leaked"),
    },
    ...["No more IPs available", "no IPs currently available on the node"].map((words) => ({
      name: `Cilium's "${words}"`,
      objects: failing(`${CONTAINERD} unable to allocate IP via local cilium agent: ${words}`),
      findings: onWeb("noAddress"),
    })),
    {
      name: "a hand-written event, with no count and no times",
      objects: failing(full(254), held, {
        metadata: { creationTimestamp: undefined },
        count: undefined,
        firstTimestamp: undefined,
        lastTimestamp: undefined,
      }),
      findings: onWeb("leaked"),
    },
  ],
  unknown: [
    { name: "a held pod, without events", objects: [held], denied: ["events"], because: "noEvents" },
    {
      name: "a bare timeout",
      objects: failing("Failed to create pod sandbox: context deadline exceeded"),
      because: "timedOut",
    },
    {
      name: "failures that have stopped",
      objects: failing(full(254), held, { lastTimestamp: minutesAgo(19) }),
      because: "mayHavePassed",
    },
  ],
});
