import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { unpackDiagnosis } from "@/lib/diagnosis/stored";
import { readPrebuilt } from "@/lib/prebuilt";
import { builtInCases } from "./catalogue";
import { runChecks } from "./check";

let verdict: Promise<Diagnosis> | undefined;

/** The real checks on the bundled recording. It is part of the built-in articles, so anyone may see it. */
export function diagnoseRecording(): Promise<Diagnosis> {
  return (verdict ??= load());
}

async function load(): Promise<Diagnosis> {
  const packed = readPrebuilt("recording-verdict");
  return packed ? unpackDiagnosis(packed) : runChecks({ source: { type: "recording" }, cases: builtInCases });
}
