import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { defineMessages, type Message } from "@/lib/i18n/message";
import { isProblem } from "@/lib/i18n/problem";
import { logEvent, logFault } from "@/lib/log";
import { repeat } from "@/lib/repeat";
import type { KindProgress } from "@/lib/sources/kubernetes/progress";
import { isOutage } from "@/lib/store/postgres";
import { finishRun, handBackRun, type Job, renewLease } from "@/lib/store/run-queue";
import { afterRun } from "./after-run";
import { asksAzureAlone, diagnoserFor } from "./run-diagnosing";
import { runSignal } from "./run-signal";

const say = defineMessages("jobs", {
  fault: {
    en: "The run failed through a fault in Casebook. The server's log has the details.",
    "zh-Hans": "Casebook 自身出错，检查失败。详情见服务器日志。",
  },
});

export const HEARTBEAT_MS = 250;

const inHand = new Set<Job>();

export function isCarriedOutHere(runId: string): boolean {
  return [...inHand].some(({ id }) => id === runId);
}

/**
 * Carries the runs of one claim to their ends, on one read. That stops early once every one of them is cancelled,
 * removed or given to another worker. If the database is out of reach it throws, and leaves them to be recovered
 * when their lease lapses.
 */
export async function carryOut(
  first: Job,
  handBack: AbortSignal,
  others: readonly Job[] = [],
): Promise<void> {
  const jobs = [first, ...others].sort((a, b) => Number(asksAzureAlone(b)) - Number(asksAzureAlone(a)));
  const stopped = new AbortController();
  const stop = (): void => stopped.abort();
  if (handBack.aborted) stop();
  handBack.addEventListener("abort", stop);
  let progress: KindProgress[] = [];
  const stopHeartbeat = repeat("renewing a run's lease", HEARTBEAT_MS, async () => {
    if (!(await renewLease(first, progress))) stop();
  });
  for (const job of jobs) {
    inHand.add(job);
    logEvent("Run started", about(job));
  }

  const began = performance.now();
  const diagnose = diagnoserFor(jobs, stopped.signal, (latest) => (progress = latest));
  try {
    for (const job of jobs) {
      const outcome = await finish(
        job,
        () => diagnose(job),
        stopped.signal,
        () => progress,
      );
      logEvent("Run ended", { ...about(job), outcome, ms: Math.round(performance.now() - began) });
      // Before the next run ends, so that their readers do not all race to record them.
      if (outcome === "done" || outcome === "failed")
        await afterRun(job.id).catch((error: unknown) => logFault("recording a run", error));
      runSignal.emit("settled");
    }
  } finally {
    for (const job of jobs) inHand.delete(job);
    handBack.removeEventListener("abort", stop);
    await stopHeartbeat();
  }
}

async function finish(
  job: Job,
  diagnose: () => Promise<Diagnosis>,
  stopped: AbortSignal,
  progress: () => KindProgress[],
): Promise<"done" | "failed" | "handed back" | "dropped"> {
  try {
    const diagnosis = await diagnose();
    const failure = diagnosis.source.problem;
    if (!(await finishRun(job.id, { diagnosis, failure, progress: progress() }, job.holder)))
      return "dropped";
    return failure ? "failed" : "done";
  } catch (error) {
    if (stopped.aborted) return (await handBackRun(job)) ? "handed back" : "dropped";
    if (isOutage(error)) throw error;
    const outcome = { failure: failureOf(error), progress: progress() };
    return (await finishRun(job.id, outcome, job.holder)) ? "failed" : "dropped";
  }
}

function about({ id, source, clusterId, attempts }: Job): Parameters<typeof logEvent>[1] {
  return { run: id, source, cluster: clusterId, attempt: attempts };
}

function failureOf(error: unknown): Message {
  if (isProblem(error)) return error.detail;
  logFault("carrying out a run", error);
  return say.fault();
}
