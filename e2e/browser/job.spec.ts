// The whole job, as a person does it, on the lab cluster with a few scenarios broken.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { breakEverything } from "../lab/breaking";
import { assertReaderOnlyRead } from "../lab/reader";
import { IMAGE } from "../lab/scenario";
import { type RunningLab, startLab } from "../lab/start-lab";
import { Casebook } from "./support/casebook";
import {
  accessTo,
  clipboardOf,
  createAdmin,
  expectNoComplaints,
  expectPresentable,
  expectPresentableAt,
  expectTally,
  newVisitor,
  skipWithoutLab,
} from "./support/pages";

skipWithoutLab();
test.describe.configure({ mode: "serial" });

const BROKEN = ["subpath-configmap-stale", "image-pull-secret-missing", "rancher-impersonation-secrets"];

const PLANTED = {
  secret: "planted-in-a-secret-7f3a",
  env: "planted-in-env-91cc",
  annotation: "planted-in-an-annotation-5d02",
  termination: "planted-in-a-message-e648",
  paste: "planted-in-a-paste-0b77",
};

let lab: RunningLab;
let casebook: Casebook;
let page: Page;
let panel: Locator;
let link: string;
let verdict: string;
const received: Promise<string>[] = [];

const findingFor = (name: string, within: Page = page) =>
  within.locator("details[data-status]").filter({ has: within.locator("summary bdi", { hasText: name }) });

/** Presses a command's copy button, and runs what was copied. */
async function runStep(finding: Locator, fragment: string) {
  await finding
    .locator("figure", { hasText: fragment })
    .first()
    .getByRole("button", { name: "Copy" })
    .click();
  await lab.shell(await clipboardOf(page));
}

/** A pod that is a finding in its own right, so that all that it holds is read and judged. */
async function plantPasswords() {
  const metadata = { namespace: "default", name: "leaky", annotations: { note: PLANTED.annotation } };
  const script = `echo "login failed for $DB_PASSWORD with password=$(cat /etc/key)${PLANTED.termination}" >/dev/termination-log; exit 1`;
  await lab.apply(
    { apiVersion: "v1", kind: "Secret", metadata, stringData: { key: PLANTED.secret } },
    {
      apiVersion: "v1",
      kind: "Pod",
      metadata,
      spec: {
        imagePullSecrets: [{ name: "absent" }],
        volumes: [{ name: "key", secret: { secretName: "leaky" } }],
        containers: [
          {
            name: "app",
            image: IMAGE,
            command: ["sh", "-c", script],
            env: [{ name: "DB_PASSWORD", value: PLANTED.env }],
            volumeMounts: [{ name: "key", mountPath: "/etc/key", subPath: "key" }],
          },
        ],
      },
    },
  );
  await lab.waitFor("the termination message", async () =>
    (await lab.kubectl("get", "pod", "leaky", "-o", "jsonpath={.status}")).includes(
      PLANTED.secret + PLANTED.termination,
    ),
  );
}

test.beforeAll(async ({ browser }) => {
  test.setTimeout(900_000);
  [lab, casebook] = await Promise.all([startLab({ version: "1.34" }), Casebook.start()]);
  await Promise.all([breakEverything(lab, { only: BROKEN }), plantPasswords()]);
  page = await newVisitor(browser);
  page.on("response", (response) => received.push(response.text().catch(() => "")));
  panel = page.getByRole("region", { name: "Is it in your cluster?" });
});

test.afterAll(() => Promise.all([page?.context().close(), casebook?.dispose(), lab?.stop()]));

