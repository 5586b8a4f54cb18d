// The two written forms of a report. Markdown is judged by what a real parser makes of it.
import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import type { Nodes } from "mdast";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { describe, expect, test } from "vitest";
import { LANGUAGES } from "@/lib/i18n/languages";
import { reportAsMarkdown } from "./markdown";
import type { Report, ReportResult } from "./report";
import { reportAsText } from "./text";
import { visibleJson } from "./text-safety";
import { columnsOf } from "./text-terminal";

const AT = "2026-03-14T09:30:00Z";
const NOW = Date.parse(AT) + 3 * 3600_000;

/** A report with every part, where `name` stands wherever a cluster's text can. */
function sample(name = "api"): Report {
  const object = { kind: "Deployment", namespace: "shop", name };
  const about = (words: string) => [{ text: `${words} ` }, { text: name, code: true as const }];
  const quiet = { reason: null, partial: false, supporting: false, findings: [], unknowns: [] };
  const command = {
    id: "fix",
    title: [{ text: "Restart it" }],
    first: about("Back up"),
    risk: "disruptive",
    on: "node",
    command: `restart ${name}`,
  } as const;
  const broken: ReportResult = {
    case: "broken",
    title: "A mount is stale",
    status: "affected",
    reason: null,
    partial: true,
    supporting: false,
    findings: [
      {
        id: "one",
        status: "affected",
        severity: "critical",
        object,
        summary: about("It cannot start"),
        causedBy: null,
        related: [{ kind: name, name }],
        evidence: [
          { type: "field", object, field: name, value: name, at: name },
          { type: "field", object, field: "spec.secret", value: null },
          { type: "event", label: name, text: `said ${name}`, count: 4, at: AT },
        ],
        timeline: [{ at: AT, text: about("Changed"), role: "trigger" }],
        charts: [
          {
            title: [{ text: "By age" }],
            series: [[{ text: "Old" }], about("New")],
            rows: [{ name, values: [20, 10] }],
          },
        ],
        trail: [{ object, text: about("Looked in"), role: "cause" }],
        checklist: [{ state: "unmet", text: about("Gone") }],
        commands: [{ ...command, cluster: name }],
      },
    ],
    unknowns: [{ reason: about("May not read"), gap: { resource: "pods", state: "denied" }, commands: [] }],
  };
  const effect = (id: string, causedBy: string, kind: string) => ({
    ...broken.findings[0]!,
    ...{ related: [], timeline: [], charts: [], trail: [], checklist: [], commands: [] },
    id,
    causedBy,
    object: { ...object, kind },
    summary: about("Nothing is behind"),
    evidence: [{ type: "note" as const, note: about("Looked for") }],
  });
  const findings = [effect("ingress", "service", "Ingress"), effect("service", "one", "Service")];
  return {
    schemaVersion: 1,
    language: "en",
    takenAt: AT,
    source: { type: "recording", name, serverVersion: name, notes: [about("Assumed")], problem: null },
    namespaces: [name],
    usedPaste: false,
    status: "affected",
    results: [
      { ...quiet, case: "empty", title: "Nothing answers", status: "affected", findings },
      broken,
      { ...quiet, case: "fine", title: "A role is wide", status: "clear", reason: about("Saw") },
    ],
    surroundings: {
      unexplained: [
        { reason: name, objects: [object], objectCount: 3, count: 7, text: `said ${name}`, lastAt: AT },
      ],
      eventsRead: true,
      recent: [{ at: AT, object, text: about("Rolled out") }],
      leftOut: { unexplained: 2, recent: 0 },
    },
    changes: {
      since: AT,
      appeared: ["one"],
      fixed: [{ case: "fine", id: "two", object, summary: about("Was") }],
      unconfirmed: [],
    },
  };
}

const plain = (report: Report) => reportAsText(report, { colour: false }, NOW);
const parse = (markdown: string) => unified().use(remarkParse).use(remarkGfm).parse(markdown);
const flatten = (node: Nodes): Nodes[] => [
  node,
  ...("children" in node ? node.children.flatMap(flatten) : []),
];
const prose = (markdown: string) =>
  flatten(parse(markdown)).map((node) => (node.type === "text" ? node.value : node.type));

const hostile = fc
  .array(
    fc.constantFrom(
      ...[
        "`",
        "```",
        "~~~",
        "|",
        "\\",
        "\n",
        "\r",
        "\n\n# ",
        " ",
        "\t",
        "*",
        "a",
        "镜",
        "<img src=x>",
        "[a](b)",
      ],
      ...[
        "@admin",
        "https://example.test",
        "\x1b[2J",
        "\x9b",
        "\x07",
        "\u202e",
        "\u2066",
        "\u2028",
        "\u{e0041}",
      ],
    ),
    { minLength: 1, maxLength: 6 },
  )
  .map((pieces) => pieces.join(""));

