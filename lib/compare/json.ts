import { isRecord } from "@/lib/snapshot/objects";

export type Scalar = string | number | boolean | null;
export type Json = Scalar | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A key is folded again for each value below it. */
const LONGEST_FOLDED = 500;

export type Side = "good" | "bad";
export type Both<T> = Record<Side, T>;

export function both<T>(make: (side: Side) => T): Both<T> {
  return { good: make("good"), bad: make("bad") };
}

export function isObject(value: unknown): value is JsonObject {
  return isRecord(value);
}

export function isScalar(value: Json | undefined): value is Scalar {
  return value === null || (value !== undefined && typeof value !== "object");
}

export function at(value: Json | undefined, ...keys: string[]): Json | undefined {
  return keys.reduce((held, key) => (isObject(held) ? held[key] : undefined), value);
}

export function textAt(value: Json | undefined, ...keys: string[]): string | undefined {
  const found = at(value, ...keys);
  return typeof found === "string" && found !== "" ? found : undefined;
}

export function listAt(value: Json | undefined, ...keys: string[]): Json[] {
  const found = at(value, ...keys);
  return Array.isArray(found) ? found : [];
}

/** One spelling for `privateFQDN`, `privateFqdn` and `private_fqdn`. */
export function fold(key: string): string {
  return key.length > LONGEST_FOLDED ? key : key.replaceAll("_", "").toLowerCase();
}
