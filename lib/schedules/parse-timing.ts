import { Cron, CronPattern } from "croner";
import { DAY, MINUTE, SECOND } from "@/lib/diagnosis/time";
import { defineMessages, term } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { shortDuration } from "@/lib/i18n/time";
import { CRON_DIALECT, type Timing } from "./timing";

const say = defineMessages("timing", {
  oneOfTwo: {
    en: "A schedule takes either `intervalSeconds` or `cron`.",
    "zh-Hans": "定时检查须指定 `intervalSeconds` 或 `cron`，且只能二选一。",
  },
  strayZone: {
    en: "`timeZone` belongs to `cron`. An interval is the same in every zone.",
    "zh-Hans": "`timeZone` 只用于 `cron`。固定间隔与时区无关。",
  },
  tooOften: {
    en: "Scheduled runs must be at least {shortest} apart. The setting `CASEBOOK_SHORTEST_INTERVAL` changes that.",
    "zh-Hans": "两次定时检查至少要间隔 {shortest}。可通过配置项 `CASEBOOK_SHORTEST_INTERVAL` 调整。",
  },
  tooRare: {
    en: "An interval can be {days} days at most. Use `cron` for a longer one.",
    "zh-Hans": "间隔最长为 {days} 天。更长的周期请使用 `cron`。",
  },
  badCron: {
    en: "{cron} is not a cron expression of five fields: minute, hour, day of the month, month and day of the week, as in `0 9 * * mon-fri`.",
    "zh-Hans":
      "{cron} 不是有效的 cron 表达式。它应有五个字段：分、时、日、月、星期，例如 `0 9 * * mon-fri`。",
  },
  badField: {
    en: "The cron expression {cron} cannot be read: {why}",
    "zh-Hans": "无法解析 cron 表达式 {cron}：{why}",
  },
  never: {
    en: "{cron} would never run: no date matches it.",
    "zh-Hans": "{cron} 永远不会触发：没有任何日期与之匹配。",
  },
  badZone: {
    en: "{zone} is not a time zone. Use a name such as `Europe/Berlin`, `Asia/Shanghai` or `UTC`.",
    "zh-Hans": "{zone} 不是有效的时区。请使用 `Asia/Shanghai`、`Europe/Berlin` 或 `UTC` 这样的名称。",
  },
});

const MOST_DAYS = 31;
/** A cron expression's shortest gap is within an hour or between two, so this many runs meet it. */
const SAMPLED_RUNS = 150;

export interface TimingInput {
  intervalSeconds?: number | null;
  cron?: string | null;
  timeZone?: string | null;
}

export function parseTiming(input: TimingInput, shortestSeconds: number, now: Date): Timing {
  const { intervalSeconds = null, cron = null, timeZone } = input;
  const refuseGap = (milliseconds: number): void => {
    const shortest = shortestSeconds * SECOND;
    if (milliseconds < shortest) throw invalid(say.tooOften({ shortest: term(shortDuration(shortest)) }));
  };

  if (intervalSeconds !== null && cron === null) {
    if (timeZone) throw invalid(say.strayZone());
    refuseGap(intervalSeconds * SECOND);
    if (intervalSeconds * SECOND > MOST_DAYS * DAY) throw invalid(say.tooRare({ days: MOST_DAYS }));
    return { intervalSeconds };
  }
  if (cron === null || intervalSeconds !== null) throw invalid(say.oneOfTwo());

  const timing = { cron: checkedCron(cron), timeZone: checkedZone(timeZone?.trim() || "UTC") };
  const runs = new Cron(timing.cron, { ...CRON_DIALECT, utcOffset: 0 })
    .nextRuns(shortestSeconds * SECOND > MINUTE ? SAMPLED_RUNS : 1, now)
    .map((run) => run.getTime());
  if (runs.length === 0) throw invalid(say.never({ cron: timing.cron }));
  runs.forEach((run, index) => refuseGap((runs[index + 1] ?? Infinity) - run));
  return timing;
}

function checkedCron(given: string): string {
  const cron = given.trim().replace(/\s+/g, " ");
  if (!/^(?:@[a-z]+|[\w*?,/#+-]+(?: [\w*?,/#+-]+){4})$/i.test(cron)) throw invalid(say.badCron({ cron }));
  try {
    new CronPattern(cron, undefined, CRON_DIALECT);
    return cron;
  } catch (error) {
    if (cron.startsWith("@") || !(error instanceof Error)) throw invalid(say.badCron({ cron }));
    throw invalid(say.badField({ cron, why: term(error.message.replace(/^CronPattern: /, "")) }));
  }
}

function checkedZone(zone: string): string {
  try {
    new Intl.DateTimeFormat("en", { timeZone: zone }).format();
    return zone;
  } catch {
    throw invalid(say.badZone({ zone }));
  }
}
