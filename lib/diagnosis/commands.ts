import type { Value } from "@/lib/i18n/message";
import type { Article } from "@/lib/knowledge/article";
import { placeholdersIn } from "@/lib/knowledge/placeholders";
import { remembering } from "@/lib/remembering";
import type { Command } from "./diagnosis";
import type { CommandCall } from "./finding";

const placeholders = remembering<string[]>();

/** A finding's commands are its article's, so the advice that is shown is the advice that the scenario tried. */
export function resolveCommands(article: Article, calls: readonly CommandCall[] = []): Command[] {
  return calls.map(({ id, values = {}, cluster }) => {
    const command = article.commands.find((each) => each.id === id);
    if (!command) throw new Error(`The article ${article.slug} has no command "${id}".`);
    const { title, first, ...rest } = command;
    const used = placeholders(command.template, () => placeholdersIn(command.template))
      .map((name) => [name, values[name]] as const)
      .filter((entry): entry is [string, Value] => entry[1] !== undefined);
    return {
      ...rest,
      ...(cluster && { cluster }),
      title: { id: `${article.slug}.command.${id}`, wording: title },
      ...(first && { first: { id: `${article.slug}.command.${id}.first`, wording: first } }),
      values: Object.fromEntries(used),
    };
  });
}
