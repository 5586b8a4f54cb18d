import { z } from "zod";
import { type Caller, requireRole } from "@/lib/access/caller";
import { needsOf } from "@/lib/diagnosis/check";
import { formatPlain } from "@/lib/i18n/format";
import type { Language } from "@/lib/i18n/languages";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { oncePerProcess } from "@/lib/once-per-process";
import { presentPlain } from "@/lib/report/present";
import type { ReportResult } from "@/lib/report/report";
import type { Kind } from "@/lib/snapshot/kinds";
import { type LiveSource, readLive } from "@/lib/sources/live";
import { checkOf } from "@/lib/team-checks/check-of";
import type { CheckFault } from "@/lib/team-checks/compile";
import { faultsIn } from "@/lib/team-checks/validate";
import { teamCheckSchema } from "@/lib/write-ups/team-check";
import { articleOf } from "@/lib/write-ups/to-article";
import { type WriteUp, writeUpSchema } from "@/lib/write-ups/write-up";
import { defineTask, doAside } from "./aside";
import { audit } from "./audit";
import { judgeSnapshot } from "./check";
import { existingCluster, getCluster } from "./clusters";
import { unsealConnection } from "./credentials";
import { refuseIfPushOnly } from "./push-only";

const say = defineMessages("check-trials", {
  abandoned: { en: "The trial was cancelled.", "zh-Hans": "试运行已取消。" },
  busy: {
    en: "{most} checks are being tried already. Try again in a moment.",
    "zh-Hans": "已有 {most} 项检查正在试运行，请稍后再试。",
  },
});

/** Someone waits for a trial, so it reads little. */
export const TRIAL_LIMITS = { atOnce: 3, objects: 5000, seconds: 30, findings: 20 };
const RETRY_SECONDS = 5;

export const checkTrialSchema = z.strictObject({
  check: teamCheckSchema,
  /** Without it, the check is only looked over for mistakes. */
  clusterId: z.string().max(100).optional(),
});

export interface CheckTrial {
  faults: (Omit<CheckFault, "message"> & { message: string })[];
  /** `null` if the check was not run. It holds the first findings, of `findingCount`. */
  result: (ReportResult<string> & { findingCount: number }) | null;
  /** How the cluster describes the kind, where it serves it. */
  kind: (Pick<Kind, "plural" | "namespaced"> & { asAssumed: boolean }) | null;
}

const trials = oncePerProcess("check-trials", () => ({ underWay: 0 }));

/** Runs a check that need not be saved. Nothing is stored but the audit entry. */
export async function tryCheck(
  caller: Caller,
  { check: definition, clusterId }: z.infer<typeof checkTrialSchema>,
  language: Language,
  signal?: AbortSignal,
): Promise<CheckTrial> {
  requireRole(caller, "editor");
  const cluster = clusterId === undefined ? undefined : await getCluster(caller, clusterId);
  const faults = faultsIn(definition).map((each) => ({
    ...each,
    message: formatPlain(each.message, language),
  }));
  const writeUp = writeUpSchema.parse({
    slug: "trial",
    title: "Trial",
    language,
    markdown: "",
    check: definition,
  });
  if (!cluster || faults.length > 0 || !checkOf(writeUp)) return { faults, result: null, kind: null };

  refuseIfPushOnly(cluster);
  const record = await existingCluster(cluster.id);
  if (trials.underWay >= TRIAL_LIMITS.atOnce)
    throw new Problem("too-many", say.busy({ most: TRIAL_LIMITS.atOnce }), {
      retryAfterSeconds: RETRY_SECONDS,
    });
  trials.underWay++;
  try {
    await audit(caller, "run.tried", { id: cluster.id, name: cluster.name });
    const where = { connection: unsealConnection(record), namespaces: cluster.namespaces ?? undefined };
    return { faults, ...(await doAside(trying, { writeUp, language, ...where }, signal)) };
  } catch (error) {
    throw signal?.aborted ? new Problem("invalid", say.abandoned()) : error;
  } finally {
    trials.underWay--;
  }
}

interface Trial extends Pick<LiveSource, "connection"> {
  writeUp: WriteUp;
  namespaces?: readonly string[];
  language: Language;
}

export const trying = defineTask("try", readAndJudge);

async function readAndJudge(
  { writeUp, connection, namespaces, language }: Trial,
  signal?: AbortSignal,
): Promise<Omit<CheckTrial, "faults">> {
  const check = checkOf(writeUp);
  if (!check) return { result: null, kind: null };
  const cases = [{ article: articleOf(writeUp), check }];
  const snapshot = await readLive({ type: "cluster", connection }, needsOf(cases), {
    namespaces,
    deadlineMs: TRIAL_LIMITS.seconds * 1000,
    mostObjects: TRIAL_LIMITS.objects,
    signal,
  });
  const diagnosis = await judgeSnapshot(snapshot, cases, signal);
  const findings = diagnosis.results[0]?.findings ?? [];
  const findingCount = findings.length;
  findings.splice(TRIAL_LIMITS.findings);
  const [result] = presentPlain(diagnosis, [], language).results;
  const { kind, described } = snapshot.teamReads?.[0] ?? {};
  return {
    result: result ? { ...result, findingCount } : null,
    kind:
      kind && described
        ? { plural: kind.plural, namespaced: kind.namespaced, asAssumed: described === "as-assumed" }
        : null,
  };
}
