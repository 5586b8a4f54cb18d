import { remembering } from "@/lib/remembering";
import { SECRET_WORD } from "./credential-forms";
import { isRecord } from "./objects";
import { credentialsIn } from "./scrub";

const CONTAINER_LISTS = ["containers", "initContainers", "ephemeralContainers"];
const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
const SHORTEST_SECRET = 4;
const SHORTEST_LINE = 16;

const SECRET_NAME = new RegExp(
  `${SECRET_WORD}|auth|dsn|salt|cookie|connection_?string|(?:^|[_-])(?:key|pw)(?:[_-]|$)`,
  "i",
);
/** `SECRET_NAME=regcred` and `AUTH_MODE=token` hold words that Kubernetes' own messages need. */
const ABOUT_A_SECRET = /[_-](?:name|namespace|file|path|dir|mode|type|method|enabled|ttl)$/i;
const SETTING = /^(?:true|false|none|enabled|disabled|\d{1,3})$/i;

/** A container's variables and headers, and its command lines. */
interface Settings {
  variables: { name: string; value: string }[];
  commands: string[][];
}

/**
 * Builds the function that finds the values in a pod's environment and command lines that look secret, as they
 * may show in a message, longest first. Replicas are listed together, so it remembers its last answers.
 */
export function podSecretsFinder(): (pod: Record<string, unknown>) => string[] {
  const remembered = remembering<string[]>();
  return ({ metadata, spec }) => {
    if (!isRecord(spec)) return [];
    const containers = CONTAINER_LISTS.flatMap((list) => recordsIn(spec[list]));
    const settings = containers.map(settingsOf);
    const secrets = remembered(JSON.stringify(settings), () => secretsIn(settings));
    if (secrets.length === 0) return secrets;
    const shown = identifiersOf(metadata, spec, containers);
    return secrets.some((each) => shown.has(each)) ? secrets.filter((each) => !shown.has(each)) : secrets;
  };
}

/** The secrets of many pods, indexed so that searching a text takes no longer as they grow in number. */
export class SecretIndex {
  readonly #secrets = new Set<string>();
  readonly #lengthsByStart = new Map<string, Set<number>>();

  add(secrets: readonly string[]): void {
    for (const secret of secrets) {
      const start = secret.slice(0, SHORTEST_SECRET);
      this.#secrets.add(secret);
      this.#lengthsByStart.set(start, (this.#lengthsByStart.get(start) ?? new Set()).add(secret.length));
    }
  }

  /** Those that the text holds, longest first. */
  foundIn(text: string): string[] {
    const found = new Set<string>();
    for (let at = 0; at < text.length; at++) {
      for (const length of this.#lengthsByStart.get(text.slice(at, at + SHORTEST_SECRET)) ?? []) {
        const candidate = text.slice(at, at + length);
        if (this.#secrets.has(candidate)) found.add(candidate);
      }
    }
    return [...found].sort((a, b) => b.length - a.length);
  }
}

/** Findings show these anyway. Redacting one would break the messages that name it, and give the password away. */
function identifiersOf(
  metadata: unknown,
  spec: Record<string, unknown>,
  containers: Record<string, unknown>[],
): Set<unknown> {
  const named = [...containers, ...recordsIn(spec.volumes), ...recordsIn(spec.imagePullSecrets)];
  const images = containers.flatMap(({ image }) => (typeof image === "string" ? image : []));
  return new Set([
    ...(isRecord(metadata) ? [metadata.name, metadata.namespace] : []),
    ...named.map(({ name }) => name),
    ...images.flatMap((image) => [image, ...image.split(/[/:@]/)]),
  ]);
}

function settingsOf(container: Record<string, unknown>): Settings {
  const hooks = isRecord(container.lifecycle) ? Object.values(container.lifecycle) : [];
  const actions = recordsIn([...PROBES.map((probe) => container[probe]), ...hooks]);
  const requests = recordsIn(actions.map(({ httpGet }) => httpGet));
  const variables = [...recordsIn(container.env), ...requests.flatMap((get) => recordsIn(get.httpHeaders))];
  return {
    variables: variables.filter(isLiteral),
    commands: [container, ...recordsIn(actions.map(({ exec }) => exec))].map(({ command, args }) =>
      ([] as unknown[]).concat(command, args).filter((word) => typeof word === "string"),
    ),
  };
}

function isLiteral(variable: Record<string, unknown>): variable is Settings["variables"][number] {
  return typeof variable.name === "string" && typeof variable.value === "string";
}

function secretsIn(settings: Settings[]): string[] {
  const secrets = settings.flatMap(({ variables, commands }) => [
    ...variables.flatMap(({ name, value }) => secretsInVariable(name, value)),
    ...commands.flatMap(secretsInArguments),
  ]);
  return [...new Set(secrets.filter(couldBeSecret).flatMap(spellingsOf))].sort((a, b) => b.length - a.length);
}

function recordsIn(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

function secretsInVariable(name: string, value: string): string[] {
  const isSecret = (SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name)) || looksRandom(value);
  // Most values are one short lower-case word, in which no form can match.
  const parts = /^[a-z\d.-]{0,16}$/.test(value) ? [] : credentialsIn(value);
  return isSecret ? [value, ...parts] : parts;
}

function secretsInArguments(words: string[]): string[] {
  if (words.length === 0) return [];
  const byFlag = words.flatMap((word, at) => {
    const [, name, value] = /^(-{0,2}[\w.-]+)=(.*)$/s.exec(word) ?? [];
    if (name !== undefined && value !== undefined) return secretsInVariable(name, value);
    const flag = words[at - 1] ?? "";
    return word.startsWith("-") ? [] : secretsInVariable(/^-[\w.-]+$/.test(flag) ? flag : "", word);
  });
  return [...byFlag, ...credentialsIn(words.join(" "))];
}

function looksRandom(value: string): boolean {
  if (/^[0-9a-f]{32,}$/i.test(value)) return true;
  return /^\S{12,}$/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);
}

function couldBeSecret(value: string): boolean {
  return value.trim().length >= SHORTEST_SECRET && !SETTING.test(value);
}

/** As it is, inside JSON, inside a URL, in base64, and line by line, as a log would hold a key. */
function spellingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [
    secret.trim(),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(bytes.toString()),
    bytes.toString("base64"),
    ...secret.split("\n").flatMap((line) => (line.trim().length >= SHORTEST_LINE ? line.trim() : [])),
  ];
}
