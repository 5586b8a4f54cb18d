import { describe, expect, test } from "vitest";
import { type Check, needsOf } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import type { Result } from "@/lib/diagnosis/diagnosis";
import type { FindingDraft } from "@/lib/diagnosis/finding";
import { LANGUAGES } from "@/lib/i18n/languages";
import { presentPlain } from "@/lib/report/present";
import type { ReportResult } from "@/lib/report/report";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { readPaste, withPaste } from "@/lib/sources/paste/paste";
import { articleIn } from "./articles";
import { withEachReadFailed } from "./failed-reads";
import { expectNoFalseFix } from "./losses";
import { type ClusterSketch, snapshotOf } from "./snapshot-of";
import { forSparseCopies } from "./sparse";

export { minutesAgo, NOW, type RawObject } from "./snapshot-of";

const SPARSE_COPIES = 6;
/** A row with more is a heap of objects that are all alike. */
const MOST_SPARSE_OBJECTS = 60;

interface Row extends ClusterSketch {
  /** For a valid row, why it must stay quiet. */
  name: string;
  paste?: string;
  /** Further assertions, on the result in English. */
  verify?: (result: ReportResult<string>) => void;
}

interface Tables {
  /** What it must leave alone. */
  valid: (Row & { status?: "not-applicable" })[];
  /** What it must flag: every finding, in order, as `Kind/name` and the id of its summary. */
  invalid: (Row & {
    findings: { status: "affected" | "at-risk"; object: string; message: string }[];
    /** Over all its findings, each as `effect Kind/name`, and the part if there is one. Compared when given. */
    causes?: string[];
    because?: string[];
    /** One list rules out what another shows, so the all-clear is right once the second is unread. */
    listsDisagree?: true;
  })[];
  /** Where it must admit that it cannot tell: the resource that was not read, or the id of the doubt's reason. */
  unknown: (Row & { because: string })[];
}

/** Runs a check's tables through the real trimming, grouping and translation. `folder` holds its article. */
export function testCheck(folder: string, check: Check, { valid, invalid, unknown }: Tables): void {
  const article = articleIn(folder);
  const shortId = (id: string): string => id.slice(id.indexOf(".") + 1);

  const snapshotFor = (row: Row): Snapshot => {
    const paste = row.paste === undefined ? undefined : readPaste(row.paste, [article]);
    return withPaste(snapshotOf(needsOf([{ check }]), row), paste);
  };

  const judge = (row: Row, drafts: FindingDraft[] = []): Result => {
    const watched: Check = {
      ...check,
      *run(views, context) {
        for (const outcome of check.run(views, context)) {
          if (outcome.type === "finding") drafts.push(outcome.finding);
          yield outcome;
        }
      },
    };
    const diagnosis = diagnose(snapshotFor(row), [{ article, check: watched }], (fault) => {
      throw fault;
    });
    const [english] = LANGUAGES.map((language) => presentPlain(diagnosis, [article], language).results[0]);
    const [result] = diagnosis.results;
    if (!result || !english) throw new Error("The check gave no result.");
    row.verify?.(english);
    return result;
  };

  describe(check.slug, () => {
    for (const row of valid) {
      test(`leaves alone: ${row.name}`, () => {
        expect(judge(row)).toMatchObject({
          status: row.status ?? "clear",
          findings: [],
          gaps: [],
          doubts: [],
        });
      });
    }
    for (const row of invalid) {
      test(`flags: ${row.name}`, () => {
        const drafts: FindingDraft[] = [];
        const { findings } = judge(row, drafts);
        const found = findings.map(({ status, object, summary }) => ({
          status,
          object: `${object.kind}/${object.name}`,
          message: shortId(summary.id),
        }));
        expect(found).toEqual(row.findings);
        for (const finding of findings) expect(finding.evidence).not.toHaveLength(0);
        for (const side of ["causes", "because"] as const) {
          const named = drafts
            .flatMap((draft) => draft[side] ?? [])
            .map(({ effect, object, part = "" }) => `${effect} ${object.kind}/${object.name} ${part}`.trim());
          if (row[side]) expect([...new Set(named)], side).toEqual(row[side]);
        }
      });
    }
    test("gives no all-clear when a read that a finding rests on fails", () => {
      const rows = invalid.filter(
        ({ objects = [], listsDisagree }) => objects.length <= MOST_SPARSE_OBJECTS && !listsDisagree,
      );
      const allClears = rows.flatMap((row) =>
        [...withEachReadFailed(snapshotFor(row))].flatMap(([resource, snapshot]) => {
          const [result] = diagnose(snapshot, [{ article, check }]).results;
          const isAllClear = result?.status === "clear" || result?.status === "not-applicable";
          return isAllClear ? `${row.name}: without ${resource}` : [];
        }),
      );
      expect(allClears).toEqual([]);
    });
    test("does not throw when optional fields are absent", () => {
      for (const row of [...valid, ...invalid]) {
        forSparseCopies((row.objects ?? []).slice(0, MOST_SPARSE_OBJECTS), SPARSE_COPIES, (objects) =>
          judge({ ...row, objects, verify: undefined }),
        );
      }
    });
    test("calls nothing fixed for having read less", () => {
      for (const row of invalid.filter(({ objects = [] }) => objects.length <= MOST_SPARSE_OBJECTS))
        expectNoFalseFix(snapshotFor(row), { article, check }, row.name);
    });
    for (const row of unknown) {
      test(`cannot tell: ${row.name}`, () => {
        const { status, gaps, doubts } = judge(row);
        expect(status).toBe("unknown");
        expect([
          ...gaps.map((gap) => gap.resource),
          ...doubts.map(({ reason }) => shortId(reason.id)),
        ]).toContain(row.because);
      });
    }
  });
}
