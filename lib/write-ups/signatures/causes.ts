// The words that say which fault it is. They look and stand like names, but without one a sibling error would match.

import { KINDS, TROUBLE } from "./words";

const WORD = /^[a-z]{3,}$/;
const COMPOUND = /^[A-Za-z]+(?:[_-][A-Za-z]+)*$/;
const BEFORE_CAUSE =
  /(?:^| )(?:invalid|insufficient|malformed|unsupported|not enough|too (?:many|few)|out of|no (?:spare|free|more)|because of|due to)$/;
const AFTER_CAUSE = /^(?:corrupted|exceeded|exhausted|detected|violated|violation|mismatch|overflow|mode)$/;
const LABEL = /^(?:code|reason|cause|state|phase)$/;
const BEFORE_STATUS = /(?:^| )(?:got|received|returned|(?:responded|answered|failed) with)$/;
const ABSTRACT = /^[a-z]{4,}(?:tion|sion|ity|ness|ing)$/;

export function tellsCause(tokens: readonly { text: string; gap: string }[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!before || !token) return false;
  const { text, gap } = token;
  const previous = before.text.toLowerCase();
  const lead = gap === " " ? `${tokens[at - 2]?.text.toLowerCase() ?? ""} ${previous}` : "";
  const next = after?.gap === " " ? after.text : "";

  // "got 429 from the registry", and not "got 429 rows".
  if (/^[45]\d\d$/.test(text)) return BEFORE_STATUS.test(lead) && /^(?:|from|for|on|[A-Z].*)$/.test(next);
  if (WORD.test(text)) {
    if (next === "" && (BEFORE_CAUSE.test(lead) || (LABEL.test(previous) && /^(?:=|:? )$/.test(gap))))
      return true;
    const isLastVerdict = AFTER_CAUSE.test(next) && tokens[at + 2]?.gap !== " ";
    if (isLastVerdict && (next === "detected" || !KINDS.has(previous) || gap !== " ")) return true;
  }
  // What ends a message, set apart from it, is its reason, unless a kind announces a name.
  const isSetApart = /[:(=]/.test(gap) || text.startsWith("[") || previous === "with";
  if (after || !isSetApart || (gap.includes("=") && !LABEL.test(previous))) return false;
  return isReasonCode(text.replace(/^\W|\W$/g, "")) || (ABSTRACT.test(text) && !KINDS.has(previous));
}

/** `E4021`, or words run together that end in trouble: `QuotaExceeded`, `access_revoked`. */
function isReasonCode(text: string): boolean {
  if (/^E(?:RR)?[-_]?\d{3,5}$/.test(text)) return true;
  const words = COMPOUND.test(text) ? text.split(/[_-]|(?<=[a-z])(?=[A-Z])/) : [];
  const last = words.at(-1) ?? "";
  return words.length > 1 && (TROUBLE.test(last) || /^reached$/i.test(last));
}
