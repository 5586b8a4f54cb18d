// Nodes for a lab that has none. A script does the kubelet's paperwork, and runs nothing: it keeps its nodes ready,
// reports their pods as running, and confirms deletions. All that the checks read is written by the real controllers.
import type { Lab } from "@/e2e/lab/scenario";

const POD = String.raw`{.metadata.namespace} {.metadata.name} {.status.phase} {.metadata.deletionTimestamp}{"\n"}`;

export async function startStandInNodes(lab: Lab, names: string[]): Promise<void> {
  const allocatable = { cpu: "8", memory: "16Gi", pods: "110" };
  await lab.apply(
    ...names.map((name) => ({ apiVersion: "v1", kind: "Node", metadata: { name }, status: { allocatable } })),
  );
  await lab.startUnit(
    `stand-in-${names.join("-")}`,
    `export KUBECONFIG=/etc/kubernetes/super-admin.conf
    report() { kubectl patch --subresource=status "\${@:2}" --patch "{\\"status\\": {$1}}"; }
    ready='"conditions": [{"type": "Ready", "status": "True"'
    while true; do
      report "$ready, \\"lastHeartbeatTime\\": \\"$(date -u +%FT%TZ)\\"}]" node ${names.join(" ")}
      # The watch ends in time for the next heartbeat. The next one lists every pod, so what failed is tried again.
      kubectl get pods --all-namespaces --field-selector=spec.nodeName!= --watch --request-timeout=10s \\
        --output=jsonpath='${POD}' | while read -r namespace pod phase deleted; do
        # An autoscaler leaves out the CPU of a pod that has only just started.
        started="\\"phase\\": \\"Running\\", \\"startTime\\": \\"$(date -u -d '-1 hour' +%FT%TZ)\\""
        running="$started, $ready, \\"lastTransitionTime\\": \\"$(date -u +%FT%TZ)\\"}]"
        if [[ $deleted ]]; then kubectl -n "$namespace" delete pod "$pod" --grace-period=0 --force --wait=false
        elif [[ $phase == Pending ]]; then report "$running" -n "$namespace" pod "$pod"; fi
      done
    done`,
  );
}
