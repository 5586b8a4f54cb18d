import type { Locale } from "@/components/locale";
import { staticHtml } from "@/components/static-html";
import type { ArticleText } from "@/lib/knowledge/article";
import { ArticleBody } from "./article-body";

const rendered = new WeakMap<ArticleText, Map<string, string>>();

/** An article's body, rendered once for each language. It is the same for every reader: `FilledBody` adds their names. */
export async function bodyHtml(text: ArticleText, prefix: string, locale: Locale): Promise<string> {
  const variants = rendered.get(text) ?? new Map<string, string>();
  const variant = `${locale.language} ${prefix}`;
  const html =
    variants.get(variant) ??
    (await staticHtml(
      <ArticleBody
        text={text}
        prefix={prefix}
        fill={(placeholder) => <span data-placeholder={placeholder}>{placeholder}</span>}
        locale={locale}
      />,
    ));
  rendered.set(text, variants.set(variant, html));
  return html;
}
