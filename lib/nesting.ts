/** How deep JSON or YAML from outside may be nested, whichever way it comes in. */
export const MOST_LEVELS = 200;

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}
