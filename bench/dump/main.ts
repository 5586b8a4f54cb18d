// `npm run bench:dump`. `--sizes 0.05,0.1` is in GB; `--form` is json, yaml or logs.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { GIGABYTE } from "@/lib/sources/dumps/unpack";
import { CASEBOOK, describeUsage, measure } from "../measure";
import { assertFinds } from "../planted";
import { FORMS, generate } from "./generate";

const READ_BYTES = 'require("node:fs").createReadStream(process.argv[1]).resume()';
const PARSE_WHOLE = 'JSON.parse(require("node:fs").readFileSync(process.argv[1], "utf8"))';

const { values } = parseArgs({
  options: { sizes: { type: "string", default: "0.25,0.5,1" }, form: { type: "string", default: "json" } },
});
const form = z.enum(["json", "yaml", "logs"]).parse(values.form);
const folder = mkdtempSync(join(tmpdir(), "casebook-bench-"));
const file = join(folder, "dump");
try {
  console.log("| Dump | Pods | `casebook check` | Reading the bytes | `JSON.parse` |\n|---|---|---|---|---|");
  for (const size of values.sizes.split(",").map(Number)) {
    const { pods, crashing } = generate(file, FORMS[form], size * GIGABYTE);
    const check = await measure([...CASEBOOK, "check", "--from", file, "-o", "json"]);
    assertFinds(check.stdout, { "container-crash-loop": crashing });
    const parsed = form === "json" ? await measure([process.execPath, "-e", PARSE_WHOLE, file]) : undefined;
    const whole = parsed?.status === 0 ? describeUsage(parsed) : parsed && "fails";
    const cells = [
      `${size} GB, ${form}`,
      pods,
      describeUsage(check),
      describeUsage(await measure([process.execPath, "-e", READ_BYTES, file])),
      whole ?? "",
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
