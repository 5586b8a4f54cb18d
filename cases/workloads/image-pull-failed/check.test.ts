import { testCheck } from "@/lib/testing/check-tester";
import { podOf, warningOn } from "@/lib/testing/objects";
import { shows } from "@/lib/testing/wording";
import {
  CREATING,
  nodeThatIs,
  onWeb,
  POD,
  podWith,
  running,
  waiting,
} from "../container-crash-loop/fixtures";
import check from "./check";

const IMAGE = "registry.example.com/shop/web:2";
const BACK_OFF = `Back-off pulling image "${IMAGE}"`;
const NOT_FOUND = `failed to resolve reference "${IMAGE}": ${IMAGE}: not found`;
const DENIED = "pull access denied, repository does not exist or may require authorization";
const pulling = (
  message: string,
  {
    reason = "ErrImagePull",
    image = IMAGE,
    ...more
  }: { reason?: string; image?: string; init?: boolean; suffix?: string; spec?: object } = {},
) => podWith({ state: waiting(reason, message) }, { container: { image }, ...more });

const backingOff = pulling(BACK_OFF, { reason: "ImagePullBackOff" });
const creating = podWith({ state: CREATING });

const WORDINGS = {
  notFound: [
    NOT_FOUND,
    "reading manifest 2 in registry.example.com/shop/web: manifest unknown",
    `Error response from daemon: manifest for ${IMAGE} not found`,
  ],
  rateLimited: [
    "429 Too Many Requests - Server message: toomanyrequests: You have reached your pull rate limit.",
  ],
  dns: [
    "dial tcp: lookup registry.example.com: no such host",
    "dial tcp: lookup registry.example.com on 10.0.0.2:53: read udp 10.0.0.9:4->10.0.0.2:53: i/o timeout",
  ],
  unreachable: [
    "dial tcp 203.0.113.7:443: i/o timeout",
    "net/http: request canceled while waiting for connection (Client.Timeout exceeded while awaiting headers)",
  ],
  certificate: ["tls: failed to verify certificate: x509: certificate signed by unknown authority"],
  plainHttp: ["http: server gave HTTP response to HTTPS client"],
  platform: [
    "code = NotFound desc = no match for platform in manifest: not found",
    "no matching manifest for linux/arm64/v8 in the manifest list entries",
  ],
  throttled: ["pull QPS exceeded"],
  other: ["unexpected EOF"],
};

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a pull under way", objects: [creating] },
    {
      name: "a pull that passed at the next try",
      objects: [
        podOf("web"),
        warningOn(podOf("web"), "Failed", `Failed to pull image "app:1": ${NOT_FOUND}`),
      ],
    },
    { name: "a healthy pod, without events", objects: [podOf("web")], denied: ["events"] },
    {
      name: "a sandbox that fails for its network",
      objects: [
        creating,
        warningOn(creating, "FailedCreatePodSandBox", "failed to setup network for sandbox"),
      ],
    },
  ],
  invalid: [
    ...Object.entries(WORDINGS).flatMap(([id, messages]) =>
      messages.map((message) => ({
        name: message,
        objects: [pulling(message)],
        findings: onWeb(id),
        causes: [`pod-down ${POD}`],
        because: [],
      })),
    ),
    {
      name: "denied, with no login",
      objects: [pulling(DENIED)],
      findings: onWeb("denied"),
      because: [`pull-denied ${POD}`],
    },
    {
      name: "denied, with a login",
      objects: [pulling(DENIED, { spec: { imagePullSecrets: [{ name: "regcred" }] } })],
      findings: onWeb("loginRefused"),
      verify: shows("lists regcred"),
    },
    {
      name: "a full disk",
      objects: [pulling("write /var/lib/containerd/a: no space left on device")],
      findings: onWeb("noSpace"),
      because: ["node-pressed Node/node1"],
    },
    {
      name: "the node's platform",
      objects: [pulling("no match for platform in manifest: not found"), nodeThatIs("True")],
      findings: onWeb("notBuiltFor"),
      verify: shows("linux/arm64"),
    },
    ...Object.entries({
      "shop/Web:1": "lower case",
      "shop/web:${TAG}": "never filled in",
      "shop/web:": "is empty",
      "https://shop/web": "takes no",
    }).map(([image, flaw]) => ({
      name: `the name ${image}`,
      objects: [pulling("invalid reference format", { reason: "InvalidImageName", image })],
      findings: onWeb("invalidName"),
      verify: shows(flaw),
    })),
    {
      name: "an init container that may never pull",
      objects: [pulling("not present", { reason: "ErrImageNeverPull", init: true })],
      findings: onWeb("neverPull"),
    },
    {
      name: "the reason in a newer back-off",
      objects: [pulling(`${BACK_OFF}: ErrImagePull: ${NOT_FOUND}`, { reason: "ImagePullBackOff" })],
      findings: onWeb("notFound"),
    },
    {
      name: "the reason in an older kubelet's event",
      objects: [backingOff, warningOn(backingOff, "Failed", `Failed to pull image "${IMAGE}": ${NOT_FOUND}`)],
      findings: onWeb("notFound"),
    },
    {
      name: "the reason has expired",
      objects: [backingOff],
      findings: onWeb("unrecorded"),
      because: [`pull-denied ${POD}`],
    },
    {
      name: "one replica still has the reason",
      objects: [backingOff, pulling(NOT_FOUND, { suffix: "zzzzz" })],
      findings: onWeb("notFound"),
    },
    {
      name: "the old pods still serve",
      objects: [
        pulling(NOT_FOUND),
        podWith(
          { ready: true, state: running(50) },
          { suffix: "old", container: { image: "registry.example.com/shop/web:1" } },
        ),
      ],
      findings: onWeb("notFound"),
      verify: shows("run registry.example.com/shop/web:1", '"severity":"warning"'),
    },
    {
      name: "the sandbox image",
      objects: [
        creating,
        warningOn(
          creating,
          "FailedCreatePodSandBox",
          'failed to get sandbox image "registry.k8s.io/pause:3.9": dial tcp 203.0.113.7:443: i/o timeout',
        ),
      ],
      findings: onWeb("sandboxImage"),
      verify: shows("registry.k8s.io/pause:3.9"),
    },
  ],
  unknown: [
    { name: "pods may not be listed", denied: ["pods"], because: "pods" },
    { name: "a paste that names no pod", objects: [podOf("web")], paste: BACK_OFF, because: "notPlaced" },
  ],
});
