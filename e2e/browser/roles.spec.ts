// Tries every page and route in support/access-table.ts as a stranger, as each role, and as an outsider to a cluster.
import { readdirSync, readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { expect, test } from "@playwright/test";
import { hasRole, type Role, ROLES } from "@/lib/access/caller";
import { ACCESS, LIMITED, type Row, ROWS } from "./support/access-table";
import { type Credentials, join, SEEDED_CASE, seedRun, trackedFinding, World } from "./support/access-world";
import { Casebook } from "./support/casebook";
import { expectPresentable, newVisitor } from "./support/pages";
import { seedCluster } from "./support/seed";

const ROOT = joinPath(import.meta.dirname, "../..");
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const STRANGERS = [{}, { authorization: "Bearer wrong" }, { cookie: "casebook.session_token=made.up" }];
/** It would end the sign-ins that the other rows use, so it is tried last. */
const SIGN_OUT = "DELETE /api/v1/session";

let casebook: Casebook;
let world: World;
const members = {} as Record<Role, Credentials>;

test.beforeAll(async () => {
  casebook = await Casebook.start();
  world = new World(casebook);
  for (const role of ROLES) members[role] = await join(casebook, `${role}@example.com`, role);
});
test.afterAll(() => casebook.dispose());

async function send({ method, query, body = {} }: Row, path: string, as: Credentials) {
  return casebook.api(method, await world.withQuery(path, query), method === "GET" ? undefined : body, as);
}

/** An API refuses with a problem document. A page sends a stranger to sign in, and is not found by a lesser role. */
async function outcomeOf(row: Row, as: Credentials, isOwner = false) {
  const path = await world.fill(row.path, isOwner && row.method === "DELETE" ? as : undefined);
  const { status, headers } = await send(row, path, as);
  const isProblem = headers.get("content-type") === "application/problem+json";
  if (status === 307 && headers.get("location")?.startsWith(`/sign-in?next=${encodeURIComponent(path)}`))
    return "sign in";
  if (status === row.answers) return "allowed";
  if (status === 401 && isProblem) return "sign in";
  if (isProblem ? status === 403 : status === 404) return "refused";
  return status >= 500 || [307, 401, 403, 404, 405].includes(status) ? status : "allowed";
}

test("the table has every page and route, and there is no server action", async () => {
  const files = readdirSync(joinPath(ROOT, "app"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) =>
      joinPath(entry.parentPath, entry.name).slice(joinPath(ROOT, "app").length).replaceAll("\\", "/"),
    );
  // Next.js also serves such names as sitemap.ts and icon.tsx.
  expect(
    files.filter((file) => !/\/(?:(?:page|layout|error|not-found)\.tsx|route\.ts)$|\.css$/.test(file)),
  ).toEqual([]);

  const found: string[] = [];
  for (const file of files) {
    const path = file.replace(/\/\([^/]+\)|\/[^/]+$/g, "") || "/";
    if (file.endsWith("page.tsx")) found.push(`GET ${path}`);
    if (!file.endsWith("route.ts") || path === "/api/[...unknown]") continue;
    // The server is asked which methods it takes, so it does not matter how a file exports them.
    const answers = await Promise.all(METHODS.map((method) => casebook.api(method, path, undefined, {})));
    const taken = METHODS.filter((_, index) => answers[index].status !== 405);
    found.push(...taken.map((method) => `${method} ${path}`));
    for (const { body, headers } of answers.filter(
      ({ status }) => status === 405 && path.startsWith("/api/"),
    )) {
      expect(body, path).toMatchObject({ status: 405 });
      expect(headers.get("allow")?.split(", ").sort(), path).toEqual(taken.toSorted());
    }
  }
  expect(Object.keys(ACCESS).sort(), "the rows of support/access-table.ts").toEqual(found.sort());

  const actions = JSON.parse(
    readFileSync(joinPath(ROOT, ".next/server/server-reference-manifest.json"), "utf8"),
  );
  expect([actions.node, actions.edge], "server actions").toEqual([{}, {}]);
});

test("each row answers a stranger and each role as the table says", async () => {
  for (const row of ROWS.filter(({ route }) => route !== SIGN_OUT)) {
    const least = ROLES.find((role) => role === row.least);
    for (const as of least ? STRANGERS : [{}])
      expect.soft(await outcomeOf(row, as), `${row.route}, stranger`).toBe(least ? "sign in" : "allowed");
    for (const role of ROLES) {
      const isAllowed = hasRole({ role }, least ?? "viewer");
      expect
        .soft(await outcomeOf(row, members[role], isAllowed), `${row.route}, ${role}`)
        .toBe(isAllowed ? "allowed" : "refused");
    }
  }
  const article = `/cases/${SEEDED_CASE}?run=${await world.one("runs")}`;
  expect((await casebook.api("GET", article, undefined, members.viewer)).body).toContain("data-verdict");
  expect((await casebook.api("GET", article, undefined, {})).body).not.toContain("data-verdict");
});

test("to an outsider, a limited cluster and the evidence drawn from it do not exist", async () => {
  const [outsider, insider] = [
    members.editor,
    await join(casebook, "insider@example.com", "editor", ["vault"]),
  ];
  const clusters = await seedCluster(casebook, "classified-cluster");
  await casebook.api("PUT", `/api/v1/clusters/${clusters}/schedule`, { cron: "0 0 1 1 *" });
  const open = await world.one("clusters");
  const shared = async (run: { runs: string; batches: string }) => ({
    ...run,
    shares: (await casebook.api<{ id: string }>("POST", `/api/v1/runs/${run.runs}/shares`, {})).body.id,
  });
  const hidden: Record<string, string>[] = [
    { clusters, ...(await shared(await seedRun(casebook, clusters, "classified-api"))) },
    await shared(await seedRun(casebook, open, "classified-node", [clusters])),
  ];

  const drawn = await trackedFinding(casebook, open, "classified-node");
  // Limited only now, so that history already holds what must be hidden.
  await casebook.api("PATCH", `/api/v1/clusters/${clusters}`, { audience: { groups: ["vault"] } });

  const usable = ROWS.filter(({ least }) => least !== "admin");
  for (const row of usable.filter(({ method }) => method === "GET")) {
    const { body } = await send(row, await world.fill(row.path), outsider);
    for (const secret of ["classified", drawn, ...hidden.flatMap(Object.values)])
      expect.soft(JSON.stringify(body).includes(secret), `${row.route} tells of ${secret}`).toBe(false);
  }
  expect((await casebook.api("GET", "/clusters", undefined, insider)).body).toContain("classified-cluster");

  const requests = [
    ...usable.map(
      ({ route, query, body }) =>
        [route.replace(/\/(\w+)\/\[id\]/, "/$1/<$1>") + (query ? `?${query}` : ""), body] as const,
    ),
    ...LIMITED,
  ];
  for (const ids of hidden) {
    for (const [request, body = {}] of requests) {
      const text = JSON.stringify([...request.split(" "), body]);
      const id = ids[/<(\w+)>/.exec(text)?.[1] ?? ""];
      if (!id) continue;
      const ask = async (named: string, as: Credentials) => {
        const [method, path, sent] = JSON.parse(text.replace(/<\w+>/g, named));
        const answer = await casebook.api(
          method,
          await world.fill(path),
          method === "GET" ? undefined : sent,
          as,
        );
        // A page differs from one answer to the next by its nonce, so it is told by what it shows.
        const page = typeof answer.body === "string" && (answer.body as string);
        return [answer.status, page ? /classified|data-verdict|role="status"/.test(page) : answer.body];
      };
      const madeUp = await ask("0".repeat(id.length), outsider);
      expect.soft(await ask(id, outsider), `${request}, outsider`).toEqual(madeUp);
      expect.soft(await ask(id, insider), `${request}, insider`).not.toEqual(madeUp);
    }
  }
});

test("an article that is kept for one member is what a fresh rendering would show the next", async () => {
  const colleague = await join(casebook, "colleague@example.com", "editor", ["ledger"]);
  const readers = [{}, ...Object.values(members), colleague];
  const shown = async (as: Credentials) => {
    const { body, headers } = await casebook.api<string>("GET", "/cases/job-failed", undefined, as);
    return {
      isKept: headers.has("content-length"),
      // The scripts hold the same as the markup, in an order that varies.
      markup: body.replace(/<script.*?<\/script>|<link [^>]*>/gs, ""),
      owner: /owner\\":\\"([^\\]+)/.exec(body)?.[1],
    };
  };
  const readAll = async () => {
    const pages = [];
    for (const as of readers) {
      const fresh = await shown({ ...as, "next-url": "/" });
      expect(await shown(as)).toMatchObject({ markup: fresh.markup, owner: fresh.owner });
      await expect.poll(() => shown(as)).toEqual({ ...fresh, isKept: true });
      pages.push(fresh);
    }
    return pages;
  };
  const whoSees = async (text: string) => (await readAll()).map(({ markup }) => markup.includes(text));

  const cluster = `/api/v1/clusters/${await seedCluster(casebook, "ledger-cluster")}`;
  expect(new Set((await readAll()).flatMap(({ owner }) => owner ?? [])).size).toBe(3);
  await casebook.api("PATCH", cluster, { audience: { groups: ["ledger"] } });
  expect(await whoSees("ledger-cluster")).toEqual([false, false, false, true, true]);
  await casebook.api("PUT", "/api/v1/cases/job-failed/note", { markdown: "Ask the batch team." });
  expect(await whoSees("Ask the batch team.")).toEqual([false, true, true, true, true]);
  await casebook.api("DELETE", "/api/v1/session", undefined, colleague);
  expect((await shown(colleague)).markup).not.toMatch(/ledger-cluster|batch team/);
});

test("an admin limits a cluster and finds that in the audit log, and a viewer is offered nothing that would be refused", async ({
  browser,
}) => {
  const [admin, viewer] = await Promise.all(
    [members.admin, members.viewer].map(async ({ cookie }) => {
      const page = await newVisitor(browser);
      const [name, value] = cookie.split("=");
      await page.context().addCookies([{ name, value, url: casebook.url }]);
      return page;
    }),
  );
  const id = await seedCluster(casebook, "payments");
  const { runs } = await seedRun(casebook, id, "ledger");
  await admin.goto(`${casebook.url}/clusters/${id}`);
  const card = admin.getByRole("region", { name: "Who can see it" });
  const save = async () => {
    await card.getByRole("button", { name: "Set who can see it" }).click();
    await expect(card.getByText("Saved")).toBeVisible();
  };
  await card.getByLabel("Limit this cluster").check();
  await card.getByRole("textbox", { name: "Groups" }).fill("CN=Payments, OU=Teams\n\n");
  await save();
  await expect(card).toContainText("Nobody who has signed in so far is in: CN=Payments, OU=Teams");
  expect((await viewer.goto(`${casebook.url}/clusters/${id}`))?.status()).toBe(404);
  await card.getByLabel("viewer@example.com").check();
  await save();
  await expectPresentable(admin, "audience");

  for (const path of ["/clusters", `/clusters/${id}`, `/cases/${SEEDED_CASE}?run=${runs}`]) {
    await viewer.goto(casebook.url + path);
    await expect(viewer.locator("main")).toContainText("payments");
    await expect(
      viewer.locator('a[href^="/clusters/new"], a[href="/shares"], a[href^="/write-ups/new"]'),
    ).toHaveCount(0);
    await expect(viewer.getByRole("button", { name: /^(Share|Save|Remove|Test|Set who)/ })).toHaveCount(0);
  }
  await viewer.getByRole("button", { name: "Export" }).first().click();
  await expect(viewer.getByRole("link", { name: "Download HTML" })).toBeVisible();
  await expect(viewer.getByRole("button", { name: "Create link" })).toHaveCount(0);

  await admin.goto(`${casebook.url}/settings/audit?limit=12`);
  await expectPresentable(admin, "audit");
  await admin.getByRole("link", { name: "Older entries" }).click();
  await expect(admin.getByRole("link", { name: "Back to the newest" })).toBeVisible();
  await admin.getByLabel("Person, address or name").fill("Payments");
  await admin.getByLabel("Event").selectOption("cluster");
  await admin.getByRole("button", { name: "Filter" }).click();
  await expect(admin.locator("tbody tr")).toHaveText([
    /admin@example\.com.*127\.0\.0\.1.*Changed who sees a cluster.*payments.*viewer@example\.com/,
    /Changed who sees a cluster.*CN=Payments/,
  ]);
  await Promise.all([admin, viewer].map((page) => page.context().close()));
});

test("two settings keep articles and shared links for members, and leave the ways in open", async () => {
  await casebook.stop();
  await casebook.launch({ CASEBOOK_ARTICLES: "members", CASEBOOK_SHARE_LINKS: "members" });
  for (const row of ROWS.filter(({ least }) => least === "reader" || least === "anyone")) {
    expect
      .soft(await outcomeOf(row, {}), `${row.route}, stranger`)
      .toBe(row.least === "reader" ? "sign in" : "allowed");
    if (row.least === "reader") expect.soft(await outcomeOf(row, members.viewer), row.route).toBe("allowed");
  }
  const { body: signIn } = await casebook.api<string>("GET", "/sign-in", undefined, {});
  for (const [asset] of signIn.matchAll(/(?<=(?:src|href)=")\/(?:_next|icon)[^"]+/g))
    expect((await casebook.api("GET", asset, undefined, {})).status, asset).toBe(200);
  for (const spelling of ["/api/v1/%63ases", "/api/v1//cases", `/%63ases/${SEEDED_CASE}`])
    expect([401, 307], spelling).toContain((await casebook.api("GET", spelling, undefined, {})).status);

  const signOut = ROWS.find(({ route }) => route === SIGN_OUT)!;
  for (const role of ROLES) expect(await outcomeOf(signOut, members[role])).toBe("allowed");
});
