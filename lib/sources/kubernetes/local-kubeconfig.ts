// Kubeconfigs on the operator's own disk. They are trusted: the files and plugins that they name are used.
import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { defineMessages, term } from "@/lib/i18n/message";
import { invalid, isProblem } from "@/lib/i18n/problem";
import { decodeText } from "@/lib/sources/decode-text";
import { type Connection, isInCluster } from "./connection";
import { codeOf } from "./error-code";
import {
  chooseContext,
  type ContextSummary,
  defaultContext,
  type Kubeconfig,
  mergeKubeconfigs,
  summariseContexts,
} from "./kubeconfig-entries";

const say = defineMessages("local-kubeconfig", {
  noSuchFile: { en: "There is no file {file}.", "zh-Hans": "文件 {file} 不存在。" },
  unreadable: { en: "Could not read {file} ({code}).", "zh-Hans": "无法读取 {file}（{code}）。" },
  inFiles: { en: "{files}: {problem}", "zh-Hans": "{files}：{problem}" },
  nothingThere: {
    en: "Found no kubeconfig with a context at {files}. Name one with `--kubeconfig` or `KUBECONFIG`.",
    "zh-Hans": "在 {files} 没有找到包含上下文的 kubeconfig。请用 `--kubeconfig` 或 `KUBECONFIG` 指定。",
  },
});

/** A pipe, as in `--kubeconfig <(…)`, gives its content only once. */
const piped = new Map<string, string>();

export async function localContexts(
  file?: string,
): Promise<{ current?: string; contexts: ContextSummary[] }> {
  const config = await loadLocalKubeconfig(file);
  return { current: defaultContext(config), contexts: summariseContexts(config) };
}

/** The context is pinned, so a later `kubectl config use-context` cannot turn this into another cluster. */
export async function localConnection(choice: { path?: string; context?: string } = {}): Promise<Connection> {
  const config = await loadLocalKubeconfig(choice.path);
  if (config.contexts.size === 0) {
    if (!choice.path && !choice.context && isInCluster()) return { type: "in-cluster" };
    throw invalid(say.nothingThere({ files: filesFor(choice.path) }));
  }
  const { name } = chooseContext(config, choice.context);
  return { type: "local", ...(choice.path && { path: absolute(choice.path) }), context: name };
}

/** As kubectl finds it: the named file, else those of `KUBECONFIG` that exist, else `~/.kube/config`. */
export async function loadLocalKubeconfig(named?: string): Promise<Kubeconfig> {
  const found = [];
  for (const file of filesFor(named)) {
    const text = named ? await readNamedFile(file) : await readIfPresent(file);
    if (text !== undefined) found.push({ file, text, folder: path.dirname(file) });
  }
  try {
    return mergeKubeconfigs(found);
  } catch (error) {
    if (!isProblem(error)) throw error;
    throw invalid(say.inFiles({ files: found.map(({ file }) => file), problem: error.detail }));
  }
}

export async function readNamedFile(file: string): Promise<string> {
  const text = await readIfPresent(file);
  if (text === undefined) throw invalid(say.noSuchFile({ file }));
  return text;
}

export async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    const text = piped.get(file) ?? decodeText(await readFile(file));
    if (!(await stat(file)).isFile()) piped.set(file, text);
    return text;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw invalid(say.unreadable({ file, code: term(codeOf(error)) }));
  }
}

function filesFor(named: string | undefined): string[] {
  if (named) return [absolute(named)];
  const listed = (process.env.KUBECONFIG ?? "").split(path.delimiter).filter(Boolean);
  return listed.length > 0 ? [...new Set(listed.map(absolute))] : [path.join(homedir(), ".kube", "config")];
}

/** A shell leaves the tilde in `--kubeconfig=~/x`. */
function absolute(file: string): string {
  return path.resolve(file.replace(/^~(?=[/\\])/, homedir));
}
