// The file that `casebook snapshot` writes: one JSON document, a header and then `items`. docs/dumps.md describes it.
import { z } from "zod";
import { term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import type { Intake } from "@/lib/snapshot/intake";
import { apiVersionOf, type Kind, resourceName } from "@/lib/snapshot/kinds";
import { type Need, objectsNeeds } from "@/lib/snapshot/needs";
import { isRecord, type KubeObject } from "@/lib/snapshot/objects";
import type { Read, Snapshot } from "@/lib/snapshot/snapshot";
import { describeFault, say } from "./messages";
import { capturedSchema, recordedExtras, recordedLogs, withFaultMark } from "./recording-header";
import type { ListSink, Raw } from "./splitting";
import { openTeamLists, teamHeaderOf, teamHeaderSchema, teamItemsOf } from "./snapshot-team";

export const SNAPSHOT_KIND = "CasebookSnapshot";
const FORMAT_VERSION = 1;

const headerSchema = capturedSchema.extend({
  name: z.string().max(253).optional(),
  namespaces: z.array(z.string()).min(1).optional(),
  // Strict, since a list with a garbled `namespace` would span the cluster.
  reads: z.array(
    z.strictObject({
      resource: z.string(),
      namespace: z.string().optional(),
      fieldSelector: z.string().optional(),
      state: z.enum(["read", "not-served", "denied", "cut-short", "failed"]),
      /** How many items belong to it. */
      count: z.number().int().nonnegative(),
    }),
  ),
  /** By resource: the fields that trimming kept, and the annotations, each after an `@`. */
  kept: z.record(z.string(), z.array(z.string())),
  team: teamHeaderSchema.optional(),
});

export interface SnapshotFile {
  file: string;
  snapshot: Snapshot;
}

/** The file's text, in pieces. */
export function* snapshotFileOf(snapshot: Snapshot, needs: readonly Need[]): Generator<string> {
  const { takenAt, source, namespaces, reads, logs, handshake, metrics, customResources } = snapshot;
  const header = {
    kind: SNAPSHOT_KIND,
    formatVersion: FORMAT_VERSION,
    // Parsing leaves out what the format lacks, such as each problem's wording.
    ...headerSchema.parse({
      takenAt,
      ...source,
      namespaces,
      reads: reads.map(({ resource, namespace, fieldSelector, state, objects }) => ({
        resource,
        namespace,
        fieldSelector,
        state,
        count: objects.length,
      })),
      kept: keptBy(needs),
      team: teamHeaderOf(snapshot, needs),
      logs: logs.map(withFaultMark),
      handshake,
      metrics: metrics && withFaultMark(metrics),
      customResources,
    }),
  };
  yield `${JSON.stringify(header).slice(0, -1)},\n"items":[`;
  let separator = "\n";
  const kinds = kindsOf(needs);
  for (const [read, { resource, objects }] of reads.entries()) {
    const kind = kinds.get(resource);
    for (const object of objects) {
      yield separator + JSON.stringify({ read, ...object, apiVersion: kind && apiVersionOf(kind) });
      separator = ",\n";
    }
  }
  for (const item of teamItemsOf(snapshot)) {
    yield separator + JSON.stringify(item);
    separator = ",\n";
  }
  yield "\n]}\n";
}

/** Takes the items that follow a header. They are trimmed and scrubbed again, since anyone may have written the file. */
export function openSnapshotFile(
  head: Raw,
  file: string,
  needs: readonly Need[],
  intake: Intake,
  onRead: (read: SnapshotFile) => void,
): ListSink {
  if (head.formatVersion !== FORMAT_VERSION) throw new Problem("invalid", say.snapshotFormat({ file }));
  const { data: header, error } = headerSchema.safeParse(head);
  if (!header)
    throw new Problem(
      "invalid",
      say.snapshotInvalid({ file, field: term(error.issues[0]?.path[0]?.toString() ?? "") }),
    );
  const kinds = kindsOf(needs);
  const lists = header.reads.map((read) => ({
    read,
    kind: kinds.get(read.resource),
    objects: [] as KubeObject[],
  }));
  const team = openTeamLists(header.team, needs, intake);

  return {
    item(raw) {
      team.item(raw);
      if (!isRecord(raw) || typeof raw.read !== "number") return;
      const { kind, objects } = lists[raw.read] ?? {};
      const object = kind && kind.kind === raw.kind && intake.admit(kind, raw);
      if (object) objects?.push(object);
    },
    end(outcome) {
      const torn = "fault" in outcome ? describeFault(outcome.fault, file) : undefined;
      const wanted = keptBy(needs);
      const reads = lists.flatMap(({ read: { count, ...read }, kind, objects }): Read[] => {
        if (!kind) return [];
        const kept = header.kept[read.resource] ?? [];
        // A field that was trimmed away would look absent, so such objects are not judged at all.
        const lacksFields = wanted[read.resource]?.some(
          (path) => !kept.some((each) => path === each || path.startsWith(`${each}.`)),
        );
        if (lacksFields && header.reads.some((each) => each.resource === read.resource && each.count > 0))
          return [{ ...read, state: "failed", problem: say.snapshotLacksFields({ file }), objects: [] }];
        if (read.state !== "read" || objects.length === count) return [{ ...read, objects }];
        return [{ ...read, state: "cut-short", problem: torn ?? say.snapshotRewritten({ file }), objects }];
      });
      intake.finish(reads);
      const { takenAt, name, serverVersion, namespaces } = header;
      const source = { type: "files" as const, name, serverVersion, notes: torn ? [torn] : [] };
      const extras = { logs: recordedLogs(header, needs, intake), ...recordedExtras(header, needs, intake) };
      const forTeam = team.end(torn ?? say.snapshotRewritten({ file }));
      onRead({ file, snapshot: { takenAt, source, namespaces, reads, pasted: [], ...extras, ...forTeam } });
    },
  };
}

function kindsOf(needs: readonly Need[]): Map<string, Kind> {
  return new Map(objectsNeeds(needs).map(({ kind }) => [resourceName(kind), kind]));
}

function keptBy(needs: readonly Need[]): Record<string, string[]> {
  const kept: Record<string, string[]> = {};
  for (const { kind, fields, where = {}, annotations } of objectsNeeds(needs)) {
    const paths = [...fields, ...Object.keys(where), ...annotations.map((name) => `@${name}`)];
    kept[resourceName(kind)] = [...new Set([...(kept[resourceName(kind)] ?? []), ...paths])].sort();
  }
  return kept;
}
