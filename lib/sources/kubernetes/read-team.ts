import { defineMessages, term } from "@/lib/i18n/message";
import { resourceName } from "@/lib/snapshot/kinds";
import type { Need } from "@/lib/snapshot/needs";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { TeamIntake } from "@/lib/snapshot/team/intake";
import { type TeamRead, unreadForTeam, type WantedKind, wantedByTeam } from "@/lib/snapshot/team/reads";
import { onlyFault } from "./faults";
import { explainMissingNamespace, namespaceExists } from "./missing-namespaces";
import { placesOf } from "./plan";
import { Progress } from "./progress";
import { type Reader, readKind } from "./read-kind";
import { withoutUnscrubbedEvents } from "./unscrubbed-events";

const say = defineMessages("read-team", {
  misnamed: {
    en: "These credentials may not list it, and the manifest from `casebook rbac` would not help yet. Give the check `plural: {plural}` and `clusterScoped: {clusterScoped}`, then apply the manifest again.",
    "zh-Hans":
      "当前凭据无权列出它，而且 `casebook rbac` 现在生成的清单也无法授权。请在检查中设置 `plural: {plural}` 和 `clusterScoped: {clusterScoped}`，再重新应用清单。",
  },
});

type Scope = readonly string[] | undefined;

/** Lists each kind that a team's checks need, once. Progress is told of the resources in `shown` alone. */
export async function readForTeam(
  reader: Reader,
  needs: readonly Need[],
  { namespaces: scope, reads: others }: Snapshot,
  shown: readonly string[],
): Promise<TeamRead[]> {
  const intake = new TeamIntake(needs, reader.intake);
  const lists = await Promise.all(
    wantedByTeam(needs).map(async (wanted) => {
      const resource = resourceName(wanted.kind);
      const progress = shown.includes(resource) ? reader.progress : new Progress([resource]);
      const reads = await readWanted({ ...reader, progress }, intake, wanted, scope);
      progress.settle(resource, reads, reads.flatMap(({ objects }) => objects).length);
      return reads;
    }),
  );
  intake.finish(lists.flat());
  return lists.flat().map((read) => withoutUnscrubbedEvents(read, others));
}

async function readWanted(
  reader: Reader,
  intake: TeamIntake,
  wanted: WantedKind,
  scope: Scope,
): Promise<TeamRead[]> {
  const { kind: assumed, paths, needs } = wanted;
  let served;
  try {
    served = await reader.discovery.find(assumed);
  } catch (error) {
    return [unreadForTeam(assumed, "failed", onlyFault(error).detail)];
  }
  if (!served) return [unreadForTeam(assumed, "not-served")];

  const { kind } = served;
  const places = kind.namespaced ? needs.flatMap(({ namespace }) => placesOf(namespace, scope)) : [undefined];
  const reads = await readKind(
    { ...reader, intake },
    {
      kind,
      resource: resourceName(assumed),
      metadataOnly: paths.every(([first]) => first === "metadata"),
      slices: places.map((namespace) => ({ namespace })),
    },
  );
  const isMisnamed = kind.plural !== assumed.plural || kind.namespaced !== assumed.namespaced;
  return Promise.all(
    reads.map(async (each): Promise<TeamRead> => {
      const read: TeamRead = {
        ...each,
        kind,
        described: isMisnamed ? "otherwise" : "as-assumed",
        resource: resourceName(kind),
      };
      if (read.state !== "denied" || !isMisnamed) return unlessNamespaceIsMissing(reader, read, scope);
      const problem = say.misnamed({
        plural: term(kind.plural),
        clusterScoped: term(String(!kind.namespaced)),
      });
      return { ...read, state: "failed", problem };
    }),
  );
}

/** A check's own namespace need not be on every cluster. One that the run was asked for must be. */
async function unlessNamespaceIsMissing({ client }: Reader, read: TeamRead, scope: Scope): Promise<TeamRead> {
  const { namespace, state, objects } = read;
  if (!namespace || objects.length > 0 || (state !== "read" && state !== "denied")) return read;
  if ((await namespaceExists(client, namespace)) !== false) return read;
  if (!scope) return { ...read, state: "not-served" };
  return { ...read, state: "failed", problem: explainMissingNamespace(namespace) };
}
