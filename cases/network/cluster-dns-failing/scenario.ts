import assert from "node:assert/strict";
import { podSpec, service } from "@/e2e/lab/objects";
import { defineScenario, NODE_PROGRAMS } from "@/e2e/lab/scenario";
import { assertSays, waitingFor } from "../scenario-parts";

const namespace = "kube-system";
const labels = { "k8s-app": "kube-dns" };
const victim = { kind: "Deployment", namespace, name: "coredns" };
const dnsService = { kind: "Service", namespace, name: "kube-dns" };

// The second server stands in for the network's resolver, so that no query leaves the pod.
const UPSTREAM = "127.0.0.1:5353";
const COREFILE = `.:53 {
    errors
    ready
    forward . /etc/resolv.conf
    loop
}
.:5353 {
    bind 127.0.0.1
    template IN A {
        answer "{{ .Name }} 60 IN A 192.0.2.7"
    }
    template ANY ANY {
        rcode NOERROR
    }
}
`;

// The real CoreDNS is given systemd-resolved's stub as its resolver, as a kubelet on Ubuntu would pass it on.
// In the pod that address is CoreDNS itself.
export default defineScenario({
  versions: ["1.34"],
  victim,
  takesDown: [
    { case: "container-crash-loop", object: victim },
    { case: "service-no-endpoints", object: dnsService },
    { case: "cluster-dns-failing", object: dnsService },
  ],

  async reproduce(lab) {
    const spec = podSpec({
      container: {
        name: "coredns",
        command: ["/coredns", "-conf", "/etc/coredns/Corefile"],
        ports: [{ name: "dns", containerPort: 53, protocol: "UDP" }],
        readinessProbe: {
          httpGet: { path: "/ready", port: 8181 },
          initialDelaySeconds: 5,
          timeoutSeconds: 5,
        },
        volumeMounts: [
          { name: "program", mountPath: "/coredns", readOnly: true },
          { name: "config-volume", mountPath: "/etc/coredns" },
        ],
      },
      pod: {
        dnsPolicy: "None",
        dnsConfig: { nameservers: ["127.0.0.53"] },
        volumes: [
          { name: "program", hostPath: { path: `${NODE_PROGRAMS}/coredns`, type: "File" } },
          { name: "config-volume", configMap: { name: "coredns" } },
        ],
      },
    });
    const metadata = { namespace, name: "coredns" };
    await lab.apply(
      { apiVersion: "v1", kind: "ConfigMap", metadata, data: { Corefile: COREFILE } },
      {
        apiVersion: "apps/v1",
        kind: "Deployment",
        metadata,
        spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
      },
      service(namespace, "kube-dns", {
        selector: labels,
        clusterIP: "10.96.0.10",
        ports: [{ name: "dns", port: 53, protocol: "UDP" }],
      }),
    );
    await waitingFor(lab, namespace, "k8s-app=kube-dns", /CrashLoopBackOff/);
  },

  async inspect(finding, lab, trial) {
    assertSays(finding, /detected a forwarding loop/);
    assert.match(await trial.run(finding, "show-corefile"), /forward \. \/etc\/resolv\.conf/);
    await lab.waitFor("the loop to show in the log", async () =>
      (await trial.run(finding, "read-log")).includes("plugin/loop"),
    );
  },

  async mend(finding, lab, trial) {
    await trial.run(finding, "set-upstream", { address: UPSTREAM });
    await trial.run(finding, "restart");
    const lookUp = ["exec", "deployment/coredns", "--", "nslookup", "-type=a", "example.test.", "127.0.0.1"];
    await lab.waitFor("a forwarded lookup to be answered", async () =>
      (await lab.kubectl("-n", namespace, ...lookUp)).includes("192.0.2.7"),
    );
  },
});