describe("Markdown", () => {
  test("holds every part of a report", () => {
    expect(reportAsMarkdown(sample())).toMatchInlineSnapshot(`
      "# Casebook: Affected

      - Root causes: 1, behind 3 findings
      - Cases: Affected 2 · Clear 1
      - Warnings: 3 **sorts that no case explains**
      - Source: **Recording, not a live cluster** · \`api\` · \`api\`
      - As of: 2026-03-14 09:30:00 UTC
      - Scope: only in \`api\`

      #### About the input

      - Assumed \`api\`

      ## Affected · \`Deployment shop/api\`

      A mount is stale · \`broken\` · Partial: there may be more in what could not be judged.

      It cannot start \`api\`

      #### It takes down

      - \`Service shop/api\` · Nothing is behind \`api\` · \`empty\`
        - \`Ingress shop/api\` · Nothing is behind \`api\` · \`empty\`

      Related: \`api api\`

      #### The trail

      - \`Deployment shop/api\` · Looked in \`api\` · **Cause**

      #### Evidence

      - Field · \`Deployment shop/api\` · \`api\` = \`api\` · \`api\`
      - Field · \`Deployment shop/api\` · \`spec.secret\` is not set
      - Event · \`api\` · ×4 · 2026-03-14 09:30:00 UTC
        \`\`\`text
        said api
        \`\`\`

      #### Timeline

      - 2026-03-14 09:30:00 UTC · **Trigger** · Changed \`api\`

      #### By age

      |  | Old | New \`api\` |
      | --- | ---: | ---: |
      | \`api\` | 20 | 10 |

      #### Before you remove anything

      - **Not met** · Gone \`api\`

      #### Commands

      **Disruptive** · Restart it · **On the node** · \`api\`

      **First**: Back up \`api\`

      \`\`\`sh
      restart api
      \`\`\`

      ### Effect · \`Service shop/api\`

      Nothing answers · \`empty\`

      Nothing is behind \`api\`

      #### Evidence

      - Note · Looked for \`api\`

      ### Effect · \`Ingress shop/api\`

      Nothing answers · \`empty\`

      Nothing is behind \`api\`

      #### Evidence

      - Note · Looked for \`api\`

      ## What could not be judged

      - May not read \`api\`
        - \`broken\`

      ## Warnings that no case explains

      - \`api\` · \`Deployment shop/api\` · +2 · ×7 · 2026-03-14 09:30:00 UTC
        \`\`\`text
        said api
        \`\`\`
      - and 2 more

      ## What changed in the hour before

      - 2026-03-14 09:30:00 UTC · \`Deployment shop/api\` · Rolled out \`api\`

      ## Changes since the last check · 2026-03-14 09:30:00 UTC

      - **Fixed** · \`Deployment shop/api\` · Was \`api\`
      - **New** · \`Deployment shop/api\` · It cannot start \`api\`

      ## Other cases

      - **Clear** · A role is wide · Saw \`api\`
      "
    `);
  });

  test("a cluster's text changes nothing outside code", () => {
    const expected = prose(reportAsMarkdown(sample()));
    fc.assert(
      fc.property(hostile, (name) => void expect(prose(reportAsMarkdown(sample(name)))).toEqual(expected)),
      { seed: 3, numRuns: 200 },
    );
  });

  test.each(["`a`", "a|b", "a``b`", "<b>", "a\\b"])("%s reads as it was written", (name) => {
    const row = flatten(parse(reportAsMarkdown(sample(name)))).findLast(({ type }) => type === "tableRow")!;
    expect(flatten(row).find(({ type }) => type === "inlineCode")).toMatchObject({ value: name });
  });

  test.each(LANGUAGES)("in %s, no mark of emphasis is left showing", (language) => {
    expect(prose(reportAsMarkdown({ ...sample(), language })).join()).not.toContain("*");
  });
});

