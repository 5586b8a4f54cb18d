import { readFile } from "node:fs/promises";

/** On the node. */
export const AUDIT_LOG = "/var/log/kubernetes/audit.log";

/** A request is logged as it arrives, so the log has it before its sender has an answer, be that a refusal. */
export const AUDIT_POLICY = {
  apiVersion: "audit.k8s.io/v1",
  kind: "Policy",
  omitStages: ["ResponseStarted", "ResponseComplete", "Panic"],
  rules: [
    // Kubernetes' own parts make most of the requests.
    { level: "None", users: ["system:apiserver", "system:kube-controller-manager", "system:kube-scheduler"] },
    { level: "None", userGroups: ["system:nodes", "system:serviceaccounts:kube-system"] },
    { level: "Metadata" },
  ],
};

export interface AuditEvent {
  verb: string;
  requestURI: string;
  user: { username: string };
  objectRef?: {
    apiGroup?: string;
    resource?: string;
    subresource?: string;
    namespace?: string;
    name?: string;
  };
}

/** What a GET of these does is more than reading. */
const CONNECTIONS = ["exec", "attach", "portforward", "proxy"];
const SELF_REVIEWS = ["selfsubjectaccessreviews", "selfsubjectrulesreviews"];

export async function readAuditLog(file: string): Promise<AuditEvent[]> {
  // What follows the last line break is empty, or still being written.
  const lines = (await readFile(file, "utf8")).split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line) as AuditEvent);
}

/** The requests that are neither a get, a list, nor a question about the sender's own rights. */
export function writesAmong(requests: readonly AuditEvent[]): AuditEvent[] {
  return requests.filter(({ verb, objectRef: { apiGroup, resource = "", subresource = "" } = {} }) => {
    if (verb === "get" || verb === "list") return CONNECTIONS.includes(subresource);
    return !(verb === "create" && apiGroup === "authorization.k8s.io" && SELF_REVIEWS.includes(resource));
  });
}
