import { join } from "node:path";
import { stringify } from "yaml";
import { shellQuote } from "@/lib/knowledge/placeholders";
import { AUDIT_LOG, AUDIT_POLICY } from "./audit";
import type { Machine } from "./machine";
import { minorOf, NEWEST, programsOf, RELEASES } from "./releases";
import { type LabVersion, NODE } from "./scenario";

export const PKI = "/etc/kubernetes/pki";

/** Sharing itself fairly among clients, and sizing their lists to that end, cost the API server CPU. */
const NO_FAIRNESS = "--enable-priority-and-fairness=false --feature-gates=SizeBasedListCostEstimate=false";

/** Fills /etc/kubernetes, and gives the path of the admin's kubeconfig. */
export async function writeCertificates(machine: Machine): Promise<string> {
  const apiVersion = "kubeadm.k8s.io/v1beta4";
  const documents = [
    {
      apiVersion,
      kind: "InitConfiguration",
      localAPIEndpoint: { advertiseAddress: machine.address },
      nodeRegistration: { name: NODE, criSocket: "unix:///run/containerd/containerd.sock" },
    },
    {
      apiVersion,
      kind: "ClusterConfiguration",
      kubernetesVersion: `v${RELEASES[NEWEST]}`,
      // RSA keys take seconds to make, and kubeadm makes sixteen.
      encryptionAlgorithm: "ECDSA-P256",
    },
  ];
  await machine.write("kubeadm.yaml", documents.map((each) => stringify(each)).join("---\n"));
  const phase = `${shellQuote(join(programsOf(NEWEST), "kubeadm"))} init phase`;
  await machine.bash(`
    ${phase} certs all --config kubeadm.yaml
    ${phase} kubeconfig all --config kubeadm.yaml
    cp /etc/kubernetes/super-admin.conf admin.kubeconfig`);
  return join(machine.folder, "admin.kubeconfig");
}

export async function startApiServer(
  machine: Machine,
  version: LabVersion,
  { alone = false, stock = false } = {},
): Promise<void> {
  const policyFile = "/etc/kubernetes/audit-policy.yaml";
  const flags = [
    "--etcd-servers=http://127.0.0.1:2379",
    `--advertise-address=${machine.address}`,
    `--tls-cert-file=${PKI}/apiserver.crt --tls-private-key-file=${PKI}/apiserver.key`,
    `--client-ca-file=${PKI}/ca.crt --service-account-key-file=${PKI}/sa.pub`,
    "--service-cluster-ip-range=10.96.0.0/12 --allow-privileged",
    "--authorization-mode=Node,RBAC --enable-admission-plugins=NodeRestriction",
    `--kubelet-client-certificate=${PKI}/apiserver-kubelet-client.crt`,
    `--kubelet-client-key=${PKI}/apiserver-kubelet-client.key`,
    "--kubelet-preferred-address-types=InternalIP",
    `--audit-policy-file=${policyFile} --audit-log-path=${AUDIT_LOG}`,
    minorOf(version) < 20
      ? "--insecure-port=0"
      : `--service-account-signing-key-file=${PKI}/sa.key --service-account-issuer=https://kubernetes.default.svc`,
    ...(stock || minorOf(version) < 34 ? [] : [NO_FAIRNESS]),
    // With no controller to create service accounts, pods must be admitted without one.
    ...(alone ? ["--disable-admission-plugins=ServiceAccount"] : []),
  ];
  await machine.write(policyFile, stringify(AUDIT_POLICY));
  await machine.startUnit(
    "etcd",
    "exec etcd --data-dir=/var/lib/etcd --unsafe-no-fsync --quota-backend-bytes=8000000000",
  );
  await machine.startUnit("kube-apiserver", `exec kube-apiserver ${flags.join(" ")}`);
}

export async function startControllers(machine: Machine, version: LabVersion): Promise<void> {
  const shared = `--leader-elect=false --secure-port=0 ${minorOf(version) < 20 ? "--port=0" : ""}`;
  await machine.startUnit(
    "kube-controller-manager",
    `exec kube-controller-manager ${shared} --kubeconfig=/etc/kubernetes/controller-manager.conf \
      --use-service-account-credentials --service-account-private-key-file=${PKI}/sa.key \
      --root-ca-file=${PKI}/ca.crt --flex-volume-plugin-dir=/var/lib/volume-plugins`,
  );
  await machine.startUnit(
    "kube-scheduler",
    `exec kube-scheduler ${shared} --kubeconfig=/etc/kubernetes/scheduler.conf`,
  );
}