test("the printed link creates the admin, and a pasted error lands on its article", async () => {
  await createAdmin(page, await casebook.setupLink());
  const described = await lab.kubectl("-n", "shop", "describe", "pods", "-l", "job-name=price-import-manual");
  await page.getByLabel("Paste an error").fill(`DB_PASSWORD: ${PLANTED.paste}\n${described}`);
  await expect(page.getByRole("list", { name: "Known errors" })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${casebook.url}/cases/subpath-configmap-stale`);
});

test("the page's own manifest and commands make the credentials that the cluster is added with", async () => {
  await panel.getByRole("link", { name: "Add a cluster" }).click();
  await page.getByText("Optional grants and namespaces").click();
  for (const grant of ["ConfigMaps", "Secrets", "Rancher's impersonation Secrets", "Pod logs"]) {
    await page.getByLabel(grant, { exact: true }).check();
  }
  const [manifest, commands] = [0, 1].map((index) => page.locator("#permissions figure").nth(index));
  await expect(manifest).toContainText("pods/log");
  await manifest.getByRole("button", { name: "Copy" }).click();
  await writeFile(join(lab.folder, "casebook-rbac.yaml"), await clipboardOf(page));
  await lab.shell("kubectl apply -f casebook-rbac.yaml");
  await runStep(commands.locator(".."), "casebook.kubeconfig");

  await page.getByLabel("Name", { exact: true }).fill("prod-eu");
  await page.getByLabel("Choose a file").setInputFiles(join(lab.folder, "casebook.kubeconfig"));
  await expect(page.getByLabel("Context")).toContainText(lab.server);
  await page.getByRole("button", { name: "Test and add" }).click();

  await expect(page.getByRole("heading", { name: "prod-eu" })).toBeVisible();
  await expect(page.getByText("Kubernetes v1.34.3")).toBeVisible();
  await expect(page.getByText("Cannot run", { exact: true })).toHaveCount(0);
  for (const slug of BROKEN) await expect(accessTo(page, "Can run", slug)).toBeAttached();
  await expect(accessTo(page, "Runs in part", "etcd-space-exceeded")).toContainText("/metrics");
  await expectPresentable(page, "cluster-added");
  await page.getByRole("link", { name: /^Check it for/ }).click();
});

test("Check my cluster shows the evidence, the timeline and filled-in commands beside the article", async () => {
  await panel.getByLabel("Count the text that I searched with as evidence").check();
  await panel.getByRole("button", { name: "Check my cluster" }).click();
  await expect(panel.locator("[data-verdict]")).toHaveAttribute("data-verdict", "affected");
  await expect(panel).toContainText("prod-eu · v1.34.3 · all namespaces · with pasted evidence");

  const finding = findingFor("shop/price-import");
  const moments = finding.getByRole("group", { name: "Timeline (UTC)" }).getByRole("listitem");
  await expect(moments).toHaveCount(4);
  await expect(moments.first()).toContainText("was created");
  await expect(moments.filter({ hasText: "Trigger" })).toContainText("price-import-config changed");
  await expect(moments.last()).toContainText("failed to start");
  await expect(finding.getByRole("group", { name: "Evidence" })).toContainText("no such file or directory");
  await expect(finding.getByRole("group", { name: "What to do" })).toContainText("cronjob/price-import");
  await expect(finding.getByRole("group", { name: "What to do" })).toContainText("On prod-eu");
  verdict = await finding.getByRole("group", { name: "What to do" }).innerText();
  await expectPresentable(page, "article-checked");
});

test("a colleague with no account sees the same thing through the link", async ({ browser }) => {
  await panel.getByRole("button", { name: "Share", exact: true }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Nobody else can open this link");
  await expect(dialog.frameLocator("iframe").locator("[data-verdict]")).toContainText("shop/price-import");
  await dialog.getByRole("button", { name: "Create link" }).click();
  await dialog.getByRole("button", { name: "Copy", exact: true }).click();
  link = await clipboardOf(page);
  await expectPresentable(page, "share-dialog");

  const colleague = await newVisitor(browser);
  await colleague.goto(link);
  await expect(colleague.getByRole("heading", { level: 1 })).toContainText("subPath");
  await expect(colleague.getByText("This link expires in 7 days")).toBeVisible();
  expect(
    await findingFor("shop/price-import", colleague).getByRole("group", { name: "What to do" }).innerText(),
  ).toBe(verdict);
  await expectPresentableAt(colleague, link, "shared-case");
  await colleague.context().close();
});

test("masking holds in the preview, the link's data and each copy", async ({ browser }, { outputDir }) => {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Mask names and addresses").check();
  await dialog.getByLabel("Include log lines and pasted text").check();
  await expect(dialog.getByLabel("Link", { exact: true })).toBeHidden();
  await expect(dialog.frameLocator("iframe").locator("[data-verdict]")).toContainText("namespace-1/");
  await dialog.getByRole("button", { name: "Create link" }).click();
  const masked = await dialog.getByLabel("Link", { exact: true }).inputValue();

  const download = async (name: string, file: string) => {
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      dialog.getByRole("link", { name }).click(),
    ]);
    await saved.saveAs(join(outputDir, file));
    return readFile(join(outputDir, file), "utf8");
  };
  await dialog.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect.poll(() => clipboardOf(page)).toContain("namespace-1");
  const copies = [
    await clipboardOf(page),
    await download("Download JSON", "run.json"),
    await download("Download HTML", "run.html"),
  ];
  const article = (await casebook.api("GET", "/api/v1/cases/subpath-configmap-stale")).body
    .markdown as string;
  const names = ["prod-eu", "price-import", "storefront", "node1", new URL(lab.server).hostname];
  const unmistakable = names.filter((name) => !article.includes(name));
  expect(unmistakable.length).toBeGreaterThan(2);
  for (const text of [...copies, await (await fetch(masked)).text()]) {
    expect(text).toContain("namespace-1");
    for (const name of unmistakable) expect(text).not.toContain(name);
  }
  for (const name of [...names, "shop"]) expect(copies[0] + copies[1]).not.toContain(name);

  const reader = await newVisitor(browser, { offline: true });
  await reader.goto(pathToFileURL(join(outputDir, "run.html")).href);
  await expect(reader.getByRole("heading", { name: /^Affected/ }).locator("svg")).toHaveCSS(
    "color",
    "rgb(179, 35, 27)",
  );
  await expect(reader.getByRole("heading", { name: "Confirm it" })).toBeVisible();
  expect(copies[2]).not.toContain("<script");
  expectNoComplaints(reader);
  await reader.context().close();
  await page.keyboard.press("Escape");
  await expect(panel.getByRole("button", { name: "Share", exact: true })).toBeFocused();
});

test("after the finding's own commands are run, Check again shows what was fixed", async () => {
  await runStep(findingFor("shop/price-import"), "create job");
  const stale = findingFor("shop/storefront");
  await stale.locator("summary").first().click();
  await runStep(stale, "rollout restart");
  await runStep(stale, "rollout status");
  await lab.kubectl(
    "-n",
    "shop",
    "wait",
    "--for=condition=Complete",
    "job/price-import-manual-retry",
    "--timeout=2m",
  );

  await panel.getByRole("button", { name: "Check again" }).click();
  await expect(panel.locator("[data-verdict]")).toHaveAttribute("data-verdict", "clear");
  await expect(panel).toContainText("2 findings were fixed");
  await expectPresentable(page, "article-fixed");
});

test("the link stays frozen until it is revoked", async () => {
  expect(await (await fetch(link)).text()).toContain('data-verdict="affected"');
  await page.getByRole("link", { name: "Links" }).click();
  await expectPresentableAt(page, `${casebook.url}/shares`, "links");
  await page
    .getByRole("listitem")
    .filter({ hasNotText: "masked" })
    .getByRole("button", { name: "Revoke" })
    .click();
  await expect(page.getByText("Revoked", { exact: true })).toBeVisible();
  expect((await page.goto(link))?.status()).toBe(404);
  await expect(page.getByRole("heading", { name: "This link does not open" })).toBeVisible();
  await expectPresentable(page, "link-revoked");
});

test("one button runs every case, and a whole run or one finding can be shared", async () => {
  await page.getByRole("link", { name: "Clusters" }).click();
  await page.getByRole("button", { name: "Check everything" }).click();
  await expect(page.locator("[data-verdict=affected]")).toBeVisible();
  const runPage = page.url();
  await expectTally(
    page,
    await casebook.runWhen(runPage.split("/").at(-1)!, () => true),
    await casebook.cases(),
  );
  await expect(findingFor("default/leaky").first()).toBeVisible();
  await expect(findingFor("payments/ledger")).toContainText("pull secret");

  const leak = page.locator('details[data-case="rancher-impersonation-secrets"]');
  await leak.locator("summary").first().click();
  await expect(leak.getByRole("img").first()).toHaveAccessibleName(/\d+/);
  await leak.getByRole("button", { name: "Share this finding" }).click();
  await page.getByRole("button", { name: "Create link" }).click();
  const one = await (await fetch(await page.getByLabel("Link", { exact: true }).inputValue())).text();
  expect(one).toContain("cattle-impersonation-u-");
  expect(one).not.toContain("ledger");

  const { body } = await casebook.api("POST", `/api/v1/runs/${runPage.split("/").at(-1)}/shares`, {
    includeLogs: true,
  });
  await expectPresentableAt(page, body.url as string, "shared-run");
  await page.getByRole("link", { name: "Clusters" }).click();
  await expect(page.getByRole("row", { name: /^prod-eu/ })).toContainText(/Affected.*root causes/);
  await page.getByRole("link", { name: "prod-eu" }).click();
  await expect(page.getByRole("heading", { name: "Latest full check" })).toBeVisible();
  await expectPresentableAt(page, page.url(), "cluster");
});

test("nothing was written to the cluster, and no password or credential got out", async () => {
  const [{ id }] = (await casebook.api("GET", "/api/v1/clusters")).body.clusters;
  const paste = `${PLANTED.env} err="[invalid bearer token, Token has been invalidated]"`;
  const quoted = await casebook.run(`/api/v1/clusters/${id}/runs`, { paste });
  expect(JSON.stringify(quoted)).toContain("[redacted] err=");
  await assertReaderOnlyRead(lab);
  const token = /token: "?([\w.-]+)/.exec(
    await readFile(join(lab.folder, "casebook.kubeconfig"), "utf8"),
  )![1];
  const places = {
    responses: (await Promise.all(received)).join("") + casebook.answers,
    database: await casebook.stored(),
    log: casebook.output,
  };
  expect(places.responses).toContain("leaky");
  expect(places.database).toContain("leaky");
  for (const [place, text] of Object.entries(places)) {
    for (const secret of [...Object.values(PLANTED), token, lab.registry.password]) {
      expect(text.includes(secret), `${secret.slice(0, 30)} is in the ${place}`).toBe(false);
    }
  }
  expect(casebook.output).not.toMatch(/"level":50|⨯/);
  expectNoComplaints(page);
});
