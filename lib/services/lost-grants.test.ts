import { expect, test } from "vitest";
import { needsOf } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { readRecording } from "@/lib/sources/dumps/recording";
import { expectNoFalseFix } from "@/lib/testing/losses";
import { builtInCases } from "./catalogue";

test("no finding of the recording counts as fixed because a later run read less", async () => {
  const snapshot = await readRecording(needsOf(builtInCases), {});
  const { results } = diagnose(snapshot, builtInCases);
  const broken = builtInCases.filter((_, index) => results[index]?.findings.length);
  expect(broken.length).toBeGreaterThan(20);
  for (const subject of broken) expectNoFalseFix(snapshot, subject, subject.check.slug);
});
