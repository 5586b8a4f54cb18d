// The process that reads one upload from its standard input, so that parsing never holds up a page.
import { rmSync } from "node:fs";
import { readUpload, type UploadOrder } from "@/lib/services/upload-reading";
import { yieldToPages } from "./priority";

const [scratch] = process.argv.slice(2);

// The server ends this process and removes its folder. Should the server die first, that is done here.
function tidyAndEnd(): void {
  if (scratch) rmSync(scratch, { recursive: true, force: true });
  process.exit();
}

process.once("message", (order: UploadOrder) => {
  void readUpload(order, process.stdin).then((answer) => process.send?.(answer));
});
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, tidyAndEnd);
if (!process.connected) tidyAndEnd();

yieldToPages();
