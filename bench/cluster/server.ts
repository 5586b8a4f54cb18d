import { readFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { Casebook } from "@/e2e/browser/support/casebook";
import { chromiumPath } from "@/e2e/browser/support/chromium";
import { EMAIL, PASSWORD } from "@/e2e/browser/support/pages";
import type { Lab } from "@/e2e/lab/scenario";
import { type CpuMeter, cpuMeter } from "./cpu";
import type { Figure } from "./figure";
import { measureClicks, measureScripts } from "./server-browser";
import { measureCrowd } from "./server-crowd";
import { measureReaders } from "./server-readers";

/** Starts the built server, and measures it against a lab that is filled. `kubeconfig` is a file. */
export async function measureServer(lab: Lab, kubeconfig: string): Promise<Figure[]> {
  // Each reader then has an address of its own, and so its own allowance of searches.
  const casebook = await Casebook.start({ CASEBOOK_TRUSTED_PROXIES: "127.0.0.1" });
  try {
    const cluster = { name: "bench", kubeconfig: await readFile(kubeconfig, "utf8") };
    const { status, body } = await casebook.api<{ id: string }>("POST", "/api/v1/clusters", cluster);
    if (status !== 201) throw new Error(`The cluster was refused: ${JSON.stringify(body)}`);
    const runs = `/api/v1/clusters/${body.id}/runs`;
    const { clicks, scripts } = await inBrowser(casebook, cpuMeter(casebook.pid, lab));
    return [
      ...clicks,
      await measureCrowd(casebook, runs, lab),
      ...(await measureReaders(casebook, runs, lab)),
      scripts,
    ];
  } finally {
    await casebook.dispose();
  }
}

/** The browser is closed afterwards, so that it takes no time from what is measured next. */
async function inBrowser(
  casebook: Casebook,
  meter: CpuMeter,
): Promise<{ clicks: Figure[]; scripts: Figure }> {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    const context = await browser.newContext({ baseURL: casebook.url });
    const page = await context.newPage();
    const token = new URL(await casebook.setupLink()).searchParams.get("token");
    const admin = { token, email: EMAIL, password: PASSWORD };
    await context.request.post("/api/v1/setup", { data: admin, failOnStatusCode: true });
    // The others need a Rancher or Azure.
    const inCluster = (await casebook.cases()).filter(({ area }) => !["rancher", "azure"].includes(area));
    const clicks = await measureClicks(
      page,
      inCluster.map(({ slug }) => slug),
      meter,
    );
    const newcomer = await browser.newPage({
      baseURL: casebook.url,
      storageState: await context.storageState(),
    });
    return { clicks, scripts: await measureScripts(newcomer) };
  } finally {
    await browser.close();
  }
}
