import { z } from "zod";
import { MINUTE } from "@/lib/diagnosis/time";
import { defineMessages } from "@/lib/i18n/message";
import { type Environment, readSettingGroup } from "@/lib/setting-group";

const expected = defineMessages("history-settings", {
  CASEBOOK_RETENTION_DAYS: {
    en: "a whole number of days up to 36500, or 0 to keep every run",
    "zh-Hans": "不超过 36500 的整数天数，或 0（保留所有检查）",
  },
  CASEBOOK_PUSH_SILENCE_MINUTES: {
    en: "a whole number of minutes, from 1 to 525600",
    "zh-Hans": "1 到 525600 之间的整数分钟数",
  },
});

const schema = z.object({
  CASEBOOK_RETENTION_DAYS: z.coerce.number().int().min(0).max(36_500).default(90),
  CASEBOOK_PUSH_SILENCE_MINUTES: z.coerce.number().int().min(1).max(525_600).default(60),
});

export interface HistorySettings {
  /** Absent where every run is kept. */
  retentionDays?: number;
  /** A cluster that pushes is never called silent sooner. */
  leastPushSilenceMs: number;
}

export function readHistorySettings(environment?: Environment): HistorySettings {
  const given = readSettingGroup(schema, expected, environment);
  return {
    retentionDays: given.CASEBOOK_RETENTION_DAYS || undefined,
    leastPushSilenceMs: given.CASEBOOK_PUSH_SILENCE_MINUTES * MINUTE,
  };
}
