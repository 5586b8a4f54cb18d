import { expect } from "vitest";
import type { ReportResult } from "@/lib/report/report";
import { minutesAgo, type RawObject, testCheck } from "@/lib/testing/check-tester";
import check from "./check";

const NS = "cattle-impersonation-system";
const BUSY = "cattle-impersonation-u-b4qkhsnliz";
const OTHER = "cattle-impersonation-user-7fj2m";
const [HOUR, DAY] = [60, 24 * 60];

const namespace = { kind: "Namespace", metadata: { name: NS } };
const nameOf = (owner: string, n: number) => `${owner}-token-${String(n).padStart(5, "0")}`;

function secrets(
  owner: string,
  count: number,
  { from = 0, age = 40 * DAY, ...metadata }: Record<string, unknown> = {},
) {
  return Array.from({ length: count }, (_, n): RawObject => ({
    kind: "Secret",
    metadata: {
      name: nameOf(owner, Number(from) + n),
      namespace: NS,
      creationTimestamp: minutesAgo(Number(age)),
      annotations: { "kubernetes.io/service-account.name": owner },
      ...metadata,
    },
  }));
}

function account(name: string, pointer?: number, mounted: number[] = []): RawObject {
  const annotations =
    pointer === undefined
      ? {}
      : { "rancher.io/service-account.secret-ref": `${NS}/${nameOf(name, pointer)}` };
  return {
    kind: "ServiceAccount",
    metadata: { name, namespace: NS, resourceVersion: "4711", annotations },
    secrets: mounted.map((n) => ({ name: nameOf(name, n) })),
  };
}

const rows = (owner: string, count: number, age = "41d") =>
  Array.from(
    { length: count },
    (_, n) => `${nameOf(owner, n)}   kubernetes.io/service-account-token   3   ${age}`,
  );
const listing = (...lines: string[]) => ["NAME   TYPE   DATA   AGE", ...lines].join("\n");
const waiting = (n: number) =>
  `[INFO] EnsureSecretForServiceAccount: waiting for secret [${NS}:${nameOf(BUSY, n)}] for service account [${NS}:${BUSY}] to be populated with token`;

const NO_CLUSTER = ["secrets", "serviceaccounts", "namespaces"];
const pile = (message = "onePile") => [{ status: "affected" as const, object: `Namespace/${NS}`, message }];
const lastUsed = (date: string) => ({ "kubernetes.io/legacy-token-last-used": date });

