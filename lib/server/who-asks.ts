import type { IncomingHttpHeaders } from "node:http";
import type { Caller } from "@/lib/access/caller";
import { identify } from "@/lib/services/accounts";

export function whoAsks(headers: IncomingHttpHeaders): Promise<Caller | undefined> {
  const given = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
  return identify(new Headers(given));
}
