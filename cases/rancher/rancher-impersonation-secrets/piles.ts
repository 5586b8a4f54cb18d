import { ageOf, type Chart, DAY, HOUR, type Message } from "@/lib/diagnosis";
import type { Secret } from "@/lib/snapshot";
import { say } from "./messages";

export const NAMESPACE = "cattle-impersonation-system";
export const ACCOUNT_ANNOTATION = "kubernetes.io/service-account.name";

const ACCOUNT_LABEL = "cattle.io/service-account.name";
const TOKEN_TYPE = "kubernetes.io/service-account-token";
const GENERATED_NAME = /^(.+)-token-[a-z0-9]+$/;
const MOST_CHART_ROWS = 8;

/** Newest first. A Secret falls in the first band that it is younger than. */
const AGE_BANDS = [
  { under: HOUR, label: say.underHour },
  { under: DAY, label: say.underDay },
  { under: 30 * DAY, label: say.underMonth },
  { under: Infinity, label: say.older },
];

/** The token Secrets of one ServiceAccount. */
export interface Pile {
  account: string;
  secrets: Secret[];
}

/** Largest first. Secrets that are already being deleted, and those of `default`, are not Rancher's leak. */
export function pilesOf(secrets: readonly Secret[], { pasted }: { pasted: boolean }): Pile[] {
  const piles = new Map<string, Pile>();
  for (const secret of secrets) {
    const account = accountOf(secret) ?? (pasted && accountInListing(secret));
    if (!account || account === "default" || secret.metadata.deletionTimestamp) continue;
    const pile = piles.get(account) ?? { account, secrets: [] };
    pile.secrets.push(secret);
    piles.set(account, pile);
  }
  return [...piles.values()].sort(
    (a, b) => b.secrets.length - a.secrets.length || a.account.localeCompare(b.account, "en"),
  );
}

/** A file may have had its annotations removed. Rancher's label and the owner say the same. */
function accountOf({ metadata }: Secret): string | undefined {
  return (
    metadata.annotations?.[ACCOUNT_ANNOTATION] ??
    metadata.labels?.[ACCOUNT_LABEL] ??
    metadata.ownerReferences?.find(({ kind }) => kind === "ServiceAccount")?.name
  );
}

/** A listing shows no annotations, but Rancher names each Secret after its ServiceAccount. */
function accountInListing({ type = TOKEN_TYPE, metadata }: Secret): string | undefined {
  return type === TOKEN_TYPE ? GENERATED_NAME.exec(metadata.name)?.[1] : undefined;
}

export function ageChart(piles: readonly Pile[], now: number): Chart {
  const bandOf = ({ metadata }: Secret): number =>
    AGE_BANDS.findIndex(({ under }) => ageOf(metadata.creationTimestamp, now) < under);
  const rows = piles.slice(0, MOST_CHART_ROWS).map(({ account, secrets }) => ({
    name: account,
    bands: secrets.map(bandOf),
  }));
  const seen = new Set(rows.flatMap(({ bands }) => bands));
  const hasUndated = seen.delete(-1);
  const series: { band: number; label: Message }[] = [
    ...(seen.size > 0 ? AGE_BANDS.map(({ label }, band) => ({ band, label: label() })) : []),
    ...(hasUndated ? [{ band: -1, label: say.ageUnknown() }] : []),
  ];
  return {
    title: say.chartTitle(),
    series: series.map(({ label }) => label),
    rows: rows.map(({ name, bands }) => ({
      name,
      values: series.map(({ band }) => bands.filter((each) => each === band).length),
    })),
  };
}

/** The oldest and the newest, among those whose age is known. */
export function endsOf(secrets: readonly Secret[]): { oldest?: Secret; newest?: Secret } {
  let oldest: Secret | undefined;
  let newest: Secret | undefined;
  let [first, last] = [Infinity, -Infinity];
  for (const secret of secrets) {
    const at = Date.parse(secret.metadata.creationTimestamp ?? "");
    if (at < first) [oldest, first] = [secret, at];
    if (at > last) [newest, last] = [secret, at];
  }
  return { oldest, newest };
}
