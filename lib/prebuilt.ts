import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export type Prebuilt = "word-index" | "recording-verdict";

export function prebuiltFile(root: string, name: Prebuilt): string {
  return join(root, "dist", `${name}.json`);
}

/** What the build has worked out, to spare each start. Only the built command gets it: the sources may be newer. */
export function readPrebuilt(name: Prebuilt): string | undefined {
  const root = process.env.CASEBOOK_PACKAGE_ROOT;
  const file = root && prebuiltFile(root, name);
  return file && existsSync(/* turbopackIgnore: true */ file)
    ? readFileSync(/* turbopackIgnore: true */ file, "utf8")
    : undefined;
}