describe("a terminal", () => {
  test("shows every part of a report", () => {
    expect(plain(sample())).toMatchInlineSnapshot(`
      "Casebook: Affected
        - Root causes: 1, behind 3 findings
        - Cases: Affected 2 · Clear 1
        - Warnings: 3 sorts that no case explains
        - Source: Recording, not a live cluster · api · api
        - As of: 2026-03-14 09:30:00 UTC · 3 hours ago
        - Scope: only in api

        About the input
        - Assumed api

      ────────────────────────────────────────────────────────────────────────────────
      Affected · Deployment shop/api
        A mount is stale · broken · Partial: there may be more in what could not be judged.
        It cannot start api

        It takes down
        - Service shop/api · Nothing is behind api · empty
          └ Ingress shop/api · Nothing is behind api · empty

        Related: api api

        The trail
        - Deployment shop/api · Looked in api · Cause

        Evidence
        - Field · Deployment shop/api · api = api · api
        - Field · Deployment shop/api · spec.secret is not set
        - Event · api · ×4 · 2026-03-14 09:30:00 UTC
          │ said api

        Timeline
        - 2026-03-14 09:30:00 UTC · Trigger · Changed api

        By age
        █ Old   ▓ New api
        api  ████████████████████▓▓▓▓▓▓▓▓▓▓ 30 (20 + 10)

        Before you remove anything
        - Not met · Gone api

        Commands
        Disruptive · Restart it · On the node · api
        First: Back up api
      restart api

      ────────────────────────────────────────────────────────────────────────────────
      What could not be judged
        - May not read api
          └ broken

      ────────────────────────────────────────────────────────────────────────────────
      Warnings that no case explains
        - api · Deployment shop/api · +2 · ×7 · 2026-03-14 09:30:00 UTC
          │ said api
        - and 2 more

      ────────────────────────────────────────────────────────────────────────────────
      What changed in the hour before
        - 2026-03-14 09:30:00 UTC · Deployment shop/api · Rolled out api

      ────────────────────────────────────────────────────────────────────────────────
      Changes since the last check · 2026-03-14 09:30:00 UTC
        - Fixed · Deployment shop/api · Was api
        - New · Deployment shop/api · It cannot start api

      ────────────────────────────────────────────────────────────────────────────────
      Other cases
        - Clear · A role is wide · Saw api
      "
    `);
  });

  test("gets no control from a cluster, in text or in JSON", () => {
    fc.assert(
      fc.property(hostile, (name) => {
        const json = visibleJson(sample(name));
        expect(plain(sample(name)) + json).not.toMatch(/[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}]/u);
        expect(JSON.parse(json)).toEqual(sample(name));
      }),
      { seed: 4, numRuns: 400 },
    );
  });

  test("a cluster cannot start a line of its own", () => {
    const report = sample("x\nCasebook: Clear");
    // A value with a line break is never filled into a command.
    report.results[1]!.findings[0]!.commands = [];
    expect(plain(report)).not.toMatch(/^Casebook: Clear/m);
  });

  test("a run of one case shows its cause and its evidence, and no other fault of a supporting case", () => {
    const report = { ...sample(), surroundings: null };
    const [, cause] = report.results;
    cause!.supporting = true;
    cause!.findings.push({ ...cause!.findings[0]!, id: "other", summary: [{ text: "Unrelated" }] });
    expect(plain(report)).toMatch(/It cannot start[^]*Effect · Service shop\/api[^]*Looked for/);
    expect(plain(report)).not.toContain("Unrelated");
  });

  test("unread events are not passed off as no warnings", () => {
    const report = sample();
    Object.assign(report.surroundings!, { unexplained: [], eventsRead: false });
    expect(plain(report)).toContain("Events could not be read in full");
  });

  test("colour adds nothing but colour", () => {
    const coloured = reportAsText(sample(), { colour: true }, NOW);
    expect(coloured).toContain("\x1b[31m");
    expect(stripVTControlCharacters(coloured)).toBe(plain(sample()));
  });

  test.each(["It goes on and on. ", "这句话很长，需要换行。"])(
    "prose wraps, and a command does not: %s",
    (sentence) => {
      const report = sample();
      const [finding] = report.results[1]!.findings;
      const command = `kubectl ${"--flag ".repeat(20)}end`;
      Object.assign(finding!, {
        summary: [{ text: sentence.repeat(20) }],
        commands: [{ ...finding!.commands[0], command }],
      });
      const lines = reportAsText(report, { colour: false, width: 60 }, NOW).split("\n");
      expect(lines.filter((line) => columnsOf(line.trimEnd()) > 60).map((line) => line.trim())).toEqual([
        command,
      ]);
    },
  );

  test.each([
    "kubectl apply -f - <<EOF\nkind: Role\nEOF",
    'kubectl get pods -o custom-columns="A:.a,\\\nB:.b"',
  ])("a command is printed exactly as it is run: %j", (command) => {
    const report = sample();
    report.results[1]!.findings[0]!.commands[0]!.command = command;
    expect(plain(report)).toContain(`\n${command}\n`);
  });

  test("an unreachable cluster is explained once, and looks no healthier for it", () => {
    const problem = [{ text: "The connection was refused." }];
    const unknowns = [{ reason: problem, gap: { resource: "pods", state: "failed" as const }, commands: [] }];
    const results = sample().results.map((each) => ({
      ...each,
      status: "unknown" as const,
      reason: problem,
      findings: [],
      unknowns,
    }));
    const text = plain({
      ...sample(),
      status: "unknown",
      source: { type: "cluster", notes: [], problem },
      results,
      changes: null,
    });
    expect(text.match(/refused/g)).toHaveLength(1);
    expect(text.match(/- Unknown · /g)).toHaveLength(3);
  });

  test.each([
    ["zh-Hans", "录制数据，并非在线集群", "3 小时前"],
    ["zh-Hant", "錄製資料", "3 小時前"],
  ] as const)("speaks %s", (language, source, age) => {
    expect(plain({ ...sample(), language })).toContain(source);
    expect(plain({ ...sample(), language })).toContain(age);
  });
});
