const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** "3 minutes ago", "in 7 days"; nothing within the minute. */
export function relativeTime(at: number, now: number, language: string): string | undefined {
  const seconds = (at - now) / 1000;
  const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? [];
  if (!unit || !size) return undefined;
  const text = new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
  // Everywhere else, a space sets a number apart from Chinese.
  return text.replace(/(?<=\d)(?=\p{Script=Han})/u, " ");
}

/** The form that logs use, so that the two can be compared by eye: `2026-03-14 09:30:00 UTC`. */
export function exactTime(at: number): string {
  return `${new Date(at).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

/** As kubectl writes an age: `53s`, `2m26s`, `3h5m`, `12d4h`. */
export function shortDuration(milliseconds: number): string {
  const total = Math.round(milliseconds / 1000);
  const parts = [
    [Math.floor(total / 86_400), "d"],
    [Math.floor(total / 3600) % 24, "h"],
    [Math.floor(total / 60) % 60, "m"],
    [total % 60, "s"],
  ] as const;
  const first = parts.findIndex(([count]) => count > 0);
  if (first < 0) return "0s";
  return parts
    .slice(first, first + 2)
    .map(([count, unit]) => (count > 0 ? `${count}${unit}` : ""))
    .join("");
}
