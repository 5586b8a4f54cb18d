import { hashToken } from "@/lib/access/tokens";
import { DAY, HOUR } from "@/lib/diagnosis/time";
import { readHistorySettings } from "@/lib/history/settings";
import { defineMessages, term } from "@/lib/i18n/message";
import { exactTime } from "@/lib/i18n/time";
import { allClusters } from "@/lib/store/clusters";
import { hasRoutineEntryAfter, insertMissedPush, latestPushedRuns } from "@/lib/store/pushes";
import { SCHEDULER } from "./visibility";

const say = defineMessages("missedPushes", {
  silent: {
    en: "No snapshot has come since {time}. Read the log of the CronJob's last pod, and see whether its upload token has expired.",
    "zh-Hans": "自 {time} 起没有再收到快照。请查看 CronJob 最近一个 Pod 的日志，并确认上传令牌是否已过期。",
  },
});

const GAPS_COMPARED = 5;
const GAPS_WAITED = 3;
/** One push tells nothing of the schedule, which may be daily. */
const WAIT_AFTER_FIRST_PUSH = DAY + HOUR;
const ID_LENGTH = 24;

/**
 * Adds one failed run to each cluster whose snapshots have stopped, which history tells as it tells any other loss.
 * Nothing could arrive while Casebook was down, so a cluster first gets one of its gaps since `upSince`.
 */
export async function noteMissedPushes(upSince: number, now: number = Date.now()): Promise<void> {
  const { leastPushSilenceMs } = readHistorySettings();
  for (const { id: clusterId } of await allClusters()) {
    const pushes = await latestPushedRuns(clusterId, GAPS_COMPARED + 1);
    const [last] = pushes;
    if (!last) continue;
    const gap = usualGap(pushes.map(({ createdAt }) => createdAt.getTime()));
    const wait = Math.max(leastPushSilenceMs, gap === undefined ? WAIT_AFTER_FIRST_PUSH : GAPS_WAITED * gap);
    const dueAt = last.createdAt.getTime() + wait;
    if (now < dueAt || now < upSince + Math.max(gap ?? 0, HOUR)) continue;
    // Its silence is on record already, or Casebook has checked it by itself since.
    if (await hasRoutineEntryAfter(clusterId, last.createdAt)) continue;
    await insertMissedPush({
      // The id follows from the last push, so only one worker can add it.
      id: hashToken(`missed after ${last.id}`).slice(0, ID_LENGTH),
      ...{ clusterId, createdBy: SCHEDULER.id, createdAt: new Date(dueAt) },
      failure: say.silent({ time: term(exactTime(last.createdAt.getTime())) }),
    });
  }
}

/** The median, so that neither an outage nor a push by hand sets it. The times are the newest first. */
function usualGap(times: readonly number[]): number | undefined {
  const gaps = times.slice(1).map((time, index) => (times[index] ?? time) - time);
  return gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)];
}
