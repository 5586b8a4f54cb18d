// The interface's words as one module for each language, so that a browser needs no dictionary for Traditional Chinese.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { interfaceWords } from "@/lib/i18n/interface";
import { LANGUAGES } from "@/lib/i18n/languages";

const folder = join(import.meta.dirname, "../generated/words");
mkdirSync(folder, { recursive: true });
for (const language of LANGUAGES) {
  writeFileSync(
    join(folder, `${language}.ts`),
    `import type { InterfaceWords } from "@/lib/i18n/interface/en";

export const words = JSON.parse(${JSON.stringify(JSON.stringify(interfaceWords(language)))}) as InterfaceWords;
`,
  );
}
