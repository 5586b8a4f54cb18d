import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { localeFor } from "@/components/locale";
import { staticHtml } from "@/components/static-html";
import { exportQuerySchema } from "@/lib/http/export-query";
import { validated } from "@/lib/http/input";
import type { Language } from "@/lib/i18n/languages";
import { packageRoot } from "@/lib/package-root";
import { reportAsMarkdown } from "@/lib/report/markdown";
import { presentPlain, presentRich } from "@/lib/report/present";
import type { ShareContent } from "@/lib/services/shares";
import { SharedView } from "./shared-view";
import { teamMarkdown } from "./team-markdown";

const FORMATS = {
  html: { type: "text/html", extension: "html", write: asHtml },
  markdown: {
    type: "text/markdown",
    extension: "md",
    write: ({ diagnosis, articles }: ShareContent, language: Language) =>
      reportAsMarkdown(presentRich(diagnosis, articles, language)) +
      teamMarkdown(articles, localeFor(language)),
  },
  json: {
    type: "application/json",
    extension: "json",
    write: ({ diagnosis, articles }: ShareContent, language: Language) =>
      JSON.stringify(presentPlain(diagnosis, articles, language), null, 2),
  },
};

/** A file to download. Its name holds a time alone, since a cluster's name may be masked. */
export async function exportResponse(
  content: ShareContent,
  format: string | null,
  language: Language,
): Promise<Response> {
  const { type, extension, write } = FORMATS[validated(exportQuerySchema, { format }).format];
  const stamp = content.diagnosis.takenAt.replace(/\D/g, "").slice(0, 12);
  return new Response(await write(content, language), {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-disposition": `attachment; filename="casebook-${stamp}.${extension}"`,
    },
  });
}

/** One file with no script, which loads nothing. */
async function asHtml({ diagnosis, articles, maskNames }: ShareContent, language: Language): Promise<string> {
  const locale = localeFor(language);
  const page = (
    <html lang={language}>
      {/* eslint-disable-next-line @next/next/no-head-element -- a file, not one of Next.js's pages */}
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <meta name="robots" content="noindex" />
        <title>{locale.t("shared.title")}</title>
        <style dangerouslySetInnerHTML={{ __html: await builtStyles() }} />
      </head>
      <body className="without-script">
        <main>
          <SharedView
            content={{ diagnosis, articles, maskNames }}
            query={new URLSearchParams()}
            locale={locale}
            inFull
          />
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${await staticHtml(page)}`;
}

async function builtStyles(): Promise<string> {
  const folder = join(packageRoot(), ".next/static/chunks");
  const sheets = (await readdir(folder)).filter((name) => name.endsWith(".css"));
  return (await Promise.all(sheets.map((name) => readFile(join(folder, name), "utf8")))).join("\n");
}
