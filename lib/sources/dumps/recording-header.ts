import { z } from "zod";
import { term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { wantsCustomResource } from "@/lib/snapshot/custom-resources";
import { faultOnRecord, isPassingFault } from "@/lib/snapshot/gap";
import type { Intake } from "@/lib/snapshot/intake";
import { keptOf, wantedSeries } from "@/lib/snapshot/metrics";
import type { Need } from "@/lib/snapshot/needs";
import { isRecord } from "@/lib/snapshot/objects";
import type { LogTail, Read, Snapshot } from "@/lib/snapshot/snapshot";
import { say } from "./messages";

const timestamp = z.iso.datetime({ offset: true });
const state = z.enum(["read", "denied", "cut-short", "failed"]);
const metFault = z.boolean().optional();
const validity = z.object({ notBefore: timestamp, notAfter: timestamp });

// Each `problem` is left out: it is a template, and a file is not trusted to supply one.
export const capturedSchema = z.object({
  takenAt: timestamp,
  serverVersion: z.string().optional(),
  logs: z
    .array(
      z.object({
        need: z.string(),
        pod: z.object({ kind: z.string(), namespace: z.string().optional(), name: z.string() }),
        container: z.string(),
        previous: z.boolean().optional(),
        state,
        metFault,
        lines: z.array(z.object({ at: timestamp.optional(), text: z.string() })),
      }),
    )
    .default([]),
  notServed: z.array(z.string()).default([]),
  handshake: z
    .object({
      at: timestamp,
      server: validity.optional(),
      authorities: z.array(validity).optional(),
      client: validity.optional(),
    })
    .optional(),
  metrics: z
    .object({
      state,
      metFault,
      series: z.array(z.string()),
      samples: z.array(
        z.object({ name: z.string(), labels: z.record(z.string(), z.string()), value: z.number() }),
      ),
    })
    .optional(),
  customResources: z
    .array(
      z.object({
        resource: z.string(),
        namespace: z.string().optional(),
        state: state.or(z.literal("not-served")),
        objects: z.array(z.unknown()),
      }),
    )
    .optional(),
});

type Captured = z.infer<typeof capturedSchema>;

/** What `recording.json` says of the lists beside it. */
export type RecordingHeader = Captured & { file: string };

/** Gives nothing for any other document. */
export function recordingHeaderOf(document: unknown, file: string): RecordingHeader | undefined {
  if (!isRecord(document) || document.kind !== "CasebookRecording") return undefined;
  if (document.formatVersion !== 1) throw new Problem("invalid", say.recordingFormat({ file }));
  const { data, error } = capturedSchema.safeParse(document);
  if (data) return { ...data, file };
  const field = term(error.issues[0]?.path.join(".") ?? "");
  throw new Problem("invalid", say.recordingInvalid({ file, field }));
}

/** The tails that the needs ask for, filtered and scrubbed as a live log is. */
export function recordedLogs({ logs }: Captured, needs: readonly Need[], intake: Intake): LogTail[] {
  return logs.flatMap((tail) => {
    const need = needs.find((each) => each.type === "logs" && each.id === tail.need);
    if (need?.type !== "logs") return [];
    const lines = tail.lines
      .filter(({ text }) => need.keep(text))
      .map((line) => ({ ...line, text: intake.scrubLogLine(tail.pod, line.text) }));
    return [{ ...withProblem(tail), lines }];
  });
}

/** Whether it failed by a fault decides a verdict, so a file keeps that much of a problem. */
export function withFaultMark<T extends Pick<Read, "problem">>(read: T): T & { metFault?: true } {
  return isPassingFault(read.problem) ? { ...read, metFault: true } : read;
}

function withProblem<T extends { metFault?: boolean }>({
  metFault,
  ...read
}: T): Omit<T, "metFault"> & Pick<Read, "problem"> {
  return metFault ? { ...read, problem: faultOnRecord() } : read;
}

/** The kinds that the recorded server lacked, and that therefore have no list. */
export function notServedIn({ notServed }: RecordingHeader): Read[] {
  return notServed.map((resource) => ({ resource, state: "not-served", objects: [] }));
}

/** What was read beside the lists and logs, cut down to the needs as it would be live. */
export function recordedExtras(
  { handshake, metrics, customResources }: Captured,
  needs: readonly Need[],
  intake: Intake,
): Pick<Snapshot, "handshake" | "metrics" | "customResources"> {
  const wanted = wantedSeries(needs);
  return {
    handshake,
    metrics: metrics && {
      ...withProblem(metrics),
      samples: metrics.samples.flatMap((sample) => keptOf(sample, wanted)),
    },
    customResources: customResources
      ?.filter(({ resource }) => wantsCustomResource(needs, resource))
      .map((read) => ({ ...read, objects: read.objects.flatMap((raw) => intake.admitCustom(raw) ?? []) })),
  };
}
