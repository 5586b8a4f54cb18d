import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { Caller } from "@/lib/access/caller";
import { DAY, HOUR, MINUTE } from "@/lib/diagnosis/time";
import { UNREACHABLE_CASE } from "@/lib/snapshot/connection";
import { insertCluster, updateCluster } from "@/lib/store/clusters";
import { database } from "@/lib/store/database";
import { markAnnounced, unannouncedNews, unrecordedRunIds } from "@/lib/store/history";
import { insertEndedRun } from "@/lib/store/runs";
import { storedVerdict } from "@/lib/store/verdict";
import { useTestDatabase } from "@/lib/testing/database";
import { CONFIG, faultOf, ROLLOUT, storeEndedRun, verdictOf } from "@/lib/testing/history";
import { messageOf } from "@/lib/testing/samples";
import { afterRun, historyChores } from "./after-run";
import { readAuditLog } from "./audit-log";
import { getCluster } from "./clusters";
import {
  findingsOverTime,
  getTrackedFinding,
  listHistoryRuns,
  listTrackedFindings,
  triggerOf,
} from "./history";
import { compareTwoRuns } from "./history-comparison";
import { countOpenFindings } from "./history-counts";
import { recordRun } from "./history-recording";
import { noteMissedPushes } from "./missed-pushes";
import { createMute, endMute, listMutes, newMuteSchema } from "./mutes";
import { addTarget } from "./notification-targets";
import { pruneBatch, RUNS_PER_BATCH } from "./retention";
import { deleteRun } from "./run-deletion";
import { getRunWithDiagnosis } from "./runs";
import { createShare, newShareSchema, openShare, previewShare, selectionSchema } from "./shares";
import { standingOf } from "./standing";

useTestDatabase("file");

const ADMIN: Caller = { id: "a", name: "Admin", role: "admin" };
const EDITOR: Caller = { id: "e", userId: "e", name: "Editor", role: "editor" };
const VIEWER: Caller = { id: "v", userId: "v", name: "Viewer", role: "viewer" };
const PAGE = { page: 1, pageSize: 25 };
const LINKED = "rancher-node-stuck-deleting";
const NOBODY = { people: [], groups: ["ops"] };

const api = faultOf(CONFIG, "api");
const web = faultOf(CONFIG, "web");
const stall = faultOf(ROLLOUT, "stall", { causedBy: api.id });
const denied = { status: "unknown", gaps: [{ resource: "pods", state: "denied" }] };
const refused = messageOf("The connection was refused.");
const down = faultOf(UNREACHABLE_CASE, "server", { object: { kind: "APIServer", name: "one" } });
const unreachable = verdictOf(
  [down],
  { [CONFIG]: denied, [ROLLOUT]: denied },
  { source: { type: "cluster", problem: refused } },
);

const START = Date.now() - 10 * HOUR;
const minute = (count: number) => new Date(START + count * MINUTE);
let clock = 0;

beforeEach(async () => {
  clock = 0;
  await database().cluster.deleteMany();
  await database().run.deleteMany();
  await insertCluster({ id: "c", name: "prod", testedAt: new Date() });
});
afterEach(() => void vi.useRealTimers());

/** What was recorded since the last call, as `appeared api`. */
async function told() {
  const lines: string[] = [];
  for (const news of await unannouncedNews()) {
    for (const sort of ["appeared", "returned", "worsened", "resolved"])
      lines.push(...news[sort].map(({ object }) => `${sort} ${object.name}`));
    if (news.readability) lines.push(news.readability.state);
    await markAnnounced(news.runId);
  }
  return lines;
}

async function recorded(verdict, sketch = {}) {
  const diagnosis = Array.isArray(verdict) ? verdictOf(verdict) : verdict;
  const id = await storeEndedRun("c", diagnosis, { at: minute(++clock), ...sketch });
  await recordRun(id);
  return id;
}

async function run(verdict, sketch = {}) {
  await recorded(verdict, sketch);
  return told();
}

