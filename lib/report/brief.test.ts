import { expect, test } from "vitest";
import { builtInArticles } from "@/lib/services/catalogue";
import { diagnoseRecording } from "@/lib/services/demo";
import { briefOf } from "./brief";
import { presentPlain } from "./present";

test("thousands of findings are counted, and crowd out nothing that could not be checked", async () => {
  const report = presentPlain(await diagnoseRecording(), builtInArticles, "en");
  const [worst, other] = report.results;
  const findings = Array.from({ length: 3000 }, (_, id) => ({
    ...worst.findings[0],
    id: String(id),
    causedBy: null,
  }));
  const unknowns = findings.map(({ id }) => ({ reason: `List ${id} was denied.`, commands: [] }));
  const results = [
    { ...worst, findings, unknowns: [] },
    { ...other, status: "unknown" as const, findings: [], unknowns },
  ];
  const brief = briefOf({ ...report, results });
  const { rootCauses, notChecked } = brief;
  expect(JSON.stringify(brief).length).toBeLessThan(45_000);
  expect(rootCauses.shown.length + rootCauses.leftOut).toBe(3000);
  expect(rootCauses.shown[0].commands?.shown[0]).toEqual(worst.findings[0].commands[0]);
  expect(notChecked.cases).toEqual([other.case]);
  expect(notChecked.reasons.shown[0]).toEqual({ reason: "List 0 was denied.", cases: 1 });
  expect(notChecked.reasons.shown.length + notChecked.reasons.leftOut).toBe(3000);
});

test("commands come with what must be true first, and unread events do not pass for no warnings", async () => {
  const report = presentPlain(await diagnoseRecording(), builtInArticles, "en");
  const [worst] = report.results;
  const checklist = [{ state: "unmet", text: "etcd keeps its quorum without this node." }];
  const { rootCauses, unexplainedWarnings } = briefOf({
    ...report,
    results: [{ ...worst, findings: [{ ...worst.findings[0], causedBy: null, checklist }] }],
    surroundings: { ...report.surroundings, unexplained: [], eventsRead: false },
  });
  expect(rootCauses.shown).toMatchObject([{ checklist }]);
  expect(unexplainedWarnings).toMatchObject({ shown: [], eventsRead: false });
});
