import { remembering } from "@/lib/remembering";
import { withoutColours } from "@/lib/without-colours";
import { CREDENTIAL_FORMS } from "./credential-forms";

export const REDACTED = "[redacted]";

const MOST_READ_CHARACTERS = 32_000;
const MOST_KEPT_CHARACTERS = 4000;

/** Removes what looks like a credential from free text, and each of the values that are known to be one. */
export function scrub(text: string, knownSecrets: readonly string[] = []): string {
  // Colour codes would part a name from its value.
  let clean = withoutColours(text);
  for (const secret of knownSecrets) clean = clean.replaceAll(secret, REDACTED);
  clean = redact(startOf(clean), () => undefined);
  if (clean.length <= MOST_KEPT_CHARACTERS) return clean;
  // A message ends with its cause, so the middle is what goes.
  return `${clean.slice(0, MOST_KEPT_CHARACTERS / 2)} … ${clean.slice(-MOST_KEPT_CHARACTERS / 2)}`;
}

/** `scrub` for the length of one read, in which thousands of objects say the same thing. */
export function scrubber(): typeof scrub {
  const remembered = remembering<string>();
  return (text, knownSecrets) =>
    text.length > MOST_KEPT_CHARACTERS || knownSecrets?.length
      ? scrub(text, knownSecrets)
      : remembered(text, () => scrub(text));
}

/** What `scrub` would remove. */
export function credentialsIn(text: string): string[] {
  const found: string[] = [];
  redact(startOf(text), (secret) => found.push(secret));
  return found;
}

/** Cut between words, so that no half of a secret is left that its pattern would miss. */
function startOf(text: string): string {
  if (text.length <= MOST_READ_CHARACTERS) return text;
  const ends = [" ", '"', "\n", "，"].map((mark) => text.lastIndexOf(mark, MOST_READ_CHARACTERS));
  return `${text.slice(0, Math.max(0, ...ends))} …`;
}

function redact(text: string, onSecret: (secret: string) => void): string {
  let clean = text;
  for (const { pattern, isHarmless } of CREDENTIAL_FORMS) {
    clean = clean.replace(pattern, (match: string, ...rest: unknown[]) => {
      // After the groups come the offset and the text.
      const secret = String(rest.at(-3));
      const before = match.slice(0, -secret.length);
      if (secret.startsWith(REDACTED) && secret.length <= REDACTED.length + 2) return match;
      if (isHarmless?.(secret, before)) return match;
      const bare = secret.trimEnd();
      onSecret(bare);
      return before + REDACTED + secret.slice(bare.length);
    });
  }
  return clean;
}
