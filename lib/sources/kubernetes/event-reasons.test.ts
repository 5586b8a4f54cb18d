import { expect, it } from "vitest";
import { kinds } from "@/lib/snapshot/kinds";
import { need } from "@/lib/snapshot/needs";
import { readCluster } from "./read-cluster";
import { type Answer, startStandIn } from "./testing/stand-in";

const EVENTS = "/api/v1/events";
const REASONS = ["Nominated", "RemovingNode", "Started", "LeaderElection"];
const ofReason = (reason: string) => need(kinds.Event, { where: { reason } });

const selecting: Answer = (_, { query }) => ({
  kind: "EventList",
  items: REASONS.filter((reason) =>
    String(query.fieldSelector)
      .split(",")
      .every((term) => (term.includes("!=") ? term !== `reason!=${reason}` : term === `reason=${reason}`)),
  ).map((reason) => ({ metadata: { name: reason, namespace: "shop" }, reason })),
});

async function read(answer: Answer, reasons: string[]) {
  const server = await startStandIn({ [EVENTS]: answer });
  const { reads } = await readCluster(server.connection, reasons.map(ofReason));
  return {
    requests: server.requestsFor(EVENTS).length,
    reads: reads.map(({ fieldSelector, state, objects }) =>
      [fieldSelector, state, ...objects.map(({ metadata }) => metadata.name)].join(" "),
    ),
  };
}

it("reads rare reasons in one request, and a routine one in its own", async () => {
  expect(await read(selecting, ["Nominated", "RemovingNode", "Absent", "Started"])).toEqual({
    requests: 2,
    reads: [
      "reason=Nominated read Nominated",
      "reason=RemovingNode read RemovingNode",
      "reason=Absent read",
      "reason=Started read Started",
    ],
  });
});

it("gives each the outcome of the one request", async () => {
  const { reads } = await read(404, ["Nominated", "RemovingNode"]);
  expect(reads).toEqual(["reason=Nominated failed", "reason=RemovingNode failed"]);
});
