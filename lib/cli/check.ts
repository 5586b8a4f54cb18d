import type { Case } from "@/lib/diagnosis/check";
import type { Diagnosis } from "@/lib/diagnosis/diagnosis";
import { statusBeyondMutes } from "@/lib/diagnosis/muting";
import type { Language } from "@/lib/i18n/languages";
import { defineMessages, type Message, term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { explainGap } from "@/lib/report/explain-gap";
import { reportAsJUnit } from "@/lib/report/junit";
import { reportAsMarkdown } from "@/lib/report/markdown";
import { presentPlain, presentRich } from "@/lib/report/present";
import { caseForProblem, UNREACHABLE_CASE } from "@/lib/report/problem-case";
import { reportAsText } from "@/lib/report/text";
import { visibleJson } from "@/lib/report/text-safety";
import { type Catalogue, selectCases } from "@/lib/services/catalogue";
import { type CheckSource, pasteUnused, runChecksWithGaps } from "@/lib/services/check";
import { evidenceIn, localCluster, MOST_PASTE_BYTES } from "@/lib/services/check-inputs";
import { catalogueIn } from "./cases-dir";
import { EXIT, exitCodeOf, type FailOn } from "./exit-code";
import { readInput } from "./input";
import { say } from "./messages";
import { showingProgress } from "./progress";
import { tuneForShortRun } from "./short-run";
import { print, terminalOf, warn } from "./terminal";

const sayOfProblem = defineMessages("cli", {
  explainedBy: {
    en: "{problem} Add `--case {slug}` for the steps to take.",
    "zh-Hans": "{problem}加上 `--case {slug}` 可查看排查步骤。",
  },
});

export interface CheckOptions {
  kubeconfig?: string;
  context?: string;
  namespace?: string[];
  case?: string[];
  from?: string[];
  recording?: true;
  paste?: string;
  output?: "text" | "json" | "markdown" | "junit";
  failOn?: FailOn;
  timeout?: number;
  casesDir?: string;
}

/** Gives the exit code. */
export async function check(options: CheckOptions, language: Language): Promise<number> {
  if ([options.paste, ...(options.from ?? [])].filter((path) => path === "-").length > 1)
    throw new Problem("invalid", say.inputTwice());
  const catalogue = await catalogueIn(options.casesDir);
  const cases = selectCases(catalogue.cases, options.case);
  const paste = options.paste
    ? evidenceIn({ text: await readInput(options.paste, MOST_PASTE_BYTES) }, cases)
    : undefined;
  if (options.paste && !paste) warn(pasteUnused(), language);

  tuneForShortRun();
  const source = await sourceOf(options);
  const request = {
    source,
    cases,
    catalogue: catalogue.cases,
    paste,
    namespaces: options.namespace,
    deadlineMs: options.timeout,
  };
  const { diagnosis, failedReads } =
    source.type === "cluster"
      ? await showingProgress(language, (onProgress) => runChecksWithGaps({ ...request, onProgress }))
      : await runChecksWithGaps(request);
  await print(render(diagnosis, catalogue, options, language));

  const { problem } = diagnosis.source;
  // That a cluster cannot be reached is a finding, but no verdict on what is in it.
  const statuses = diagnosis.results
    .filter((result) => !result.supporting && (!problem || result.case !== UNREACHABLE_CASE))
    .map((result) => statusBeyondMutes(result, result.gaps.length + result.doubts.length > 0));
  const code = exitCodeOf(statuses, failedReads.length > 0, options.failOn);
  const [failed] = failedReads;
  if (code === EXIT.noVerdict) warn(problem ? withArticle(problem, cases) : say.nothingJudged(), language);
  if (code === EXIT.readFailed && failed) warn(explainGap(failed), language);
  return code;
}

function withArticle(problem: Message, cases: readonly Case[]): Message {
  const slug = caseForProblem(problem);
  const isShown = cases.some(({ article }) => article.slug === slug);
  return slug && !isShown ? sayOfProblem.explainedBy({ problem, slug: term(slug) }) : problem;
}

async function sourceOf({ from, recording, paste, kubeconfig, context }: CheckOptions): Promise<CheckSource> {
  if (from) return { type: "files", paths: from };
  if (recording) return { type: "recording" };
  // A paste may come from anywhere, so it is only mixed with a cluster that was named.
  if (paste && !kubeconfig && !context) return { type: "none" };
  return localCluster({ path: kubeconfig, context });
}

function render(
  diagnosis: Diagnosis,
  { articles }: Catalogue,
  { output, failOn }: CheckOptions,
  language: Language,
): string {
  if (output === "json") return visibleJson(presentPlain(diagnosis, articles, language));
  if (output === "junit") return reportAsJUnit(presentPlain(diagnosis, articles, language), failOn);
  const report = presentRich(diagnosis, articles, language);
  return output === "markdown"
    ? reportAsMarkdown(report)
    : reportAsText(report, terminalOf(process.stdout), Date.now());
}
