import { METRICS } from "@/lib/snapshot/metrics";
import type { Read, Snapshot } from "@/lib/snapshot/snapshot";

/** Copies of a live snapshot, in each of which one read that held something has failed. */
export function* withEachReadFailed(snapshot: Snapshot): Generator<[resource: string, Snapshot]> {
  const { source, reads, logs, metrics } = snapshot;
  if (source.type !== "cluster") return;
  for (const lost of reads.filter(({ objects, pasted }) => objects.length > 0 && !pasted)) {
    const failed: Read = { ...lost, state: "failed", objects: [] };
    yield [lost.resource, { ...snapshot, reads: reads.map((read) => (read === lost ? failed : read)) }];
  }
  if (logs.length > 0)
    yield ["pods/log", { ...snapshot, logs: logs.map((tail) => ({ ...tail, state: "failed", lines: [] })) }];
  if (metrics) yield [METRICS, { ...snapshot, metrics: { ...metrics, state: "failed", samples: [] } }];
}
