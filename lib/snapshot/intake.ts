import { withoutColours } from "@/lib/without-colours";
import type { Condition } from "./conditions";
import { conditionsIn, type CustomResource } from "./custom-resources";
import { type Kind, resourceName } from "./kinds";
import { type Need, objectsNeeds } from "./needs";
import { type Event, isRecord, type KubeObject, type ObjectRef } from "./objects";
import { podSecretsFinder, SecretIndex } from "./pod-secrets";
import { scrub, scrubber } from "./scrub";
import type { Read } from "./snapshot";
import { trimmerFor } from "./trim";

const CONTAINER_ID = /^(?:containerd|cri-o|docker):\/\/[\da-f]{64}$/;

/**
 * The one way into a snapshot, whatever the source: it trims each object to the needs and scrubs its
 * messages. It alone sees environment values and arguments, and holds those that look secret until reading ends.
 */
export class Intake {
  readonly #needs: readonly Need[];
  readonly #trimmers = new Map<Kind, ReturnType<typeof trimmerFor>>();
  readonly #trimToMetadata = trimmerFor([]);
  readonly #scrub = scrubber();
  readonly #secretsInPod = podSecretsFinder();
  readonly #secretsByPod = new Map<string, string[]>();
  readonly #everySecret = new SecretIndex();
  readonly #customConditions: Condition[] = [];

  constructor(needs: readonly Need[]) {
    this.#needs = needs;
  }

  /** Gives nothing for what is not an object with a name. */
  admit(kind: Kind, raw: unknown): KubeObject | undefined {
    if (!isRecord(raw) || !isRecord(raw.metadata) || typeof raw.metadata.name !== "string") return undefined;
    const trimmed = this.#trimmer(kind)(raw);
    trimmed.kind = kind.kind;
    const object = trimmed as unknown as KubeObject;
    if (!kind.namespaced || typeof raw.metadata.namespace !== "string") delete object.metadata.namespace;
    const secrets = kind.kind === "Pod" ? this.#secretsInPod(raw) : [];
    if (secrets.length > 0) this.#secretsByPod.set(podKey(object.metadata), secrets);
    this.#everySecret.add(secrets);
    // An event may arrive before its pod, so it waits for `finish`.
    if (kind.kind !== "Event") this.#scrubMessages(object, secrets);
    return object;
  }

  /** Keeps metadata and conditions alone, and gives nothing for an object with no conditions. */
  admitCustom(raw: unknown): CustomResource | undefined {
    if (!isRecord(raw) || !isRecord(raw.metadata) || typeof raw.metadata.name !== "string") return undefined;
    const { apiVersion, kind } = raw;
    const conditions = conditionsIn(raw);
    if (typeof apiVersion !== "string" || typeof kind !== "string" || conditions.length === 0)
      return undefined;
    for (const condition of conditions) {
      condition.type &&= scrub(condition.type);
      condition.status &&= scrub(condition.status);
      this.#scrubCondition(condition);
    }
    this.#customConditions.push(...conditions);
    return { ...this.#trimToMetadata(raw), apiVersion, kind, status: { conditions } } as CustomResource;
  }

  scrubLogLine(pod: ObjectRef, line: string): string {
    return scrub(line, this.#secretsByPod.get(podKey(pod)));
  }

  /** A pasted line may come from any pod, so call this once every pod is in. */
  scrubPasted(text: string): string {
    return scrub(text, this.#everySecret.foundIn(withoutColours(text)));
  }

  /** Call once every list is in. */
  finish(reads: readonly Read[]): void {
    // In files, a custom resource may come before the pod whose secret it quotes.
    for (const condition of this.#customConditions.splice(0)) this.#scrubCondition(condition);
    for (const { objects } of reads) {
      for (const object of objects) {
        if (object.kind !== "Event") continue;
        const { involvedObject } = object as Partial<Event>;
        this.#scrubMessages(object, this.#secretsByPod.get(podKey(involvedObject ?? {})) ?? []);
      }
    }
  }

  #scrubMessages(value: unknown, secrets: readonly string[]): void {
    if (typeof value !== "object" || value === null) return;
    const fields = value as Record<string, unknown>;
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) this.#scrubField(fields, at, value[at], secrets);
    } else for (const field in fields) this.#scrubField(fields, field, fields[field], secrets);
  }

  #scrubField(
    holder: Record<string, unknown>,
    field: string | number,
    value: unknown,
    secrets: readonly string[],
  ): void {
    if (typeof value !== "string") this.#scrubMessages(value, secrets);
    else if (field === "message") holder[field] = this.#scrub(value, secrets);
    // A URL in any other field, such as a probe's path, may carry a login or a token.
    else if (value.includes("?") || (value.includes("://") && !CONTAINER_ID.test(value)))
      holder[field] = this.#scrub(value);
  }

  #scrubCondition(condition: Condition): void {
    // Some operators put a whole error in the reason.
    condition.reason &&= this.scrubPasted(condition.reason);
    condition.message &&= this.scrubPasted(condition.message);
  }

  #trimmer(kind: Kind): ReturnType<typeof trimmerFor> {
    let trimmer = this.#trimmers.get(kind);
    if (!trimmer) {
      // By name, since a reader may pass a copy of the kind with the version that its server has.
      const resource = resourceName(kind);
      trimmer = trimmerFor(objectsNeeds(this.#needs).filter((need) => resourceName(need.kind) === resource));
      this.#trimmers.set(kind, trimmer);
    }
    return trimmer;
  }
}

function podKey({ namespace, name }: { namespace?: string; name?: string }): string {
  return `${namespace ?? ""}/${name ?? ""}`;
}