const tracked = (fault = api, caller = VIEWER) => getTrackedFinding(caller, "c", fault.id);
const shown = async (id) => (await getRunWithDiagnosis(VIEWER, id)).diagnosis!;
const mute = (input, caller = EDITOR) =>
  createMute(
    caller,
    "c",
    newMuteSchema.parse({ reason: "Known", until: new Date(Date.now() + HOUR).toISOString(), ...input }),
  );
const travel = (milliseconds) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + milliseconds });

describe("a finding", () => {
  test("is told once, resolved, and comes back", async () => {
    expect(await run([])).toEqual([]);
    expect(await run([api, stall])).toEqual(["appeared api"]);
    expect(await run([api, stall])).toEqual([]);
    expect(await run([])).toEqual(["resolved api"]);
    expect(await run([])).toEqual([]);
    const last = await recorded([api]);
    expect(await told()).toEqual(["returned api"]);

    const [from, to, again] = [2, 4, 6].map((each) => minute(each).toISOString());
    expect(await tracked()).toMatchObject({
      state: "open",
      firstSeenAt: from,
      lastSeenAt: again,
      returns: 1,
    });
    expect((await tracked()).episodes).toEqual([{ from, to }, { from: again }]);
    expect((await shown(last)).changes).toMatchObject({
      appeared: [api.id],
      returned: [api.id],
      unchanged: [],
    });
    const { runs } = await listHistoryRuns(VIEWER, "c", PAGE);
    expect(runs.map(({ tally }) => [tally!.appeared, tally!.fixed, tally!.unchanged].join(""))).toEqual([
      "100",
      "000",
      "020",
      "002",
      "200",
      "000",
    ]);
    const open = await listTrackedFindings(VIEWER, "c", { ...PAGE, state: "open" });
    expect(open).toMatchObject({ total: 1, findings: [{ id: api.id }] });
  });

  test.each([
    ["is unknown", "unconfirmed", verdictOf([], { [CONFIG]: denied })],
    [
      "missed its namespace",
      "unconfirmed",
      verdictOf([], { [CONFIG]: { gaps: [{ resource: "pods", namespace: "shop", state: "cut-short" }] } }),
    ],
    ["failed", "unconfirmed", unreachable],
    ["broke off", "unconfirmed", undefined, { failure: { ...refused, id: "jobs.interrupted" } }],
    ["was cancelled", "open", undefined, { failure: refused, cancelled: true }],
    ["is of another namespace", "open", verdictOf([], {}, { namespaces: ["other"] })],
    ["is of another case", "open", verdictOf([], { [CONFIG]: null }), { cases: [ROLLOUT] }],
    ["had a paste", "open", verdictOf([web], {}, { usedPaste: true })],
    ["no longer has its case", "untracked", verdictOf([], { [CONFIG]: null })],
    [
      "reached another cluster",
      "untracked",
      verdictOf([], {}, { source: { type: "cluster", server: "https://two.example" } }),
    ],
  ])("is neither resolved nor new again across a run that %s", async (_, state, verdict, sketch = {}) => {
    await run([api]);
    expect((await run(verdict, sketch)).filter((line) => line !== "lost")).toEqual([]);
    expect((await tracked()).state).toBe(state);
    const again = await recorded([api]);
    expect((await told()).filter((line) => line !== "regained")).toEqual([]);
    expect((await shown(again)).changes?.appeared ?? []).toEqual([]);
    expect(await tracked()).toMatchObject({
      state: "open",
      returns: 0,
      firstSeenAt: minute(1).toISOString(),
    });
    expect(await run([])).toEqual(["resolved api"]);
  });

  test("is fixed by the first run that can tell, though the one before did not have it", async () => {
    await run([api]);
    await run(verdictOf([], { [CONFIG]: denied }));
    expect((await shown(await recorded([]))).changes?.fixed).toMatchObject([{ id: api.id }]);
  });

  test("of a custom kind is not resolved by losing the right to list that kind", async () => {
    await run([{ ...api, customKind: "databases.acme.example" }]);
    expect(await run(verdictOf([], { [CONFIG]: { deniedKinds: ["databases.acme.example"] } }))).toEqual([]);
    expect(await run(verdictOf([], { [CONFIG]: { deniedKinds: ["queues.acme.example"] } }))).toEqual([
      "resolved api",
    ]);
  });

  test("keeps its measure", async () => {
    for (const value of [120, 180]) await run([{ ...api, measure: { label: messageOf("Secrets"), value } }]);
    expect((await tracked()).measurements).toEqual([
      { at: minute(1), value: 120 },
      { at: minute(2), value: 180 },
    ]);
  });

  test("from a linked cluster is resolved only with that link, and hidden from those who may not see it", async () => {
    await insertCluster({ id: "spoke", name: "spoke", testedAt: new Date() });
    const node = faultOf(LINKED, "node");
    await run([node, api], { drawnFrom: ["spoke"] });
    await mute({ findingId: node.id });
    await updateCluster("spoke", { audience: NOBODY });
    expect(await run(verdictOf([], { [LINKED]: {} }))).toEqual(["resolved api"]);
    expect((await tracked(node, ADMIN)).state).toBe("untracked");
    await expect(tracked(node)).rejects.toMatchObject({ kind: "not-found" });
    expect((await listTrackedFindings(VIEWER, "c", PAGE)).total).toBe(1);
    expect(await listMutes(VIEWER, "c")).toEqual([]);
    expect(await findingsOverTime(VIEWER, "c", 1)).toHaveLength(1);
    expect((await listHistoryRuns(VIEWER, "c", PAGE)).total).toBe(1);
    expect(await run([faultOf(LINKED, "secret")], { drawnFrom: ["spoke"] })).toEqual([]);
  });
});

