import type { Case } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { type Finding, type Result, worstOf } from "@/lib/diagnosis/diagnosis";
import { formatPlain } from "@/lib/i18n/format";
import type { Place } from "@/lib/knowledge/article";
import { placeholdersIn } from "@/lib/knowledge/placeholders";
import { commandText, presentPlain } from "@/lib/report/present";
import { type ObjectRef, refKey } from "@/lib/snapshot/objects";
import type { Snapshot } from "@/lib/snapshot/snapshot";
import { readPaste, withPaste } from "@/lib/sources/paste/paste";
import type { Lab, Trial } from "./scenario";
import { waitFor } from "./wait-for";

export interface RunningTrial extends Trial {
  /** Checks until `pick` finds something in the result. On giving up, it shows the last result in full. */
  checkUntil<T>(what: string, pick: (result: Result) => T | undefined | false): Promise<T>;
}

/** The lab is one cluster, so it is Rancher's local cluster too. */
export function runIn(lab: Lab): (place: Place, script: string) => Promise<string> {
  return (place, script) => (place === "node" ? lab.onNode(script) : lab.shell(script));
}

export function ahead(snapshot: Snapshot, milliseconds: number): Snapshot {
  return { ...snapshot, takenAt: new Date(Date.parse(snapshot.takenAt) + milliseconds).toISOString() };
}

/** `readWith` gets the options of each check. What `isOthers` picks is left out of every result. */
export function trialOf<Options extends object>(
  subject: Case,
  readWith: (options?: Options) => Promise<Snapshot>,
  runOn: (place: Place, script: string) => Promise<string>,
  isOthers: (object: ObjectRef) => boolean = () => false,
): RunningTrial & { check(options?: Options & { paste?: string }): Promise<Result> } {
  const { article } = subject;
  let lead = 0;
  let show = (): string => "";

  const check = async (options?: Options, paste?: string): Promise<Result> => {
    const snapshot = ahead(await readWith(options), lead);
    const pasted = paste === undefined ? undefined : readPaste(paste, [article]);
    const diagnosis = diagnose(withPaste(snapshot, pasted), [subject]);
    const [result] = diagnosis.results.map((each) => without(isOthers, each));
    if (!result) throw new Error(`${article.slug} gave no result.`);
    show = () =>
      JSON.stringify(presentPlain({ ...diagnosis, results: [result] }, [article], "en").results[0]);
    return result;
  };

  const checkUntil = <T>(
    what: string,
    pick: (result: Result) => T | undefined | false,
    paste?: string,
  ): Promise<T> =>
    waitFor(what, async () => pick(await check(undefined, paste))).catch((cause: unknown) => {
      throw new Error(`${String(cause)}\nThe last result was: ${show()}`, { cause });
    });

  return {
    check: (options?: Options & { paste?: string }) => check(options, options?.paste),
    checkUntil,
    findingOn(name, { says, message, paste } = {}) {
      const isWanted = ({ object, summary }: Finding): boolean =>
        object.name === name &&
        (!says || says.test(formatPlain(summary, "en"))) &&
        (!message || summary.id.endsWith(`.${message}`));
      const what = `a finding on ${name} that says ${String(says ?? message ?? "anything")}`;
      return checkUntil(what, ({ findings }) => findings.find(isWanted), paste);
    },
    advanceClock(milliseconds) {
      lead += milliseconds;
    },
    async run({ commands }, id, open = {}) {
      const command = commands.find((each) => each.id === id);
      if (!command)
        throw new Error(`No command "${id}" among: ${commands.map((each) => each.id).join(", ")}`);
      const script = commandText({ ...command, values: { ...open, ...command.values } });
      const unfilled = placeholdersIn(script);
      if (unfilled.length > 0)
        throw new Error(`The command "${id}" has no value for: ${unfilled.join(", ")}`);
      return runOn(command.on, script);
    },
  };
}

export function affectedFinding({ findings }: Result, victim: ObjectRef): Finding | undefined {
  return findings.find(({ status, object }) => status === "affected" && refKey(object) === refKey(victim));
}

function without(isOthers: (object: ObjectRef) => boolean, result: Result): Result {
  const findings = result.findings.filter(({ object }) => !isOthers(object));
  const doubts = result.doubts.filter(({ object }) => !object || !isOthers(object));
  if (findings.length + doubts.length === result.findings.length + result.doubts.length) return result;
  const rest = result.gaps.length + doubts.length > 0 ? "unknown" : "clear";
  return { ...result, findings, doubts, status: worstOf([...findings.map(({ status }) => status), rest]) };
}
