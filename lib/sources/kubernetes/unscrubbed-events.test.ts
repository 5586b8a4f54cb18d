import { expect, it } from "vitest";
import { warningsNeed } from "@/lib/snapshot/events";
import { kinds } from "@/lib/snapshot/kinds";
import { need } from "@/lib/snapshot/needs";
import { readCluster } from "./read-cluster";
import { inTurn, listOf, startStandIn } from "./testing/stand-in";

const eventOn = (kind: string, name: string) => ({
  metadata: { name, namespace: "shop" },
  involvedObject: { kind, namespace: "shop", name },
  type: "Warning",
  message: name === "unread" ? "cannot log in with lighthouse" : "fine",
});

it("keeps no event of a pod that a fault left unread, since its secrets are not known", async () => {
  const items = [eventOn("Pod", "read"), eventOn("Pod", "unread"), eventOn("Job", "nightly")];
  const { connection } = await startStandIn({
    "/api/v1/pods": inTurn(listOf(["read"], { next: "2" }), 401),
    "/api/v1/events": { kind: "EventList", items },
  });
  const snapshot = await readCluster(connection, [need(kinds.Pod), warningsNeed]);
  expect(snapshot.reads.find(({ resource }) => resource === "events")).toMatchObject({
    state: "cut-short",
    objects: [{ metadata: { name: "read" } }, { metadata: { name: "nightly" } }],
  });
  expect(JSON.stringify(snapshot)).not.toContain("lighthouse");
});