describe("once a linked cluster is limited", () => {
  const node = faultOf(LINKED, "node");
  beforeEach(() => insertCluster({ id: "spoke", name: "spoke", testedAt: new Date() }));

  test("its findings leave the counts of the very next message", async () => {
    await run([node], { drawnFrom: ["spoke"] });
    await updateCluster("spoke", { audience: NOBODY });
    await recorded([api], { cases: [CONFIG] });
    expect((await unannouncedNews()).map(({ open }) => open)).toEqual([{ rootCauses: 1, muted: 0 }]);
  });

  test("a mute on its finding still holds, and only insiders read why", async () => {
    await run([node], { drawnFrom: ["spoke"] });
    const { id: muteId, until } = await mute({ findingId: node.id, reason: "spoke is being sold" });
    await updateCluster("spoke", { audience: NOBODY });
    const id = await recorded([node]);
    const mutingFor = async (caller) => [
      (await tracked(node, caller)).muted,
      (await getRunWithDiagnosis(caller, id)).diagnosis!.results.flatMap((each) => each.findings)[0]!.muted,
    ];
    expect(await mutingFor(VIEWER)).toEqual([{ until }, { until }]);
    const whole = { muteId, reason: "spoke is being sold", until };
    expect(await mutingFor(ADMIN)).toEqual([whole, whole]);
  });
});

