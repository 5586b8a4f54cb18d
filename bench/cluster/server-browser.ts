// What is measured in Chromium.
import type { Page, Request } from "@playwright/test";
import { median } from "../measure";
import type { CpuMeter, CpuSeconds } from "./cpu";
import type { Figure } from "./figure";
import { appOf } from "./fleet";

const ARTICLE = "/cases/container-crash-loop";
const CRASHING = appOf(7);
const CLICKS = 11;
const TARGET = { clickMs: 500, scriptKilobytes: 200 };

/** First on the crash-loop article, whose case has the most causes to look for, and then once on each of these others. */
export async function measureClicks(
  page: Page,
  slugs: readonly string[],
  meter: CpuMeter,
): Promise<Figure[]> {
  const open = (article: string): Promise<unknown> =>
    page.goto(`${article}?namespace=${CRASHING.namespace}`, { waitUntil: "networkidle" });
  const [crashing, others, costs]: [number[], number[], CpuSeconds[]] = [[], [], []];
  for (let click = 0; click < CLICKS; click++) {
    await open(ARTICLE);
    costs.push(await meter(async () => crashing.push(await timeClick(page))));
    await page.locator("[data-verdict=affected]").getByText(CRASHING.name).first().waitFor();
  }
  for (const slug of slugs) {
    await open(`/cases/${slug}`);
    others.push(await timeClick(page));
  }

  const ms = (time = NaN): string => `${Math.round(time)} ms`;
  const figure = (where: string, times: number[], baseline: string): Figure => ({
    what: `One case in one namespace, from click to result in Chromium: ${where}`,
    measured: `${ms(median(times))} (median of ${times.length})`,
    target: ms(TARGET.clickMs),
    baseline,
    isMet: median(times) <= TARGET.clickMs,
  });
  const cost = (by: keyof CpuSeconds): string => ms(median(costs.map((each) => each[by] * 1000)));
  const inTime = others.filter((time) => time <= TARGET.clickMs).length;
  const slowest = others
    .map((time, index) => ({ time, slug: slugs[index] ?? "" }))
    .sort((a, b) => b.time - a.time)
    .slice(0, 3)
    .map(({ time, slug }) => `${slug} ${ms(time)}`);
  return [
    figure("each article", others, `${inTime} are within the target; the slowest: ${slowest.join(", ")}`),
    figure(
      "the crash loop",
      crashing,
      `the first run since the server started: ${ms(crashing[0])}. ` +
        `CPU: the worker ${cost("worker")}, the pages ${cost("pages")}, the API server and etcd ${cost("cluster")}`,
    ),
  ];
}

/** By the page's own clock, from the click until the frame that shows the verdict. */
function timeClick(page: Page): Promise<number> {
  return page.getByRole("button", { name: "Check my cluster" }).evaluate(
    (button: HTMLElement) =>
      new Promise<number>((resolve, reject) => {
        const clicked = performance.now();
        new MutationObserver(() => {
          if (document.querySelector("[data-verdict]"))
            requestAnimationFrame(() => resolve(performance.now() - clicked));
        }).observe(document.body, { childList: true, subtree: true });
        setTimeout(() => reject(new Error("No verdict came within a minute.")), 60_000);
        button.click();
      }),
  );
}

/** For a member with nothing cached, in Chinese, who gets the most. It counts all that is fetched until the network is idle. */
export async function measureScripts(page: Page): Promise<Figure> {
  const requests: Request[] = [];
  page.on("requestfinished", (request) => requests.push(request));
  await page.goto(`${ARTICLE}?lang=zh-Hant`, { waitUntil: "networkidle" });
  const kilobytesOf = async (type: string): Promise<number> => {
    const own = requests.filter((request) => request.resourceType() === type);
    const sizes = await Promise.all(own.map((request) => request.sizes()));
    return sizes.reduce((sum, { responseBodySize }) => sum + responseBodySize, 0) / 1000;
  };
  const [scripts, html] = [await kilobytesOf("script"), await kilobytesOf("document")];
  return {
    what: "An article page's JavaScript, as transferred",
    measured: `${Math.round(scripts)} KB`,
    target: `${TARGET.scriptKilobytes} KB`,
    baseline: `its HTML, with the data that is inline: ${Math.round(html)} KB`,
    isMet: scripts > 0 && scripts <= TARGET.scriptKilobytes,
  };
}
