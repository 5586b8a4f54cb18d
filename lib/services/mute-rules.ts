import type { Caller } from "@/lib/access/caller";
import type { MuteRule } from "@/lib/history/mutes";
import { liveMutes } from "@/lib/store/mutes";
import { visibilityFor } from "./visibility";

/** A mute that was set on evidence from a limited cluster holds for everyone, but its reason may speak of that cluster. */
export async function muteRulesFor(caller: Caller, clusterId: string): Promise<MuteRule[]> {
  const [mutes, maySee] = await Promise.all([liveMutes(clusterId), visibilityFor(caller)]);
  return mutes.map((mute) => ({ ...mute, isWithheld: !maySee(mute) }));
}
