import type { Message } from "@/lib/i18n/message";
import type { Intake } from "@/lib/snapshot/intake";
import { isComplete, type Read } from "@/lib/snapshot/snapshot";
import type { ApiClient } from "./api-client";
import type { Discovery } from "./discovery";
import { readSlices } from "./event-reasons";
import { onlyFault } from "./faults";
import { listAll } from "./list";
import { broadest, holds, type KindPlan, type Slice } from "./plan";
import type { Progress } from "./progress";

/** What the parts of one run share. */
export interface Reader {
  client: ApiClient;
  discovery: Discovery;
  intake: Intake;
  progress: Progress;
  mostObjects?: number;
}

/** Reads the broadest lists, then narrower ones for whatever those left uncovered. */
export async function readKind(
  reader: Omit<Reader, "intake"> & { intake: Pick<Intake, "admit"> },
  plan: KindPlan,
): Promise<Read[]> {
  const { client, discovery, intake, progress } = reader;
  const { kind, resource, metadataOnly, dropsManagedFields } = plan;
  let root: string | undefined;
  try {
    root = await discovery.locate(kind);
  } catch (error) {
    return unread(plan, "failed", onlyFault(error).detail);
  }
  if (root === undefined) return unread(plan, "not-served");

  progress.advance(resource, 0);
  const request = { root, kind, metadataOnly, dropsManagedFields, most: reader.mostObjects };
  const read = async (slice: Slice): Promise<Read> => ({
    resource,
    ...slice,
    ...(await listAll(
      client,
      { ...request, ...slice },
      { admit: (raw) => intake.admit(kind, raw), onCount: (added) => progress.advance(resource, added) },
    )),
  });
  const reads: Read[] = [];
  const readUncovered = async (slices: readonly Slice[]): Promise<void> => {
    const isSettled = (slice: Slice): boolean =>
      reads.some((each) => holds(each, slice) && (isComplete(each) || holds(slice, each)));
    for (let left = slices; (left = left.filter((slice) => !isSettled(slice))).length > 0;) {
      reads.push(...(await readSlices(resource, broadest(left), read)));
    }
  };

  await readUncovered(plan.slices);
  const planned = reads.length;
  const denied = reads.filter((each) => kind.namespaced && each.state === "denied" && !each.namespace);
  await readUncovered(
    denied.flatMap(({ fieldSelector }) =>
      client.ownNamespaces.map((namespace) => ({ namespace, fieldSelector })),
    ),
  );
  // A guess that was denied too adds nothing to the denial across the cluster.
  return reads.filter((each, index) => index < planned || each.state !== "denied");
}

export function unread({ resource, slices }: KindPlan, state: Read["state"], problem?: Message): Read[] {
  return broadest(slices).map((slice) => ({ resource, ...slice, state, problem, objects: [] }));
}
