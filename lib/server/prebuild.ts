// The build runs this once, so that no server has to index the articles or judge the recording.
import { writeFileSync } from "node:fs";
import { packDiagnosis } from "@/lib/diagnosis/stored";
import { indexWords } from "@/lib/knowledge/search/word-index";
import { packageRoot } from "@/lib/package-root";
import { prebuiltFile } from "@/lib/prebuilt";
import { builtInArticles } from "@/lib/services/catalogue";
import { diagnoseRecording } from "@/lib/services/demo";

writeFileSync(prebuiltFile(packageRoot(), "word-index"), JSON.stringify(indexWords(builtInArticles)));
writeFileSync(prebuiltFile(packageRoot(), "recording-verdict"), packDiagnosis(await diagnoseRecording()));