describe("a cluster that pushes", () => {
  const UP_SINCE = 0;
  async function pushedAt(at: number) {
    const id = `push-${at}`;
    const verdict = storedVerdict(verdictOf([api], {}, { takenAt: minute(at).toISOString() }));
    await insertEndedRun(
      { id, source: "cluster", clusterId: "c", createdBy: "token", createdAt: minute(at) },
      { verdict, progress: [] },
    );
    await recordRun(id);
    return told();
  }
  async function toldAt(at: number, upSince = UP_SINCE) {
    await Promise.all([1, 2].map(() => noteMissedPushes(upSince, minute(at).getTime())));
    for (const id of await unrecordedRunIds(9)) await recordRun(id);
    return told();
  }

  test("is told of once when it stops, and once when it is back", async () => {
    await database().cluster.updateMany({ data: { addedToPush: true } });
    for (const at of [0, 15, 30]) await pushedAt(at);
    expect([await toldAt(89), await toldAt(90), await toldAt(200)]).toEqual([[], ["lost"], []]);
    expect((await tracked()).state).toBe("unconfirmed");
    expect(await standingOf(VIEWER, await getCluster(VIEWER, "c"))).toMatchObject({
      latest: { id: "push-30" },
      failedSince: { failure: { id: "missedPushes.silent" } },
    });
    expect(await pushedAt(210)).toEqual(["regained"]);
    expect([await toldAt(269), await toldAt(270)]).toEqual([[], ["lost"]]);
  });

  test.each([
    ["three of its usual gaps", [0, 100, 101, 201], 501],
    ["a day and an hour after a first push", [0], 1500],
  ])("gets %s", async (_, pushes, due) => {
    for (const at of pushes) await pushedAt(at);
    expect([await toldAt(due - 1), await toldAt(due)]).toEqual([[], ["lost"]]);
  });

  test("is not blamed for the time that Casebook was down", async () => {
    for (const at of [0, 15]) await pushedAt(at);
    const upSince = minute(300).getTime();
    expect([await toldAt(359, upSince), await toldAt(360, upSince)]).toEqual([[], ["lost"]]);
  });

  test("is not missed while Casebook checks it by itself", async () => {
    for (const at of [0, 15]) await pushedAt(at);
    await run([api], { at: minute(20) });
    expect(await toldAt(300)).toEqual([]);
  });
});

describe("news", () => {
  test("does not resolve what was found with a grant that has been lost since", async () => {
    const withoutEvents = { [CONFIG]: { lacks: [{ of: "events" }] } };
    await run([api, web]);
    expect(await run(verdictOf([web], withoutEvents))).toEqual([]);
    expect((await tracked()).state).toBe("unconfirmed");
    // This one was seen without the grant, so it does not rest on it.
    expect(await run(verdictOf([], withoutEvents))).toEqual(["resolved web"]);
    expect(await run([])).toEqual(["resolved api"]);
  });

  test("of a mended cause names the symptom that outlasts it", async () => {
    await run([api, stall]);
    expect(await run([{ ...stall, causedBy: null }])).toEqual(["appeared stall", "resolved api"]);
  });

  test("takes no symptom for a root when its cause cannot be read", async () => {
    await run([api, stall]);
    expect(await run(verdictOf([{ ...stall, causedBy: null }], { [CONFIG]: denied }))).toEqual([]);
  });

  test("tells once that a risk has come true", async () => {
    const risk = { ...api, status: "at-risk" };
    const lines = [await run([risk]), await run([api]), await run([risk]), await run([api])];
    expect(lines).toEqual([["appeared api"], ["worsened api"], [], []]);
  });

  test("comes from whichever run sees the fault first", async () => {
    expect(await run(verdictOf([api], { [ROLLOUT]: null }), { cases: [CONFIG] })).toEqual(["appeared api"]);
    expect(await run([api], { createdBy: "schedule" })).toEqual([]);
  });

  test("tells once that the cluster cannot be read, and once that it can", async () => {
    const lines = [await run(unreachable), await run(unreachable), await run([])];
    expect(lines).toEqual([["lost"], [], ["regained"]]);
    expect(await run(unreachable, { at: minute(2.5) })).toEqual([]);
    expect((await findingsOverTime(VIEWER, "c", 1)).map(({ coverage }) => coverage).join()).toBe(
      "none,none,none,complete",
    );
  });

  test("takes no run without a verdict for the end of an outage", async () => {
    expect([await run(unreachable), await run(undefined)]).toEqual([["lost"], []]);
  });

  test("is queued once, whether or not the worker lived to announce it", async () => {
    await addTarget(ADMIN, { name: "hook", kind: "webhook", url: "http://127.0.0.1:9/never-called" });
    await recorded([api]);
    const second = await storeEndedRun("c", verdictOf([api, web]), { at: minute(5) });
    await Promise.all([historyChores(), historyChores()]);
    await afterRun(second);
    expect(await database().delivery.count()).toBe(2);
  });
});

