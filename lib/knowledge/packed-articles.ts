// Every process starts by loading the articles, and few need more than one's Markdown. So each is packed apart.
import { deflateSync, inflateSync } from "node:zlib";
import type { Article } from "./article";

export interface PackedArticles {
  /** The articles as JSON, with a place in `bodies` for each one's Markdown. */
  outline: string;
  bodies: string[];
}

export function packArticles(articles: readonly Article[]): PackedArticles {
  const bodies: string[] = [];
  const outline = JSON.stringify(articles, (key, value: unknown) =>
    key === "markdown" && typeof value === "string" ? bodies.push(pack(value)) - 1 : value,
  );
  return { outline: pack(outline), bodies };
}

export function unpackArticles({ outline, bodies }: PackedArticles): Article[] {
  const articles = JSON.parse(unpack(outline)) as Article[];
  for (const text of articles.flatMap((article) => Object.values(article.text))) {
    const body = bodies[Number(text.markdown)] ?? "";
    let markdown: string | undefined;
    Object.defineProperty(text, "markdown", { enumerable: true, get: () => (markdown ??= unpack(body)) });
  }
  return articles;
}

function pack(text: string): string {
  return deflateSync(text).toString("base64");
}

function unpack(packed: string): string {
  return inflateSync(Buffer.from(packed, "base64"), { chunkSize: 256 * 1024 }).toString();
}
