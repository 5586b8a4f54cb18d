import type { ReactNode } from "react";

/** For what has no hooks, and is rendered once or saved as a file. */
export async function staticHtml(node: ReactNode): Promise<string> {
  // Next.js refuses this as a static import in server code.
  const { renderToStaticMarkup } = await import("react-dom/server");
  return renderToStaticMarkup(node);
}
