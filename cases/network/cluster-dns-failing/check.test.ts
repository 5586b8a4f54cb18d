import { expect } from "vitest";
import { minutesAgo, testCheck } from "@/lib/testing/check-tester";
import { objectOf, podOf, warningOn } from "@/lib/testing/objects";
import { CRASHING, serviceOf, sliceOf, unreadyPod, workloadFor } from "../fixtures";
import check from "./check";

const namespace = "kube-system";
const POD = "coredns-6d5f7-x2k9p";
const LOOP =
  '[FATAL] plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone ".", see https://coredns.io/plugins/loop#troubleshooting.';
const TIMEOUT =
  "[ERROR] plugin/errors: 2 example.com. A: read udp 10.244.0.4:54446->192.0.2.53:53: i/o timeout";
const NO_ANSWER =
  "dial tcp: lookup db.shop on 10.96.0.10:53: read udp 10.244.0.7:4021->10.96.0.10:53: i/o timeout";

const metadata = {
  namespace,
  labels: { app: "coredns", "k8s-app": "kube-dns", "pod-template-hash": "6d5f7" },
};
const dnsService = (name = "kube-dns", place = namespace) =>
  serviceOf(name, {
    metadata: { namespace: place },
    spec: { selector: { app: "coredns" }, ports: [{ name: "dns", port: 53, protocol: "UDP" }] },
  });
const slice = sliceOf("kube-dns", { namespace, ports: ["dns"] });
const readyPod = podOf(
  "coredns",
  { metadata, status: { containerStatuses: [{ name: "coredns", ready: true }] } },
  "ready",
);
const healthy = [dnsService(), slice, readyPod];
const crashing = unreadyPod("coredns", 1, CRASHING, metadata);
const scaledDown = [dnsService(), workloadFor("coredns", 0, { metadata: { namespace } })];
const node = objectOf("Node", "node1");
const lines = (text: string, length = 1) => Array.from({ length }, () => ({ text, at: minutesAgo(1) }));
const onService = (message: string, status: "affected" | "at-risk" = "affected") => ({
  status,
  object: "Service/kube-dns",
  message,
});
const onServers = (message: string, status: "affected" | "at-risk" = "affected") => ({
  status,
  object: "Deployment/coredns",
  message,
});

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a cluster with no DNS at all", status: "not-applicable" },
    { name: "ready servers, with no grant", objects: healthy, denied: ["pods/log"] },
    { name: "a run limited to kube-system", objects: healthy, namespaces: [namespace] },
    { name: "one replica of two crashing is that pod's own case", objects: [...healthy, crashing] },
    { name: "the odd lost packet", objects: healthy, logs: { "coredns-6d5f7-ready": lines(TIMEOUT, 3) } },
    {
      name: "the probe for loops going unanswered",
      objects: healthy,
      logs: { "coredns-6d5f7-ready": lines(TIMEOUT.replace(" A:", " HINFO:"), 30) },
    },
    {
      name: "a monitoring Service with a DNS name",
      objects: [serviceOf("coredns", { metadata: { namespace } })],
      status: "not-applicable",
    },
  ],
  invalid: [
    ...[
      LOOP,
      'plugin/loop: Forwarding loop detected in "." zone. Exiting.',
      'plugin/loop: Seen "HINFO IN 5577.8674." more than twice, loop detected',
    ].map((text) => ({
      name: text,
      objects: [dnsService(), crashing],
      logs: { [POD]: lines(text) },
      findings: [onServers("loop"), onService("serversDown")],
      causes: [`container-dies Pod/${POD} app`, `pod-down Pod/${POD}`],
      because: ["service-down Service/kube-dns", `pod-down Pod/${POD}`],
    })),
    {
      name: "a bad Corefile, while an old pod still serves",
      objects: [...healthy, crashing],
      logs: { [POD]: lines("/etc/coredns/Corefile:9 - Error during parsing: Unknown directive 'proxy'") },
      findings: [onServers("badCorefile")],
      verify: ({ findings }) => expect(findings[0]?.severity).toBe("warning"),
    },
    {
      name: "crashing servers, with no grant",
      objects: [dnsService(), crashing],
      denied: ["pods/log"],
      findings: [onService("serversDown")],
    },
    {
      name: "a loop that the running container is past",
      objects: [dnsService(), unreadyPod("coredns", 20, { lastState: CRASHING.lastState }, metadata)],
      logs: { [POD]: lines(LOOP) },
      findings: [onService("serversDown")],
    },
    {
      name: "servers that cannot reach the API server",
      objects: [dnsService(), unreadyPod("coredns", 20, {}, metadata)],
      logs: { [POD]: lines('[INFO] plugin/ready: Still waiting on: "kubernetes"') },
      findings: [onService("waitingForApi")],
    },
    {
      name: "servers that are starting",
      objects: [dnsService(), unreadyPod("coredns", 3, {}, metadata)],
      findings: [onService("notYet", "at-risk")],
    },
    {
      name: "scaled to zero, which kills one application and not another",
      objects: [...scaledDown, unreadyPod("cart", 1, CRASHING), unreadyPod("mail", 1, CRASHING)],
      logs: {
        "cart-6d5f7-x2k9p": lines(NO_ANSWER),
        "mail-6d5f7-x2k9p": lines("lookup smpt on 10.96.0.10:53: no such host"),
      },
      findings: [onService("scaledToZero")],
      causes: ["container-dies Pod/cart-6d5f7-x2k9p app"],
    },
    {
      name: "OpenShift's Service, selecting nothing",
      objects: [dnsService("dns-default", "openshift-dns")],
      findings: [{ status: "affected", object: "Service/dns-default", message: "noEndpoints" }],
    },
    {
      name: "an upstream that does not answer",
      objects: healthy,
      logs: { "coredns-6d5f7-ready": lines(TIMEOUT, 25) },
      findings: [onServers("upstreamSilent", "at-risk")],
    },
    {
      name: "servers without their Service",
      objects: [readyPod],
      findings: [onService("noService", "at-risk")],
    },
    {
      name: "a kubelet with no DNS address",
      objects: [
        ...healthy,
        node,
        warningOn(node, "MissingClusterDNS", "kubelet does not have ClusterDNS IP configured"),
      ],
      findings: [{ status: "at-risk", object: "Node/node1", message: "kubeletUnaware" }],
    },
  ],
  unknown: [
    {
      name: "a crashing replica whose log was not read",
      objects: [...healthy, crashing],
      denied: ["pods/log"],
      because: "logUnread",
    },
    {
      name: "EKS Auto Mode needs no DNS pods",
      objects: [
        dnsService(),
        objectOf("Node", "i-0a1", { metadata: { labels: { "eks.amazonaws.com/compute-type": "auto" } } }),
      ],
      because: "cloudDns",
    },
    {
      name: "a run that leaves kube-system out",
      objects: healthy,
      namespaces: ["shop"],
      because: "services",
    },
    {
      name: "GKE may use Cloud DNS",
      objects: scaledDown,
      serverVersion: "v1.31.5-gke.1023000",
      because: "cloudDns",
    },
    {
      name: "a pasted timeout, with ready servers",
      objects: healthy,
      paste: NO_ANSWER,
      because: "pasteUnexplained",
    },
  ],
});
