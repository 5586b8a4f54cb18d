// Casebook against a real API server, through a proxy that breaks its answers. See docs/faults.md.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { check, type CheckOptions } from "@/lib/cli/check";
import { presentPlain } from "@/lib/report/present";
import { builtInCases } from "@/lib/services/catalogue";
import { registerCluster } from "@/lib/services/clusters";
import { listTrackedFindings } from "@/lib/services/history";
import { carryOut } from "@/lib/services/run-jobs";
import { getRun, startRun } from "@/lib/services/runs";
import * as listShape from "@/lib/sources/kubernetes/list-shape";
import { kubeconfigOf } from "@/lib/sources/kubernetes/testing/kubeconfig-of";
import { claimRun } from "@/lib/store/run-queue";
import { useTestDatabase } from "@/lib/testing/database";
import { OPERATOR } from "@/lib/testing/people";
import { whyNoLab } from "../lab/provision";
import { FAULT_NAMES, FAULTS } from "./faults";
import { breachesOf, reasonsIn } from "./oracle";
import type { Strike } from "./proxy";
import { randomStrikes } from "./random-strikes";
import { type Outcome, type Rig, type Scope, startRig } from "./rig";
import { PAGE_SIZE } from "./upstream";

const SEED = Number(process.env.CASEBOOK_FAULT_SEED || 1);
const RANDOM_RUNS = Number(process.env.CASEBOOK_FAULT_RUNS || 3);

const PODS = "/api/v1/pods";
const CRASHES = "container-crash-loop";
const ONE_CASE = { slug: CRASHES };
const TWO_NAMESPACES = { namespaces: ["basket", "shop"] };

