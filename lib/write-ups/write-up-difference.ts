// Apart from `difference.ts`, which every article's page loads, because the YAML library is large.
import { stringify } from "yaml";
import { type Difference, textDifference } from "./difference";
import type { WriteUp } from "./write-up";

export function writeUpDifference(before: WriteUp | undefined, after: WriteUp): Difference {
  return [
    ...textDifference(before ? fieldsOf(before) : "", fieldsOf(after)),
    ...textDifference(before?.markdown ?? "", after.markdown),
  ];
}

function fieldsOf({ title, summary, language, area, tags, signatures, check }: WriteUp): string {
  const fields = { title, summary, language, area, tags, signatures, check };
  return stringify(fields, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();
}
