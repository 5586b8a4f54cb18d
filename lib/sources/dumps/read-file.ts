import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { withoutColours } from "@/lib/without-colours";
import { isProblem } from "@/lib/i18n/problem";
import { otherFormOf } from "../azure/files/other-forms";
import { decodeText } from "../decode-text";
import type { Contents } from "./contents";
import { aside, type Entry, peek, unknowable } from "./entry";
import { formOf } from "./file-form";
import { JsonSplitter } from "./json-splitter";
import { captureTimeIn, errorsAbout, podLogAt } from "./layouts";
import { cannotOpen, say } from "./messages";
import { LOG_START, type OpenLog, type TextSink } from "./splitting";
import { textOf } from "./text-stream";
import { YamlSplitter } from "./yaml-splitter";

const HEAD_BYTES = 64 * 1024;

/** Sends a file to the reader for its form. What cannot be read of it is noted in the contents, but a Problem is thrown. */
export async function readFile({ path: file, chunks: unread }: Entry, contents: Contents): Promise<void> {
  const { head: bytes, chunks } = await peek(unread, HEAD_BYTES);
  let failure: Error | undefined;
  async function* upToFailure(): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      if (isProblem(error)) throw error;
      failure = error as Error;
    }
  }

  const sink = sinkFor(file, withoutColours(decodeText(bytes)), contents);
  if (sink) for await (const text of textOf(bytes, upToFailure())) sink.write(text);
  // A file of no use still counts toward the limits, but need not be decoded.
  else await finished(Readable.from(upToFailure()).resume());
  if (!failure || bytes.length > 0) sink?.end(failure !== undefined);
  if (failure)
    contents.dump.unread.push(
      unknowable("syscall" in failure ? cannotOpen(file, failure) : say.archiveTorn({ file })),
    );
}

function sinkFor(file: string, head: string, contents: Contents): TextSink | undefined {
  const { dump, logs } = contents;
  const podLog = podLogAt(file);
  // Anyone may call a file `logs.txt`, so only kubectl's markers make it a pod's.
  if (podLog) return logs.open({ file, ...((podLog.container ?? LOG_START.test(head)) && podLog) });
  contents.capturedAt ??= captureTimeIn(file, head);
  const failed = errorsAbout(file, head);
  if (failed) dump.unread.push({ ...aside(say.bundleErrors({ file })), kinds: contents.kindsNamed(failed) });
  if (failed !== undefined) return undefined;

  const form = formOf(file, head);
  const openLog: OpenLog = (pod, container, firstLine) => logs.open({ file, pod, container, firstLine });
  if (form === "log") return logs.open({ file });
  if (form === "yaml") return contents.documentsOf(file, head, (sink) => new YamlSplitter(sink, openLog));

  const isJson = form === "json" || form === "azure-json";
  // Azure's and Terraform's other forms may be saved under any name.
  const otherForm =
    form === "azure-json" || /"apiVersion"\s*:/.test(head) ? undefined : otherFormOf(head, file);
  if (otherForm) return void dump.unread.push(aside(otherForm));
  if (isJson)
    return contents.documentsOf(file, head, (sink) => new JsonSplitter(sink, openLog), form === "azure-json");
  if (form === "table") dump.unread.push(aside(say.table({ file })));
  return form === "other" ? undefined : logs.open({ file, isTable: form === "table" });
}