describe.skipIf(whyNoLab() && !process.env.CI)("under faults", () => {
  let rig: Rig;
  const cleanRuns = new Map<Scope | undefined, Outcome>();

  beforeAll(async () => {
    rig = await startRig();
    for (const scope of [undefined, ONE_CASE, TWO_NAMESPACES])
      cleanRuns.set(scope, await rig.run(undefined, scope));
  });
  afterAll(() => rig?.stop());
  afterEach(() => void vi.restoreAllMocks());

  const cleanRun = (scope?: Scope) => cleanRuns.get(scope)!;

  async function survive(strike: Strike, scope?: Scope) {
    const faulted = await rig.run(strike, scope);
    expect(breachesOf(cleanRun(scope), faulted, strike)).toEqual([]);
    return faulted;
  }

  const rowOf = ({ progress }: Outcome, name: string) => progress.find(({ resource }) => resource === name);

  it("the clean run reads everything, and has much to lose", () => {
    const clean = cleanRun();
    const affected = clean.diagnosis.results.filter(({ status }) => status === "affected");
    expect(clean.progress.filter(({ state }) => state !== "read" && state !== "not-served")).toEqual([]);
    expect(affected.length).toBeGreaterThanOrEqual(25);
    expect(rowOf(clean, "pods")?.count).toBeGreaterThan(2 * PAGE_SIZE);
  });

  it.each(FAULT_NAMES.filter((name) => FAULTS[name].only?.includes("list") ?? true))(
    "%s, from the second page of pods, leaves the findings of the first",
    async (fault) => {
      const faulted = await survive({ fault, path: PODS, after: 1 }, ONE_CASE);
      const articles = builtInCases.map(({ article }) => article);
      const { results } = presentPlain(faulted.diagnosis, articles, "en");
      expect(rowOf(faulted, "pods")).toMatchObject({
        state: "cut-short",
        count: expect.toSatisfy((count) => count >= PAGE_SIZE),
      });
      expect(results.find((result) => result.case === CRASHES)).toMatchObject({
        status: "affected",
        partial: true,
        unknowns: expect.arrayContaining([
          expect.objectContaining({ reason: expect.stringMatching(FAULTS[fault].cause) }),
        ]),
      });
    },
  );

  it.each<Strike>([
    { fault: "401", path: PODS, after: 1, lasts: "spreading" },
    { fault: "403", path: "/api/v1/services" },
    { fault: "truncated gzip", path: PODS, after: 1 },
    { fault: "500", path: "/api/v1/events", after: 2 },
    { fault: "HTML with 503", path: "/apis/apps/v1" },
    { fault: "empty discovery", path: "/apis" },
    { fault: "stall before the headers", path: "/api/v1" },
  ])("$fault at $path is named", async (strike) => {
    expect(reasonsIn(await survive(strike))).toContainEqual(
      expect.stringMatching(FAULTS[strike.fault].cause),
    );
  });

  it("the oracle would catch a reader that took a short list for the whole", async () => {
    const strike: Strike = { fault: "an empty object", path: PODS, after: 1 };
    vi.spyOn(listShape, "itemsOf").mockImplementation((page) => (page.items as unknown[] | undefined) ?? []);
    const faulted = await rig.run(strike);
    expect(breachesOf(cleanRun(), faulted, strike)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/clear, though it is affected/),
        expect.stringMatching(/counts as fixed/),
        expect.stringMatching(/^pods: 25 read/),
      ]),
    );
  });

  it("a list that expires once is read in full", async () => {
    const { progress } = await survive({ fault: "410", path: PODS, after: 2, lasts: "once" }, ONE_CASE);
    expect(progress).toEqual(cleanRun(ONE_CASE).progress);
  });

  it(
    `${RANDOM_RUNS} random strikes from seed ${SEED} break no promise`,
    { timeout: 60_000 * RANDOM_RUNS },
    async () => {
      const breaches: string[] = [];
      const narrow = Math.floor(RANDOM_RUNS / 3);
      for (const [scope, count] of [
        [undefined, RANDOM_RUNS - narrow],
        [TWO_NAMESPACES, narrow],
      ] as const) {
        const whole = cleanRun(scope);
        for (const strike of randomStrikes(whole.requests, SEED, count)) {
          const found = breachesOf(whole, await rig.run(strike, scope), strike);
          breaches.push(...found.map((each) => `${JSON.stringify(strike)} ${each}`));
        }
      }
      expect(breaches).toEqual([]);
    },
  );

  it.each<[number, string, CheckOptions, Strike]>([
    [1, "what was read is affected", { case: [CRASHES] }, { fault: "401", path: PODS, after: 1 }],
    [2, "no case can be judged", { case: [CRASHES] }, { fault: "another kind's list", path: PODS }],
    [2, "the server is silent", { case: [CRASHES], timeout: 200 }, { fault: "slow drip", path: "/api/v1" }],
    [
      3,
      "one case is clear and one unread",
      { case: ["pdb-blocks-drain", "ingress-backend-missing"] },
      { fault: "403", path: "/apis/networking.k8s.io/v1/ingresses" },
    ],
    [
      0,
      "another try mends it",
      { case: ["node-not-ready"] },
      { fault: "500", path: "/api/v1/nodes", lasts: "once" },
    ],
  ])("the command exits %i when %s", async (code, _, options, strike) => {
    const { server, ca = "" } = rig.connection;
    const kubeconfig = join(rig.folder, "proxy.kubeconfig");
    await writeFile(
      kubeconfig,
      kubeconfigOf({ cluster: { server, "certificate-authority-data": btoa(ca) } }),
    );
    for (const stream of [process.stdout, process.stderr])
      vi.spyOn(stream, "write").mockImplementation((_text, done) => (done?.(), true));
    rig.proxy.arm(strike);
    expect(await check({ ...options, kubeconfig, output: "json" }, "en")).toBe(code);
  });

  describe("a worker", () => {
    useTestDatabase();

    it("ends each run, and history resolves nothing by what went unread", async () => {
      rig.proxy.arm();
      const { server, ca, token } = rig.connection;
      const { id: clusterId } = await registerCluster(OPERATOR, { name: "lab", server, ca, token });
      const work = async (strike?: Strike) => {
        rig.proxy.arm(strike);
        const { id } = await startRun(OPERATOR, { source: "cluster", clusterId }, { cases: [CRASHES] });
        await carryOut((await claimRun(id))!, new AbortController().signal);
        const { findings } = await listTrackedFindings(OPERATOR, clusterId, { page: 1, pageSize: 500 });
        return [(await getRun(OPERATOR, id)).state, ...new Set(findings.map(({ state }) => state).sort())];
      };

      expect(await work()).toEqual(["done", "open"]);
      expect(await work({ fault: "reset mid-body", path: PODS, after: 1 })).toEqual([
        "done",
        "open",
        "unconfirmed",
      ]);
      expect(await work({ fault: "HTML with 502", path: "/api/v1" })).toEqual(["failed", "unconfirmed"]);
    });
  });
});
