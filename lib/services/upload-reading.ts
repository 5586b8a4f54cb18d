// What the process that reads an upload does, and what passes between it and the server.
import type { Case } from "@/lib/diagnosis/check";
import type { Message } from "@/lib/i18n/message";
import { isProblem, type ProblemKind } from "@/lib/i18n/problem";
import type { KindProgress } from "@/lib/sources/kubernetes/progress";
import { type StoredVerdict, storedVerdict } from "@/lib/store/verdict";
import type { WriteUp } from "@/lib/write-ups/write-up";
import { builtInCases, selectCases } from "./catalogue";
import { runChecks } from "./check";
import { entriesOf, type Packaging } from "./upload-entries";
import { say } from "./upload-limits";

export interface UploadOrder extends Packaging {
  cases?: string[];
  namespaces?: string[];
  /** The team's own cases, since the reader has no database. */
  team?: WriteUp[];
  /** The name of the cluster that sent it. Only a snapshot will then do. */
  pushedBy?: string;
}

export interface UploadOutcome {
  /** Packed here, which spares the server the work. */
  verdict: StoredVerdict;
  progress: KindProgress[];
  takenAt: string;
  namespaces?: readonly string[];
}

export type UploadAnswer =
  | { outcome: UploadOutcome }
  | { kind: ProblemKind; detail: Message }
  | { fault: string };

/** As much of each write-up as it takes to run its check. */
export function teamWriteUpsOf(cases: readonly Case[]): WriteUp[] {
  return cases.flatMap(({ article: { slug, area, signatures }, check: { definition: check } }) =>
    check
      ? [{ slug, area, signatures, check, title: slug, summary: "", language: "en", tags: [], markdown: "" }]
      : [],
  );
}

export async function readUpload(order: UploadOrder, body: AsyncIterable<Uint8Array>): Promise<UploadAnswer> {
  const { name, cases, namespaces, team = [], pushedBy } = order;
  let progress: KindProgress[] = [];
  try {
    const catalogue =
      team.length > 0 ? (await import("./cases-dir")).catalogueWith(team).cases : builtInCases;
    const diagnosis = await runChecks({
      source: {
        type: "upload",
        given: { name, entries: entriesOf(body, order) },
        snapshotOnly: pushedBy !== undefined,
      },
      cases: selectCases(catalogue, cases),
      catalogue,
      namespaces,
      onProgress: (held) => (progress = held),
    });
    const { source, takenAt } = diagnosis;
    // A snapshot names the cluster that it was taken of, but a pushed one is of its token's.
    source.name = pushedBy ?? source.name ?? name;
    if (pushedBy) (source.notes ??= []).unshift(say.pushed());
    const verdict = storedVerdict(diagnosis, pushedBy ? undefined : name);
    return { outcome: { verdict, progress, takenAt, namespaces: diagnosis.namespaces } };
  } catch (error) {
    return isProblem(error) ? { kind: error.kind, detail: error.detail } : { fault: placeOf(error) };
  }
}

/** Without its message, which may quote the upload. */
function placeOf(error: unknown): string {
  if (!(error instanceof Error)) return "Reading a dump failed.";
  const frames = (error.stack ?? "").split("\n").slice(error.message.split("\n").length);
  return [`Reading a dump failed with ${error.name}`, ...frames].join("\n");
}
