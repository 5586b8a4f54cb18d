import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { needsOf } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { wordsOf } from "@/lib/i18n/message";
import { articleIn } from "@/lib/testing/articles";
import { minutesAgo, NOW, snapshotOf } from "@/lib/testing/snapshot-of";
import check from "./check";

const NS = "cattle-impersonation-system";
const SEED = 44347;
const article = articleIn(import.meta.dirname);

const nameOf = (owner: number, n: number) => `u-${owner}-token-${n}`;
const someName = fc.tuple(fc.nat(2), fc.nat(30)).map(([owner, n]) => nameOf(owner, n));
const sometimes = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 4 });

const secretShape = fc.record({
  minutesOld: fc.oneof(fc.integer({ min: -5, max: 70 }), fc.nat(100_000)),
  daysIdle: fc.option(fc.integer({ min: -1, max: 12 }), { nil: undefined, freq: 2 }),
  terminating: fc.nat(7).map((n) => n === 0),
});
const accountShape = fc.record({
  exists: fc.nat(7).map((n) => n > 0),
  /** Its own Secret of this number, which may not exist, or anything at all. */
  pointer: sometimes(fc.oneof({ weight: 4, arbitrary: fc.nat(20) }, { weight: 1, arbitrary: someName })),
  pointerNamespace: fc.nat(9).map((n) => (n > 0 ? NS : "default")),
  mounted: fc.array(someName, { maxLength: 4 }),
  secrets: fc.array(secretShape, { maxLength: 70, size: "max" }),
});

const worlds = fc.array(accountShape, { minLength: 1, maxLength: 3 }).map((shapes) => ({
  accounts: shapes.flatMap(({ exists, pointer, pointerNamespace, mounted }, owner) => {
    const target = typeof pointer === "number" ? nameOf(owner, pointer) : pointer;
    return exists
      ? [{ name: `u-${owner}`, pointer: target && `${pointerNamespace}/${target}`, mounted }]
      : [];
  }),
  secrets: shapes.flatMap((shape, owner) =>
    shape.secrets.map((secret, n) => ({
      ...secret,
      name: nameOf(owner, n),
      owner: `u-${owner}`,
      created: minutesAgo(secret.minutesOld),
      used: secret.daysIdle === undefined ? undefined : minutesAgo(secret.daysIdle * 24 * 60).slice(0, 10),
      deleted: secret.terminating ? NOW : undefined,
    })),
  ),
}));
type World = typeof worlds extends fc.Arbitrary<infer T> ? T : never;

/** The promise, stated apart from the code that keeps it. */
function surelyUnused({ accounts, secrets }: World) {
  const standing = secrets.filter(({ terminating }) => !terminating);
  const knowsItsLiveSecret = (owner: string) =>
    accounts.some(
      ({ name, pointer }) =>
        name === owner && standing.some((each) => each.owner === owner && pointer === `${NS}/${each.name}`),
    );
  return standing
    .filter(({ owner }) => knowsItsLiveSecret(owner))
    .filter(
      ({ name }) =>
        !accounts.some(({ pointer, mounted }) => pointer === `${NS}/${name}` || mounted.includes(name)),
    )
    .filter(({ minutesOld, daysIdle = Infinity }) => minutesOld > 60 && daysIdle > 7)
    .map(({ name }) => name);
}

function snapshotFor({ accounts, secrets }: World) {
  const objects = [
    ...accounts.map(({ name, pointer, mounted }) => ({
      kind: "ServiceAccount",
      metadata: {
        name,
        namespace: NS,
        resourceVersion: "1",
        annotations: { "rancher.io/service-account.secret-ref": pointer },
      },
      secrets: mounted.map((each) => ({ name: each })),
    })),
    ...secrets.map(({ name, owner, created, used, deleted }) => ({
      kind: "Secret",
      metadata: {
        name,
        namespace: NS,
        creationTimestamp: created,
        deletionTimestamp: deleted,
        annotations: { "kubernetes.io/service-account.name": owner },
        labels: { "kubernetes.io/legacy-token-last-used": used },
      },
    })),
  ];
  return snapshotOf(needsOf([{ check }]), { objects });
}

function deletionsOffered(snapshot: ReturnType<typeof snapshotFor>) {
  const commands = diagnose(snapshot, [{ article, check }]).results[0]!.findings[0]?.commands ?? [];
  return commands.filter(({ risk }) => risk === "destructive");
}

/** Runs the article's own selection in `sh`, with stand-ins for kubectl and the clock. The scenario uses real ones. */
function chosenByArticle({ accounts, secrets }: World, failing = "nothing") {
  const [definitions] = article.commands.find(({ id }) => id === "delete-all")!.template.split("\nwhile ");
  const script = `
    date() { if [ "$1" = +%s ]; then echo ${Date.parse(NOW) / 1000}; else command date "$@"; fi; }
    kubectl() { printenv "listed_$4"; [ "$4" != ${failing} ]; }
    ${definitions}
    stale || true`;
  const env = {
    ...process.env,
    listed_secrets: secrets
      .map((s) => ["secret", s.name, s.owner, s.created, s.used, s.deleted].join())
      .join("\n"),
    listed_serviceaccounts: accounts
      .map((a) => ["account", a.name, a.pointer, a.mounted.join(" ")].join())
      .join("\n"),
  };
  return execFileSync("sh", ["-c", script], { env, encoding: "utf8" }).split("\n").filter(Boolean);
}

test("a finding's batch is bounded, and holds only Secrets that are surely unused", () => {
  let batches = 0;
  const property = fc.property(worlds, (world) => {
    const batch = deletionsOffered(snapshotFor(world)).find(({ id }) => id === "delete-batch");
    const names = wordsOf(batch?.values.secrets ?? []);
    expect(surelyUnused(world)).toEqual(expect.arrayContaining(names));
    expect(names.length).toBeLessThanOrEqual(50);
    if (names.length > 0) batches++;
  });
  fc.assert(property, { seed: SEED, numRuns: 400 });
  expect(batches).toBeGreaterThan(100);
});

test("nothing is deleted on the strength of a list that was not read in full", () => {
  const resources = fc.constantFrom("secrets", "serviceaccounts");
  const states = fc.constantFrom("cut-short" as const, "failed" as const, "denied" as const);
  const property = fc.property(worlds, resources, states, (world, resource, state) => {
    const snapshot = snapshotFor(world);
    const reads = snapshot.reads.map((read) => (read.resource === resource ? { ...read, state } : read));
    expect(deletionsOffered({ ...snapshot, reads })).toEqual([]);
  });
  fc.assert(property, { seed: SEED });
});

test("the article's general command picks exactly the Secrets that are surely unused", () => {
  const property = fc.property(worlds, (world) => {
    expect(chosenByArticle(world).sort()).toEqual(surelyUnused(world).sort());
  });
  fc.assert(property, { seed: SEED });
});

test.each(["secrets", "serviceaccounts"])(
  "the general command picks nothing when listing %s fails",
  (resource) => {
    const world = fc
      .sample(worlds, { seed: SEED, numRuns: 20 })
      .find((each) => surelyUnused(each).length > 0)!;
    expect(chosenByArticle(world, resource)).toEqual([]);
  },
);
