// What a team's check may never see. It reads kinds that Casebook knows nothing of, so fields are judged by name.
import { type Kind, kinds, resourceName } from "../kinds";
import type { FieldPath } from "../needs";
import { safeFieldsOf } from "../rancher/safe-fields";
import { COPYING_ANNOTATION, LABEL_MAPS, NEVER_KEPT } from "../trim";

const CREDENTIAL =
  /pass(?:word|wd|phrase|code)|pwd|secret|token|credential|kubeconfig|docker ?(?:config|cfg)|apikey|(?:private|access|license|signing|encryption) ?key|connection ?string|\b(?:pass|pw|pin|psk|creds?|keys?|auths?|authorization|bearer|jwt|hmac|dsn|salt|cookies?|keytab|keystore|webhook ur[li]|manifest url)\b/;
/** As settings files spell them: `requirepass`, `rootpw`, `masterauth`, `sharedkey`. */
const RUN_TOGETHER =
  /(?<!\b(?:by|com|sur|over|under))pass\b|pw\b|(?:master|basic|proxy)auth\b|(?:account|app|auth|client|master|session|shared|ssh|tls)key\b/;
/** `secretName` and `tokenExpirationSeconds` tell of a credential, and hold none. */
const ABOUT_A_CREDENTIAL =
  / (?:names?|namespace|refs?|selector|file|path|dir|mode|type|method|policy|enabled|ttl|seconds|time|timestamp|algorithm|size)$/;
/** Command lines, scripts and whole files of settings. */
const FREE_FORM =
  /\b(?:commands?|cmd|args?|arguments|flags|scripts?|headers|values|values (?:content|object|yaml)|user ?data|cloud init|managed fields)$/;
const ENVIRONMENT = /\b(?:env|environment)(?:s| ?vars?| variables)?$/;

/** Kubernetes' own fields that only sound like one of the above, as `parent.field`. */
const HARMLESS =
  /^(?:(?:tolerations|taints|items|\w*Ref)\.key|match(?:Expressions|Fields)\.(?:key|values)|(?:volumes|sources)\.(?:secret|serviceAccountToken)|\w*\.(?:imagePullSecrets|automountServiceAccountToken|topologyKeys?|matchLabelKeys))$/;

const HOLDING_VALUES = [kinds.Secret, kinds.ConfigMap].map(resourceName);

function wordsIn(name: string): string {
  return name
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2 ")
    .replace(/[^A-Za-z]+/g, " ")
    .trim()
    .toLowerCase();
}

export function namesCredential(name: string): boolean {
  const words = wordsIn(name);
  return (CREDENTIAL.test(words) || RUN_TOGETHER.test(words)) && !ABOUT_A_CREDENTIAL.test(words);
}

export function namesEnvironment(name: string): boolean {
  return ENVIRONMENT.test(wordsIn(name));
}

/** Its keys are labels or the names of resources, so `secrets` or `command` means nothing special there. */
export function isKeyedByUser(name: string): boolean {
  return LABEL_MAPS.has(name) || name === "hard" || name === "used";
}

export function holdsCredential(field: string, parent: string): boolean {
  return !isKeyedByUser(parent) && !HARMLESS.test(`${parent}.${field}`) && namesCredential(field);
}

/** Whether the last field of a path is withheld, given that those above it are not. */
export function withholdsLast(kind: Kind, path: FieldPath, objectName?: string): boolean {
  const [field = "", parent = ""] = [path.at(-1), path.at(-2)];
  if (isOutsideSafeFields(kind, path, objectName)) return true;
  if (isKeyedByUser(parent) || HARMLESS.test(`${parent}.${field}`)) return false;
  if (parent === "annotations" && COPYING_ANNOTATION.test(field)) return true;
  if (field === "annotations") return HOLDING_VALUES.includes(resourceName(kind));
  if (namesEnvironment(parent)) return field !== "name" && field !== "valueFrom";
  return NEVER_KEPT.has(field) || FREE_FORM.test(wordsIn(field)) || namesCredential(field);
}

/** The start of a path, up to its first withheld field. Nothing, if it has none. */
export function withheldPartOf(kind: Kind, path: FieldPath): FieldPath | undefined {
  return path.map((_, index) => path.slice(0, index + 1)).find((start) => withholdsLast(kind, start));
}

function isOutsideSafeFields(kind: Kind, path: FieldPath, name?: string): boolean {
  const safe = safeFieldsOf(kind)?.({ metadata: { name } });
  if (!safe) return false;
  const [dotted, allowed] = [`${path.join(".")}.`, ["kind", "apiVersion", ...safe].map((each) => `${each}.`)];
  return !allowed.some((each) => each.startsWith(dotted) || dotted.startsWith(each));
}
