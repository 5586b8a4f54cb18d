// Ten times the pods, from files: the lab's own lists, copied under other names into the same namespaces.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { RunningLab } from "@/e2e/lab/start-lab";
import { CASEBOOK, describeUsage, measure, type Usage } from "../measure";
import { assertFinds } from "../planted";
import type { Figure } from "./figure";
import { LISTS, plantedIn, type Sizes } from "./fleet";

const COPIES = 10;
const MOST_TIMES = 12;
const MOST_MEGABYTES = 1500;

export async function measureTenfold(lab: RunningLab, sizes: Sizes, live?: Usage): Promise<Figure[]> {
  const folders = await writeCopies(lab, join(lab.folder, "dump"));
  const check = async (copies: number): Promise<Usage> => {
    const from = folders.slice(0, copies + 1).flatMap((folder) => ["--from", folder]);
    const run = await measure([...CASEBOOK, "check", ...from, "-o", "json"]);
    assertFinds(run.stdout, plantedIn({ ...sizes, pods: sizes.pods * copies }));
    return run;
  };
  const [once, tenfold] = [await check(1), await check(COPIES)];
  const against = (what: string, baseline: Usage): Figure => ({
    what: `Ten times the pods, from files, against ${what}`,
    measured: `${tenfold.seconds.toFixed(1)} s: ${(tenfold.seconds / baseline.seconds).toFixed(1)} times`,
    target: `${MOST_TIMES} times`,
    baseline: describeUsage(baseline),
    isMet: tenfold.seconds <= baseline.seconds * MOST_TIMES,
  });
  return [
    against("the lab's own files", once),
    ...(live ? [against("the live check", live)] : []),
    {
      what: "Its peak memory",
      measured: `${Math.round(tenfold.megabytes)} MB`,
      target: `${MOST_MEGABYTES} MB`,
      baseline: `${Math.round(once.megabytes)} MB`,
      isMet: tenfold.megabytes <= MOST_MEGABYTES,
    },
  ];
}

/** Gives the folder of what there is once, and then one for each copy. */
export async function writeCopies(lab: Pick<RunningLab, "kubectl">, root: string): Promise<string[]> {
  const shared = join(root, "shared");
  const copies = Array.from({ length: COPIES }, (_, copy) => join(root, `copy-${copy}`));
  for (const folder of [shared, ...copies]) await mkdir(folder, { recursive: true });
  const fileOf = (path: string): string => `${path.replace(/.*\//, "")}.json`;

  for (const path of ["/api/v1/namespaces", "/api/v1/serviceaccounts", "/api/v1/secrets"])
    await writeFile(join(shared, fileOf(path)), await lab.kubectl("get", "--raw", path));
  for (const path of LISTS) {
    const list = await lab.kubectl("get", "--raw", path);
    for (const [copy, folder] of copies.entries()) {
      const renamed = list.replace(/"(app|node)-(?=\d)|"uid":"(?=\w)/g, `$&${copy}c`);
      await writeFile(join(folder, fileOf(path)), renamed);
    }
  }
  return [shared, ...copies];
}
