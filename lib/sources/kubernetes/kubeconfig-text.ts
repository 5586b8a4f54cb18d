import { Composer, type CST } from "yaml";
import { defineMessages } from "@/lib/i18n/message";
import { invalid, Problem } from "@/lib/i18n/problem";
import { MOST_LEVELS } from "@/lib/nesting";
import { boundedTokens, valueOf } from "@/lib/yaml-tokens";

const say = defineMessages("kubeconfig-text", {
  tooLarge: {
    en: "A kubeconfig may be 2 MB at most. `kubectl config view --flatten --minify` prints one context alone.",
    "zh-Hans": "kubeconfig 不能超过 2 MB。`kubectl config view --flatten --minify` 可以只导出一个上下文。",
  },
  tooMany: {
    en: "A kubeconfig may have {most, number} YAML tokens at most. `kubectl config view --flatten --minify` prints one context alone.",
    "zh-Hans":
      "kubeconfig 最多只能包含 {most, number} 个 YAML 词法单元。`kubectl config view --flatten --minify` 可以只导出一个上下文。",
  },
  tabs: {
    en: "Line {line} of the kubeconfig is indented with a tab, which YAML forbids. Use spaces.",
    "zh-Hans": "kubeconfig 第 {line} 行使用了制表符缩进，YAML 不允许这样写。请改用空格。",
  },
  tooDeep: {
    en: "The kubeconfig nests deeper than {levels} levels.",
    "zh-Hans": "kubeconfig 的嵌套超过了 {levels} 层。",
  },
  badAliases: {
    en: "The kubeconfig has too many YAML aliases, or one with no anchor. `kubectl config view --flatten --minify` prints it without them.",
    "zh-Hans":
      "kubeconfig 中的 YAML 别名过多，或引用了不存在的锚点。`kubectl config view --flatten --minify` 的输出不含别名。",
  },
  syntax: {
    en: "The kubeconfig is not valid YAML or JSON: see line {line}. Copy it again, whole and with its indentation.",
    "zh-Hans": "kubeconfig 不是合法的 YAML 或 JSON，问题在第 {line} 行。请连同缩进重新完整复制。",
  },
});

const MOST_BYTES = 2 * 1024 * 1024;
const MOST_ALIASES = 1000;
/** Room for about two thousand contexts. */
const MOST_TOKENS = 200_000;

const FIRST_LINE = /^\s*(?:["']?[\w-]+["']?:(?:\s|$)|\{)/;
const FENCE = /^\s*(?:```|~~~)/;
/** A shell's prompt, as it is left under a command's output. */
const PROMPT = /^(?:[$%>❯➜]|PS |[A-Z]:\\|[[(]|[\w.-]+@|(?:ba|z)?sh-\d|EOF$)/;

export function refuseOversized(text: string): void {
  if (Buffer.byteLength(text) > MOST_BYTES) throw new Problem("too-large", say.tooLarge());
}

/** The YAML or JSON documents in a text. The parser's errors quote the source, so only their place is passed on. */
export function parseDocuments(text: string): unknown[] {
  const source = unwrap(text);
  // Without numbers in the schema, a name or token made of digits stays as it was written.
  const composer = new Composer({
    schema: "failsafe",
    customTags: ["null", "bool"],
    merge: true,
    uniqueKeys: false,
    logLevel: "error",
  });
  return [...composer.compose(tokensOf(source))].map((document): unknown => {
    const [error] = document.errors;
    if (error) {
      const line = source.slice(0, error.pos[0]).split("\n").length;
      throw invalid(error.code === "TAB_AS_INDENT" ? say.tabs({ line }) : say.syntax({ line }));
    }
    try {
      return valueOf(document, MOST_ALIASES);
    } catch {
      throw invalid(say.badAliases());
    }
  });
}

function tokensOf(source: string): Iterable<CST.Token> {
  return boundedTokens(source, {
    tokens: MOST_TOKENS,
    aliases: MOST_ALIASES,
    refusals: {
      tokens: () => new Problem("too-large", say.tooMany({ most: MOST_TOKENS })),
      aliases: () => invalid(say.badAliases()),
      levels: () => invalid(say.tooDeep({ levels: MOST_LEVELS })),
    },
  });
}

/** Blanks what a terminal or a chat puts around a file, so that lines keep their numbers. */
function unwrap(text: string): string {
  const lines = text
    .replace(/[\uFEFF\u200B]/g, "")
    .replace(/[\u00A0\u3000]/g, " ")
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const start = lines.findIndex((line) => FIRST_LINE.test(line));
  if (start < 0) return "";
  const fence = lines.findIndex((line, index) => index > start && FENCE.test(line));
  const body = lines.slice(start, fence < 0 ? undefined : fence);

  // The margin is taken from a later line, since a trimmed paste has lost that of its first.
  const margin =
    body
      .slice(1)
      .find((line) => /^\s*(?:clusters|contexts|users):/.test(line))
      ?.search(/\S/) ?? 0;
  const dedented = body.map((line) => line.slice(Math.min(margin, Math.max(0, line.search(/\S/)))));
  while (dedented.at(-1) === "" || PROMPT.test(dedented.at(-1) ?? "")) dedented.pop();
  return `${"\n".repeat(start)}${dedented.join("\n")}\n`;
}