function offersNoCleanup(why: RegExp) {
  return ({ findings: [finding] }: ReportResult<string>) => {
    expect(finding!.commands.map(({ id }) => id)).toEqual(["count", "upgrade", "verify"]);
    expect(JSON.stringify(finding!.evidence)).toMatch(why);
  };
}

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "no such namespace", status: "not-applicable" },
    {
      name: "no such namespace, and no right to read Secrets",
      denied: ["secrets"],
      status: "not-applicable",
    },
    {
      name: "no such namespace, in a run limited to another",
      namespaces: ["shop"],
      status: "not-applicable",
    },
    {
      name: "a listing from some other cluster than this one, which has no Rancher",
      denied: ["secrets"],
      paste: listing(...rows(BUSY, 50)),
      status: "not-applicable",
      verify: ({ reason }) => expect(reason).toContain("your paste is about another one"),
    },
    {
      name: "many users with one or two Secrets each",
      objects: [
        namespace,
        ...Array.from({ length: 300 }, (_, n) => secrets(`cattle-impersonation-u-${n}`, 1 + (n % 2))).flat(),
      ],
      verify: ({ reason }) =>
        expect(reason).toBe(
          "cattle-impersonation-system holds 450 token Secrets, at most 2 for one ServiceAccount. More than 10 for one would be a leak.",
        ),
    },
    { name: "exactly ten", objects: [namespace, ...secrets(BUSY, 10)] },
    { name: "the default ServiceAccount is not Rancher's", objects: [namespace, ...secrets("default", 11)] },
    {
      name: "Secrets that are already being deleted",
      objects: [namespace, ...secrets(BUSY, 50, { deletionTimestamp: minutesAgo(1) })],
    },
    { name: "Secrets that are not tokens", objects: [namespace, ...secrets(BUSY, 50, { annotations: {} })] },
    {
      name: "a pile in another namespace",
      objects: [namespace, ...secrets(BUSY, 50, { namespace: "shop" })],
    },
    {
      name: "an old listing of a pile that has since been cleaned up",
      objects: [namespace, ...secrets(BUSY, 1)],
      paste: listing(...rows(BUSY, 50)),
      verify: ({ reason }) => expect(reason).toContain("those in your paste included"),
    },
  ],

  invalid: [
    {
      name: "a growing pile, with the live, mounted, used and young Secrets kept",
      objects: [
        namespace,
        account(BUSY, 0, [1]),
        ...secrets(BUSY, 4),
        ...secrets(BUSY, 1, { from: 4, age: 9 * DAY, labels: lastUsed("2026-03-06") }),
        ...secrets(BUSY, 1, { from: 5, age: 9 * DAY, labels: lastUsed("2026-03-07") }),
        ...secrets(BUSY, 2, { from: 6, age: 3 * HOUR, labels: lastUsed("2026-03-14") }),
        ...secrets(BUSY, 3, { from: 8, age: 5 }),
        ...secrets(OTHER, 1),
      ],
      findings: pile(),
      verify: ({ findings: [finding] }) => {
        expect(finding).toMatchObject({
          severity: "critical",
          summary: `ServiceAccount ${BUSY} has 11 token Secrets, where Rancher needs one. The pile is still growing: 3 were created in the last hour.`,
          timeline: [{ at: minutesAgo(40 * DAY) }, { at: minutesAgo(5) }],
          charts: [
            {
              series: ["Under 1 hour", "1 to 24 hours", "1 to 30 days", "Over 30 days"],
              rows: [
                { name: BUSY, values: [3, 2, 2, 4] },
                { name: OTHER, values: [0, 0, 0, 1] },
              ],
            },
          ],
        });
        const { commands } = finding!;
        expect(commands.map(({ id }) => id)).toEqual([
          "count",
          "upgrade",
          "delete-batch",
          "delete-all",
          "verify",
        ]);
        expect(commands[2]!.command).toContain(
          `get secret ${[2, 3, 4].map((n) => nameOf(BUSY, n)).join(" ")} --ignore`,
        );
        expect(commands[2]!.command).toMatch(/grep -qx 4711 &&.*-00000 >.*idle=2026-03-07 /s);
      },
    },
    {
      name: "an old surplus is not called growing, even once Rancher has made its one new Secret",
      objects: [
        namespace,
        account(BUSY, 11),
        ...secrets(BUSY, 11),
        ...secrets(BUSY, 1, { from: 11, age: 2 }),
      ],
      findings: pile(),
      verify: ({ findings: [finding] }) => {
        expect(finding!.summary).toMatch(/has not grown in the last 24 hours\.$/);
        expect(finding!.severity).toBe("warning");
      },
    },
    {
      name: "several piles are one finding, and only the one with a pointer gets a batch",
      objects: [
        namespace,
        account(BUSY),
        account(OTHER, 0),
        ...secrets(BUSY, 30, { age: 5 * HOUR }),
        ...secrets(OTHER, 12),
      ],
      findings: pile("manyPiles"),
      verify: ({ findings: [finding] }) => {
        expect(finding!.summary).toBe(
          `2 ServiceAccounts have 42 token Secrets, where Rancher needs one each; ${BUSY} alone has 30. The pile may still be growing: 30 were created in the last 24 hours, though none in the last hour.`,
        );
        expect(finding!.related.map(({ name }) => name)).toEqual([BUSY, OTHER]);
        expect(finding!.commands[2]!.command).not.toContain(BUSY);
      },
    },
    {
      name: "no pointer, though `secrets` names one",
      objects: [namespace, account(BUSY, undefined, [0]), ...secrets(BUSY, 11)],
      findings: pile(),
      verify: offersNoCleanup(/Nothing records which/),
    },
    {
      name: "a pointer to a Secret that is being deleted",
      objects: [
        namespace,
        account(BUSY, 11),
        ...secrets(BUSY, 11),
        ...secrets(BUSY, 1, { from: 11, deletionTimestamp: minutesAgo(1) }),
      ],
      findings: pile(),
      verify: offersNoCleanup(/has no such Secret/),
    },
    {
      name: "the Secrets alone, with Namespaces and ServiceAccounts denied",
      objects: [namespace, account(BUSY, 0), ...secrets(BUSY, 11)],
      denied: ["namespaces", "serviceaccounts"],
      findings: pile(),
      verify: offersNoCleanup(/could not be read/),
    },
    {
      name: "Secrets whose Namespace and ServiceAccount are not in the lists",
      listsDisagree: true,
      objects: secrets(BUSY, 11),
      findings: pile(),
      verify: offersNoCleanup(/was not found/),
    },
    ...Object.entries({
      labels: { "cattle.io/service-account.name": BUSY },
      ownerReferences: [{ kind: "ServiceAccount", name: BUSY }],
    }).map(([field, value]) => ({
      name: `Secrets stripped of their annotations still have ${field}`,
      objects: [namespace, ...secrets(BUSY, 11, { annotations: {}, [field]: value })],
      findings: pile(),
    })),
    {
      name: "a pasted listing, with no cluster",
      denied: NO_CLUSTER,
      paste: listing(...rows(BUSY, 14, "12m"), ...rows(OTHER, 2)),
      findings: pile(),
      verify: (result) => {
        offersNoCleanup(/A listing does not show/)(result);
        expect(result.partial).toBe(false);
        expect(result.findings[0]!.summary).toMatch(
          /has 14 token Secrets.* 14 were created in the last hour/,
        );
      },
    },
    {
      name: "a pasted listing, though the cluster's pointer can be read",
      objects: [namespace, account(BUSY, 0)],
      denied: ["secrets"],
      paste: listing(...rows(BUSY, 14)),
      findings: pile(),
      verify: offersNoCleanup(/A listing does not show/),
    },
    {
      name: "pasted names with no ages",
      denied: NO_CLUSTER,
      paste: Array.from({ length: 11 }, (_, n) => `secret/${nameOf(BUSY, n)}`).join("\n"),
      findings: pile(),
      verify: ({ partial, findings: [finding] }) => {
        expect(partial).toBe(true);
        expect(finding!.summary).toMatch(/whether the pile still grows is not known/);
        expect(finding!.charts).toMatchObject([{ series: ["Age unknown"], rows: [{ values: [11] }] }]);
      },
    },
    {
      name: "Rancher's log names several Secrets for one user",
      denied: NO_CLUSTER,
      paste: [1, 2, 3].map(waiting).join("\n"),
      findings: [{ status: "at-risk", object: `Namespace/${NS}`, message: "leakInLog" }],
    },
    {
      name: "100,000 Secrets give a finding of bounded size",
      objects: [namespace, account(BUSY, 0), ...secrets(BUSY, 100_000)],
      findings: pile(),
      verify: ({ findings: [finding] }) => {
        expect(finding!.summary).toContain("has 100,000 token Secrets");
        expect(JSON.stringify(finding).length).toBeLessThan(10_000);
      },
    },
  ],

  unknown: [
    {
      name: "Secrets denied",
      objects: [namespace],
      denied: ["secrets"],
      because: "secrets",
      verify: ({ reason }) => expect(reason).toContain("--with rancher-secrets"),
    },
    {
      name: "a run limited to another namespace",
      objects: [namespace],
      namespaces: ["shop"],
      because: "secrets",
    },
    {
      name: "one log line, which any new user causes",
      denied: NO_CLUSTER,
      paste: waiting(1),
      because: "secrets",
    },
    {
      name: "a listing with no pile, which `head` may have cut",
      denied: NO_CLUSTER,
      paste: listing(...rows(BUSY, 9)),
      because: "listingShowsNone",
    },
    {
      name: "a log about a user that this cluster has never seen",
      objects: [namespace, ...secrets(OTHER, 1)],
      paste: waiting(1),
      because: "pastedAccountNotHere",
    },
  ],
});