describe("a schedule of a few cases", () => {
  const narrow = { cases: [CONFIG], createdBy: "schedule" };
  const found = (faults, result = {}) => verdictOf(faults, { [ROLLOUT]: null, [CONFIG]: result });

  test("is charted without a dip, and is a success but no full run", async () => {
    await run(found([api]), narrow);
    const [{ lastSuccess, lastFullSuccess }] = await countOpenFindings(VIEWER);
    expect([lastSuccess?.seconds, lastFullSuccess]).toEqual([2, undefined]);
    await run([api, stall]);
    await run(found([]), narrow);
    await run(found([]), { cases: [CONFIG] });
    const bars = await findingsOverTime(VIEWER, "c", 1);
    expect(bars.map(({ isFull, tally }) => [isFull, tally.affected, tally.notLookedFor])).toEqual([
      [false, 1, 0],
      [true, 2, undefined],
      [false, 0, 1],
    ]);
  });

  test.each([
    ["is denied everything", found([], denied), {}],
    ["breaks off", undefined, { failure: refused }],
    ["cannot connect", unreachable, {}],
  ])("tells when it %s, and when that is over, though no case applies", async (_, verdict, sketch) => {
    expect(await run(verdict, { ...narrow, ...sketch })).toEqual(["lost"]);
    expect(await run(found([], { status: "not-applicable" }), narrow)).toEqual(["regained"]);
  });

  test("takes a case's doubt for no outage", async () => {
    const doubts = [{ reason: messageOf("Too early."), commands: [] }];
    expect(await run(found([], { status: "unknown", doubts }), narrow)).toEqual([]);
  });
});

describe("runs", () => {
  test.each(["012", "021", "102", "120", "201", "210", "at once"])(
    "recorded in the order %s agree",
    async (order) => {
      const ids: string[] = [];
      for (const faults of [[api], [api, web], [web]])
        ids.push(await storeEndedRun("c", verdictOf(faults), { at: minute(++clock) }));
      if (order === "at once") await Promise.all([...ids, ...ids].map(recordRun));
      else for (const index of order) await recordRun(ids[Number(index)]);

      const [first, second, third] = [1, 2, 3].map((each) => minute(each).toISOString());
      expect(await tracked()).toMatchObject({
        state: "resolved",
        lastSeenAt: second,
        episodes: [{ from: first, to: third }],
      });
      expect(await tracked(web)).toMatchObject({
        state: "open",
        lastSeenAt: third,
        episodes: [{ from: second }],
      });
      const lines = await told();
      expect(lines.filter((line) => line.endsWith("web"))).toEqual(["appeared web"]);
      expect([[], ["appeared api", "resolved api"]]).toContainEqual(
        lines.filter((line) => line.endsWith("api")),
      );
    },
  );

  test("that were pushed join the history, as of when they were taken", async () => {
    const push = async (id, faults, takenAt) => {
      const diagnosis = verdictOf(faults, {}, { source: { type: "files" }, takenAt: takenAt.toISOString() });
      const ended = { verdict: storedVerdict(diagnosis), progress: [] };
      await insertEndedRun(
        { id, source: "dump", clusterId: "c", createdBy: "token", createdAt: new Date() },
        ended,
      );
      await recordRun(id);
      return told();
    };
    await run([api], { createdBy: "schedule" });
    expect(await push("stale", [], minute(0))).toEqual([]);
    expect(await push("fresh", [], minute(9))).toEqual(["resolved api"]);
    expect((await shown("fresh")).changes?.fixed).toHaveLength(1);
    expect((await listHistoryRuns(VIEWER, "c", PAGE)).runs.map(triggerOf)).toEqual([
      "pushed",
      "pushed",
      "scheduled",
    ]);
  });

  test("can be compared in either order, with nothing called fixed or new that was not looked for", async () => {
    const [other, late] = [faultOf("job-failed", "job"), faultOf(ROLLOUT, "late")];
    const earlier = await recorded(verdictOf([api, web, other], { [ROLLOUT]: denied }));
    const later = await recorded([web, faultOf(CONFIG, "fresh"), late]);
    const { earlier: first, later: second, ...parts } = await compareTwoRuns(VIEWER, later, earlier);
    expect([first.id, second.id]).toEqual([earlier, later]);
    expect(
      Object.entries(parts).map(([part, list]) => `${part} ${list.map(({ object }) => object.name).join()}`),
    ).toEqual(["appeared fresh", "fixed api", "unconfirmed job", "uncovered late", "unchanged web"]);
    const moved = await recorded(
      verdictOf([], {}, { source: { type: "cluster", server: "https://two.example" } }),
    );
    expect((await compareTwoRuns(VIEWER, later, moved)).fixed).toEqual([]);
    const dump = await storeEndedRun(null, verdictOf([]), { at: minute(0) });
    await expect(compareTwoRuns(VIEWER, later, dump)).rejects.toMatchObject({ kind: "invalid" });
  });
});

