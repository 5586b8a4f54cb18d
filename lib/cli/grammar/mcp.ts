import type { Command } from "commander";
import { defineMessages } from "@/lib/i18n/message";
import { help } from "../help";
import type { McpOptions } from "../mcp/serve";
import { readDuration, single } from "../options";
import type { Parts } from "./parts";

const mcpHelp = defineMessages("mcpHelp", {
  mcp: {
    en: "serve search, articles and read-only checks to an MCP client, on standard input and output",
    "zh-Hans": "通过标准输入输出，向 MCP 客户端提供搜索、文章和只读检查",
  },
  context: {
    en: "the only context that may be checked (default: any in the kubeconfig)",
    "zh-Hans": "只允许检查这个上下文（默认允许 kubeconfig 中的任何一个）",
  },
});

export function mcpGrammar(casebook: Command, { language, t, text, examples, lang, casesDir }: Parts): void {
  casebook
    .command("mcp")
    .description(t(mcpHelp.mcp()))
    .option("--kubeconfig <file>", t(help.kubeconfig()), text)
    .option("--context <name>", t(mcpHelp.context()), text)
    .addOption(casesDir)
    .addOption(lang)
    .option("--timeout <time>", t(help.timeout()), single(readDuration, language))
    .addHelpText("after", examples("casebook mcp --context staging"))
    .action(async (options: McpOptions) => {
      await (await import("../mcp/serve")).serveMcp(options, language);
    });
}
