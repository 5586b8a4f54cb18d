import type { Command } from "commander";
import { AREAS, PLATFORMS } from "@/lib/knowledge/article";
import { help } from "../help";
import { listOf, oneOf, single } from "../options";
import type { SearchOptions } from "../search";
import type { Parts } from "./parts";

export function searchGrammar(
  casebook: Command,
  { language, t, examples, output, lang, casesDir }: Parts,
): void {
  casebook
    .command("search")
    .description(t(help.search()))
    .argument("[text...]", t(help.text()))
    .option("--area <area>", t(help.area({ choices: listOf(AREAS) })), single(oneOf(AREAS), language))
    .option(
      "--platform <platform>",
      t(help.platform({ choices: listOf(PLATFORMS) })),
      single(oneOf(PLATFORMS), language),
    )
    .addOption(output("text", "json"))
    .addOption(casesDir)
    .addOption(lang)
    .addHelpText(
      "after",
      examples(
        "casebook search FailedToRetrieveImagePullSecret",
        "casebook search --area storage pod stuck creating",
        "journalctl -u kubelet -n 500 | casebook search -",
      ),
    )
    .action(async (words: string[], options: SearchOptions) => {
      await (await import("../search")).search(words, options, language);
    });
}