describe("a mute", () => {
  const elsewhere = faultOf(CONFIG, "far", {
    object: { kind: "Deployment", namespace: "other", name: "far" },
  });
  const mutedIn = ({ results }) =>
    results.flatMap(({ findings }) => findings.flatMap(({ muted, object }) => (muted ? object.name : [])));

  test.each([
    [{ findingId: api.id }, ["api"], [], 3],
    [{ findingId: api.id, withEffects: true }, ["api", "stall"], [ROLLOUT], 2],
    [{ case: CONFIG, namespace: "shop" }, ["api", "web"], [], 2],
    [{ case: CONFIG }, ["api", "web", "far"], [CONFIG], 1],
  ])("of %j covers %j", async (input, names, cases, rootCauses) => {
    const id = await recorded([api, web, elsewhere, stall]);
    const { id: muteId } = await mute(input);
    expect(mutedIn(await shown(id))).toEqual(names);
    const { latest, muted } = await standingOf(VIEWER, await getCluster(VIEWER, "c"));
    expect([latest?.status, muted]).toEqual(["affected", { count: names.length, cases, rootCauses }]);
    expect(mutedIn((await previewShare(VIEWER, id, selectionSchema.parse({}))).diagnosis)).toEqual([]);
    await endMute(EDITOR, "c", muteId);
    expect(mutedIn(await shown(id))).toEqual([]);
  });

  test("keeps messages quiet, until it ends while the fault lasts", async () => {
    await mute({ case: CONFIG });
    expect([await run([api, web]), await run([api])]).toEqual([[], []]);
    travel(2 * HOUR);
    expect([await run([api]), await run([api])]).toEqual([["appeared api"], []]);
  });

  test("of a cause makes no news of its known effects, and hides no new one", async () => {
    await run([api, stall]);
    await mute({ findingId: api.id });
    expect(await run([api, stall])).toEqual([]);
    expect(await run([api, stall, faultOf(ROLLOUT, "fresh", { causedBy: api.id })])).toEqual([
      "appeared fresh",
    ]);
  });

  test("of the unreachable case silences a cluster that is switched off", async () => {
    await mute({ case: UNREACHABLE_CASE });
    expect(await run(undefined, { failure: refused })).toEqual([]);
    expect([await run(unreachable), await run([])]).toEqual([[], []]);
  });

  test("by an annotation is quiet too, and is counted apart until its end", async () => {
    const muted = { annotated: api.object, until: new Date(Date.now() + HOUR).toISOString() };
    const id = await recorded([{ ...api, muted }, web]);
    expect(await told()).toEqual(["appeared web"]);
    await run(unreachable);
    const [{ findings, lastSuccess }] = await countOpenFindings(VIEWER);
    expect(
      findings
        .filter((each) => each.case === CONFIG)
        .map((each) => [each.muted, each.count])
        .sort(),
    ).toEqual([
      [false, 1],
      [true, 1],
    ]);
    expect(lastSuccess).toMatchObject({ finishedAt: new Date(minute(1).getTime() + 2000), seconds: 2 });
    travel(2 * HOUR);
    expect(mutedIn(await shown(id))).toEqual([]);
  });

  test("takes an editor, replaces its like, and is audited", async () => {
    await expect(mute({ case: CONFIG }, VIEWER)).rejects.toMatchObject({ kind: "forbidden" });
    await mute({ case: CONFIG });
    const { id } = await mute({ case: CONFIG, reason: "Until\0Monday" });
    expect(await listMutes(VIEWER, "c")).toMatchObject([{ id, reason: "Until Monday", createdBy: "Editor" }]);
    await expect(endMute(VIEWER, "c", id)).rejects.toMatchObject({ kind: "forbidden" });
    expect(JSON.stringify(await readAuditLog(ADMIN, { action: "finding.muted", limit: 5 }))).toContain(
      "Until Monday",
    );
  });

  test.each([
    [{}, /Name either/],
    [{ findingId: api.id, case: CONFIG }, /Name either/],
    [{ case: "nonsense" }, /no case nonsense/],
    [{ findingId: "0\0" }, /no such finding/],
    [{ case: CONFIG, until: "2027-02-30" }, /must be a date/],
    [{ case: CONFIG, until: "2020-01-01" }, /in the future/],
    [{ case: CONFIG, until: "2999-01-01" }, /within a year/],
  ])("of %j is refused", async (input, why) => {
    await expect(mute(input)).rejects.toThrow(why);
  });
});

