import type { z } from "zod";
import { defineMessages, term } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { isRecord } from "@/lib/snapshot/objects";
import {
  type ClusterEntry,
  clusterSchema,
  contextSchema,
  serverSchema,
  type UserEntry,
  userSchema,
} from "./kubeconfig-schema";
import { parseDocuments } from "./kubeconfig-text";

const say = defineMessages("kubeconfig", {
  noContexts: {
    en: "This is not a kubeconfig with a context in it. `kubectl config view --flatten --minify` prints one.",
    "zh-Hans": "这不是包含上下文的 kubeconfig。可以用 `kubectl config view --flatten --minify` 导出一份。",
  },
  chooseContext: {
    en: "The kubeconfig has no current context. Choose one of {known}.",
    "zh-Hans": "kubeconfig 没有设置当前上下文。请从 {known} 中选择一个。",
  },
  noSuchContext: {
    en: "The kubeconfig has no context {name}. It has {known}.",
    "zh-Hans": "kubeconfig 中没有上下文 {name}，现有的是 {known}。",
  },
  missingEntry: {
    en: "The context refers to {name}, which is not under {section} in the kubeconfig. Was it copied whole?",
    "zh-Hans": "上下文引用了 {name}，但 kubeconfig 的 {section} 中没有这一项。请确认是否复制完整。",
  },
  twoEntries: {
    en: "The kubeconfig has {name} more than once under {section}. Remove or rename one.",
    "zh-Hans": "kubeconfig 的 {section} 中有多个 {name}。请删除或重命名其中之一。",
  },
  badField: {
    en: "In the kubeconfig, {field} of {name} is missing or of the wrong type.",
    "zh-Hans": "kubeconfig 中 {name} 的 {field} 缺失或类型不对。",
  },
});

const SECTIONS = { contexts: "context", clusters: "cluster", users: "user" } as const;
type Section = keyof typeof SECTIONS;

interface Entry {
  body: unknown;
  /** Of the file that it came from: its relative paths start there. */
  folder: string;
  repeated?: true;
  /** Kept, since many contexts may share an entry. */
  parsed?: z.ZodSafeParseResult<unknown>;
}

/** Entries stay unchecked until they are chosen, so one that is broken does not spoil the others. */
export type Kubeconfig = { current?: string } & Record<Section, Map<string, Entry>>;

export interface ChosenContext {
  name: string;
  namespace?: string;
  cluster: ClusterEntry;
  user: UserEntry;
  folders: { cluster: string; user: string };
}

export interface ContextSummary {
  name: string;
  server?: string;
  namespace?: string;
}

/** As in kubectl, the first file to set a name or the current context wins. */
export function mergeKubeconfigs(files: readonly { text: string; folder: string }[]): Kubeconfig {
  const merged: Kubeconfig = { contexts: new Map(), clusters: new Map(), users: new Map() };
  for (const { text, folder } of files) {
    for (const document of parseDocuments(text).filter(isRecord)) {
      const current = document["current-context"];
      if (typeof current === "string" && current) merged.current ??= current;
      for (const section of ["contexts", "clusters", "users"] as const) {
        for (const [name, entry] of entriesIn(document, section, folder)) {
          if (!merged[section].has(name)) merged[section].set(name, entry);
        }
      }
    }
  }
  return merged;
}

export function refuseEmpty(config: Kubeconfig): void {
  if (config.contexts.size === 0) throw invalid(say.noContexts());
}

export function chooseContext(config: Kubeconfig, wanted?: string): ChosenContext {
  refuseEmpty(config);
  const name = wanted || defaultContext(config) || config.current;
  if (!name || !config.contexts.has(name)) {
    const known = [...config.contexts.keys()];
    throw invalid(name ? say.noSuchContext({ name, known }) : say.chooseContext({ known }));
  }
  const [context] = entryOf(config, "contexts", name, contextSchema);
  const [cluster, clusterFolder] = entryOf(config, "clusters", context.cluster, clusterSchema);
  const [user, userFolder] = context.user
    ? entryOf(config, "users", context.user, userSchema)
    : [userSchema.parse({}), ""];
  const folders = { cluster: clusterFolder, user: userFolder };
  return { name, namespace: context.namespace, cluster, user, folders };
}

/** The current context, or else the only one. */
export function defaultContext({ current, contexts }: Kubeconfig): string | undefined {
  if (current) return contexts.has(current) ? current : undefined;
  return contexts.size === 1 ? [...contexts.keys()][0] : undefined;
}

export function summariseContexts({ contexts, clusters }: Kubeconfig): ContextSummary[] {
  return [...contexts].map(([name, { body }]) => {
    const context = contextSchema.safeParse(body).data;
    const cluster = context && clusters.get(context.cluster)?.body;
    const url = isRecord(cluster) ? URL.parse(serverSchema.safeParse(cluster.server).data ?? "") : null;
    // Rebuilt from its parts, since a password or a query may be in it.
    const server = url?.host ? `${url.protocol}//${url.host}${url.pathname.replace(/\/$/, "")}` : undefined;
    return { name, server, namespace: context?.namespace };
  });
}

function entriesIn(document: Record<string, unknown>, section: Section, folder: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const items = document[section];
  for (const item of Array.isArray(items) ? items.filter(isRecord) : []) {
    if (typeof item.name !== "string" || !item.name) continue;
    const body = item[SECTIONS[section]] ?? {};
    entries.set(item.name, { body, folder, ...(entries.has(item.name) && { repeated: true }) });
  }
  return entries;
}

function entryOf<T>(config: Kubeconfig, section: Section, name: string, schema: z.ZodType<T>): [T, string] {
  const entry = config[section].get(name);
  if (!entry) throw invalid(say.missingEntry({ name, section: term(section) }));
  if (entry.repeated) throw invalid(say.twoEntries({ name, section: term(section) }));
  const parsed = (entry.parsed ??= schema.safeParse(entry.body)) as z.ZodSafeParseResult<T>;
  if (parsed.success) return [parsed.data, entry.folder];
  const field = parsed.error.issues[0]?.path[0] ?? SECTIONS[section];
  throw invalid(say.badField({ name, field: term(String(field)) }));
}