describe("retention", () => {
  const runIds = async () =>
    (await database().run.findMany({ orderBy: { createdAt: "asc" }, select: { id: true } })).map(
      ({ id }) => id,
    );

  test("prunes old runs in batches, and keeps the latest full results, open findings and links", async () => {
    const first = await recorded([api, web]);
    const judged = await recorded([api]);
    const failed = await recorded(unreachable);
    await recorded(verdictOf([api]), { cases: [CONFIG] });
    const last = await recorded(verdictOf([api]), { cases: [CONFIG] });
    await told();
    for (let count = 0; count < RUNS_PER_BATCH; count++)
      await storeEndedRun(null, undefined, { at: minute(0) });
    const { url } = await createShare(ADMIN, first, newShareSchema.parse({ expiresInDays: 365 }), "");

    expect(await pruneBatch(Date.now() + 89 * DAY)).toBe(false);
    vi.stubEnv("CASEBOOK_RETENTION_DAYS", "0");
    await pruneBatch(Date.now() + 999 * DAY);
    expect(await runIds()).toHaveLength(RUNS_PER_BATCH + 5);
    vi.stubEnv("CASEBOOK_RETENTION_DAYS", "");
    expect([await pruneBatch(Date.now() + 91 * DAY), await pruneBatch(Date.now() + 91 * DAY)]).toEqual([
      true,
      false,
    ]);

    expect(await runIds()).toEqual([judged, failed, last]);
    const { findings } = await listTrackedFindings(VIEWER, "c", { ...PAGE, case: CONFIG });
    expect(findings.map(({ id }) => id)).toEqual([api.id]);
    const share = await openShare(url!.slice("/s/".length), { address: "127.0.0.1" });
    expect(share.diagnosis.results[0].findings).toHaveLength(2);
    expect(await run([api])).toEqual([]);
  });

  test("keeps the run that an unconfirmed finding links to", async () => {
    const [seen, , latest] = [
      await recorded([api]),
      await recorded(verdictOf([], { [CONFIG]: denied })),
      await recorded(verdictOf([], { [CONFIG]: denied })),
    ];
    await told();
    await pruneBatch(Date.now() + 91 * DAY);
    expect([await runIds(), (await tracked()).lastRunId]).toEqual([[seen, latest], seen]);
  });

  test("an editor can delete a dump's run, and nobody a cluster's", async () => {
    const [dump, own] = [await storeEndedRun(null, verdictOf([]), { at: minute(0) }), await recorded([])];
    await expect(deleteRun(VIEWER, dump)).rejects.toMatchObject({ kind: "forbidden" });
    await expect(deleteRun(ADMIN, own)).rejects.toMatchObject({ kind: "conflict" });
    await deleteRun(EDITOR, dump);
    expect(await runIds()).toEqual([own]);
  });
});
