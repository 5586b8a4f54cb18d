// The Kubernetes source against a real API server. Faults that need a stand-in are tested beside the code.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { type Case, needsOf } from "@/lib/diagnosis/check";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { warningsNeed } from "@/lib/snapshot/events";
import { GRANTS } from "@/lib/snapshot/grants";
import { kinds } from "@/lib/snapshot/kinds";
import { type Need, need, needLogs, needMetrics } from "@/lib/snapshot/needs";
import { isComplete, type Snapshot } from "@/lib/snapshot/snapshot";
import { connect } from "@/lib/sources/kubernetes/connect";
import { type Connection, connectionFromToken, withProxy } from "@/lib/sources/kubernetes/connection";
import { connectionFromKubeconfig } from "@/lib/sources/kubernetes/kubeconfig";
import { readPage } from "@/lib/sources/kubernetes/list";
import { localConnection } from "@/lib/sources/kubernetes/local-kubeconfig";
import { permissionsOf } from "@/lib/sources/kubernetes/permissions";
import { probeCluster } from "@/lib/sources/kubernetes/probe";
import { kubeconfigScript, rbacManifest, READER } from "@/lib/sources/kubernetes/rbac";
import { readCluster } from "@/lib/sources/kubernetes/read-cluster";
import { issue } from "@/lib/sources/kubernetes/testing/certificates";
import { kubeconfigOf } from "@/lib/sources/kubernetes/testing/kubeconfig-of";
import { startProxy } from "@/lib/sources/kubernetes/testing/loopback";
import { pathOf } from "./lab/admin-client";
import { loadCases } from "./lab/case-folders";
import { whyNoKubelet, whyNoLab } from "./lab/provision";
import { assertReaderOnlyRead, grantReader, READER_USER, readerKubeconfig } from "./lab/reader";
import { IMAGE } from "./lab/scenario";
import { type RunningLab, startLab } from "./lab/start-lab";

const PASSWORD = "planted-lighthouse";
const RANCHER = "cattle-impersonation-system";
const AGENTS = "cattle-system";
const accounts = need(kinds.ServiceAccount);

const object = (kind: string, name: string, namespace?: string, rest = {}) => ({
  apiVersion: "v1",
  kind,
  metadata: { name, namespace },
  ...rest,
});

const unreadIn = ({ reads, logs, metrics }: Snapshot) => [
  ...(metrics && metrics.state !== "read" ? [`/metrics ${metrics.state}`] : []),
  ...reads.filter((read) => !isComplete(read)).map(({ resource, state }) => `${resource} ${state}`),
  ...logs.filter(({ state }) => state !== "read").map(({ state }) => `pods/log ${state}`),
];

afterEach(() => vi.unstubAllEnvs());

const cannotRun = (obstacle: string | undefined) => Boolean(obstacle) && !process.env.CI;

describe.skipIf(cannotRun(whyNoLab())).each(["1.34", "1.17"] as const)("the reader on %s", (version) => {
  let lab: RunningLab;
  let admin: Connection;
  let cases: Case[];
  let readerConfig: string;

  beforeAll(async () => {
    lab = await startLab({ version, parts: cannotRun(whyNoKubelet(version)) ? "control" : "all" });
    admin = connectionFromKubeconfig(await lab.kubectl("config", "view", "--flatten", "--minify"));
    cases = await loadCases();
    await lab.apply(...["shop", "bank", "crowd", RANCHER, AGENTS].map((name) => object("Namespace", name)));
    for (const namespace of ["shop", "bank", "crowd", "kube-system"]) {
      await lab.waitFor("an account", () => lab.get(kinds.ServiceAccount, "default", namespace));
    }
    // As an admin would, so that kubectl validates it.
    await writeFile(join(lab.folder, "rbac.yaml"), rbacManifest(needsOf(cases), { grants: GRANTS }));
    await lab.kubectl("apply", "--filename", "rbac.yaml");
    readerConfig = (await readerKubeconfig(lab)).text;
  });
  afterAll(() => lab?.stop());

  async function reader(options?: Parameters<typeof readerKubeconfig>[1]) {
    // Only the namespaces make a difference to the kubeconfig.
    if (options?.namespaces) return connectionFromKubeconfig((await readerKubeconfig(lab, options)).text);
    await grantReader(lab, options);
    return connectionFromKubeconfig(readerConfig);
  }

  /** The authorizer learns of a change a moment after it is made. */
  const eventually = (probe: () => Promise<unknown>) =>
    expect.poll(probe, { timeout: 30_000, interval: 300 });

  describe("connects", () => {
    let ca: string;
    let token: string;
    const write = async (name: string, content: string) => {
      await writeFile(join(lab.folder, name), content, { mode: 0o700 });
      return join(lab.folder, name);
    };
    const problemOf = async (connection: Connection) =>
      (await readCluster(connection, [])).source.problem?.id;

    async function expectToRead(connection: Connection) {
      const { source, reads } = await readCluster(connection, [accounts]);
      expect(source).toMatchObject({
        server: lab.server,
        serverVersion: expect.stringContaining(`v${version}.`),
      });
      expect(reads[0]?.objects.map(({ metadata }) => metadata.name)).toContain(READER.name);
    }

    beforeAll(() => {
      const { clusters, users } = parse(readerConfig);
      ca = atob(clusters[0].cluster["certificate-authority-data"]);
      token = users[0].user.token;
    });

    it("by a kubeconfig with a client certificate", async () => {
      expect(admin).toHaveProperty("clientKey", expect.stringContaining("PRIVATE KEY"));
      await expectToRead(admin);
    });

    it("by server, CA and token", () => expectToRead(connectionFromToken({ server: lab.server, ca, token })));

    it("by a local file with a credential plugin", async () => {
      await write("ca.crt", ca);
      await write("plugin", `#!/bin/sh\necho '${JSON.stringify({ status: { token } })}'\n`);
      const cluster = { server: lab.server, "certificate-authority": "ca.crt" };
      const path = await write(
        "with-plugin",
        kubeconfigOf({ cluster, user: { exec: { command: "./plugin" } } }),
      );
      await expectToRead(await localConnection({ path }));
    });

    it("as a pod would", async () => {
      await Promise.all([write("ca.crt", ca), write("token", token), write("namespace", READER.namespace)]);
      vi.stubEnv("CASEBOOK_SERVICE_ACCOUNT_DIR", lab.folder);
      vi.stubEnv("KUBERNETES_SERVICE_HOST", new URL(lab.server).hostname);
      vi.stubEnv("KUBERNETES_SERVICE_PORT", new URL(lab.server).port);
      await expectToRead({ type: "in-cluster" });
    });

    it("through a proxy, be it a field or the environment's", async () => {
      const { url, tunnels } = await startProxy(lab.server);
      await expectToRead(withProxy(admin, url));
      expect(tunnels.splice(0)).toContain(new URL(lab.server).host);
      for (const [name, value] of Object.entries({ HTTPS_PROXY: url, NO_PROXY: "", no_proxy: "" }))
        vi.stubEnv(name, value);
      await expectToRead(await localConnection({ path: lab.kubeconfig }));
      expect(tunnels).toContain(new URL(lab.server).host);
    });

    it("as the user that a kubeconfig impersonates", async () => {
      const as = (groups: string[]) =>
        readCluster({ ...admin, impersonate: { user: "jane", groups } } as Connection, [accounts]);
      expect(unreadIn(await as(["system:authenticated"]))).toEqual(["serviceaccounts denied"]);
      expect(unreadIn(await as(["system:authenticated", "system:masters"]))).toEqual([]);
    });

    it("or says why not", async () => {
      const good = { type: "direct", server: lab.server, ca, token } as const;
      const { cert, key } = issue("old", { issuer: issue("authority"), expired: true });
      expect(await problemOf({ ...good, token: "wrong" })).toBe("cluster.unauthorized");
      expect(await problemOf({ ...good, token: undefined })).toBe("cluster.forbidden");
      expect(await problemOf({ ...good, ca: undefined })).toBe("cluster.unknownCa");
      expect(await problemOf({ ...good, tlsServerName: "other.test" })).toBe("cluster.wrongHost");
      expect(await problemOf({ ...good, server: `${lab.server}/apis` })).toBe("cluster.unexpectedStatus");
      expect(await problemOf({ ...good, token: undefined, clientCertificate: cert, clientKey: key })).toBe(
        "cluster.clientCertificateExpired",
      );
    });

    it("by the script's kubeconfig, where the admin's names its CA as a file", async () => {
      await write("ca.crt", ca);
      const config = parse(await lab.kubectl("config", "view", "--flatten", "--minify"));
      config.clusters[0].cluster = { server: lab.server, "certificate-authority": "ca.crt" };
      await write("admin", JSON.stringify(config));
      await write("casebook.kubeconfig", "older, and open to others");
      await lab.shell(`chmod 644 casebook.kubeconfig\nexport KUBECONFIG=admin\n${kubeconfigScript()}`);
      expect((await lab.shell("stat -c %a casebook.kubeconfig")).trim()).toBe("600");
      await expectToRead(
        connectionFromKubeconfig(await readFile(join(lab.folder, "casebook.kubeconfig"), "utf8")),
      );
      expect(await lab.shell("kubectl --kubeconfig casebook.kubeconfig get namespaces")).toContain("shop");
    });
  });

  describe("the manifest", () => {
    const everything = async (connection: Connection, among: Pick<Case, "check">[] = cases) => {
      const access = await probeCluster(connection, among);
      return [...new Set(access.cases.flatMap(({ missing }) => missing.map(({ resource }) => resource)))];
    };

    /** Each case with only its needs of one resource, since probing for all of them takes sixty requests. */
    const needing = (resource: string) =>
      cases.map(({ check }) => {
        const needs = Object.entries(check.needs).filter(([, each]) =>
          permissionsOf(each).some((permission) => permission.resource === resource),
        );
        return { check: { ...check, needs: Object.fromEntries(needs) } };
      });

    it("is enough for every case, and allows no write", async () => {
      const connection = await reader();
      await eventually(async () => unreadIn(await readCluster(connection, needsOf(cases)))).toEqual([]);
      const access = await probeCluster(connection, cases);
      expect(access).toMatchObject({ canWrite: false, cases: cases.map(() => ({ can: "fully" })) });
      expect((await probeCluster(admin, cases)).canWrite).toBe(true);
      await assertReaderOnlyRead(lab);
    });

    it("leaves out only the opt-in grants by default", async () => {
      const connection = await reader({ grants: [] });
      await eventually(async () => (await everything(connection)).sort()).toEqual([
        "/metrics",
        "configmaps",
        "pods/log",
        "secrets",
      ]);
      expect((await probeCluster(connection, cases)).cases.filter(({ can }) => can === "no")).toEqual([]);
    });

    it("has no rule to spare", async () => {
      const connection = await reader();
      const roles = parseAllDocuments(rbacManifest(needsOf(cases), { grants: GRANTS }))
        .map((document) => document.toJS())
        // The grant of every Secret takes in Rancher's, which the next test covers.
        .filter(({ rules, metadata }) => rules && metadata.namespace !== RANCHER)
        // This lab serves none of Rancher's kinds: rancher.test.ts covers their role.
        .filter(({ metadata }) => metadata.name !== `${READER.name}-rancher`);
      const { reads } = await readCluster(admin, needsOf(cases));
      const notServed = reads.filter(({ state }) => state === "not-served").map(({ resource }) => resource);
      expect(roles.length).toBeGreaterThan(1);
      for (const role of roles) {
        const path = `${pathOf(kinds[role.kind as "Role" | "ClusterRole"], role.metadata.namespace)}/${role.metadata.name}`;
        const rules = role.rules.flatMap(
          (rule: { resources?: string[] }) =>
            rule.resources?.map((resource) => ({ ...rule, resources: [resource] })) ?? rule,
        );
        for (const rule of rules) {
          expect(rule.verbs).toHaveLength(1);
          const lost = (rule.nonResourceURLs ?? [...rule.resources, ...rule.apiGroups])
            .filter(Boolean)
            .join(".");
          // A role for one namespace may repeat what another gives everywhere.
          if (notServed.includes(lost) || (role.metadata.namespace && lost === "pods/log")) continue;
          await lab.request("PATCH", path, { rules: rules.filter((other: object) => other !== rule) });
          await eventually(() => everything(connection, needing(lost))).toEqual([lost]);
        }
        await lab.request("PATCH", path, { rules: role.rules });
      }
    });

    it("opens Rancher's Secrets without the others", async () => {
      const connection = await reader({ grants: ["rancher-secrets"] });
      await eventually(async () => {
        const { reads } = await readCluster(connection, needsOf(cases));
        return reads
          .filter(({ resource }) => resource === "secrets")
          .map(({ namespace, state }) => [namespace, state]);
      }).toEqual([
        [undefined, "denied"],
        [RANCHER, "read"],
      ]);
    });

    it("works for some namespaces, and adds up", async () => {
      const connection = await reader({ namespaces: ["shop"], grants: [] });
      const statesIn = async (namespaces?: string[]) =>
        (await readCluster(connection, [accounts], { namespaces })).reads.map(
          ({ namespace = "*", state }) => `${namespace} ${state}`,
        );
      await eventually(() => statesIn()).toEqual(["* denied", "shop read"]);
      expect(await statesIn(["shop", "bank"])).toEqual(["shop read", "bank denied"]);
      expect((await probeCluster(connection, cases)).namespaces).toEqual(["shop"]);

      await writeFile(join(lab.folder, "bank.yaml"), rbacManifest(needsOf(cases), { namespaces: ["bank"] }));
      await lab.kubectl("apply", "--filename", "bank.yaml");
      await eventually(() => statesIn(["shop", "bank"])).toEqual(["shop read", "bank read"]);
    });
  });

  it("never finds a misspelt namespace healthy", async () => {
    const snapshot = await readCluster(admin, needsOf(cases), { namespaces: ["shpo"] });
    const problems = snapshot.reads.filter(({ namespace }) => namespace).map(({ problem }) => problem?.id);
    expect(new Set(problems)).toEqual(new Set(["scope.missing"]));
    const { results } = diagnose(snapshot, cases);
    expect(results.find((result) => result.case === "image-pull-secret-missing")?.status).toBe("unknown");
  });

  it("reads the certificates' dates, and a series of the metrics", async () => {
    const { handshake, metrics } = await readCluster(admin, [
      needMetrics({ apiserver_request_total: ["verb"] }),
    ]);
    const daysLeft = (notAfter = "") => Math.round((Date.parse(notAfter) - Date.now()) / 86_400_000);
    const { server, client, authorities = [] } = handshake ?? {};
    expect([server, client, ...authorities].map((each) => daysLeft(each?.notAfter))).toEqual([
      365, 365, 3650,
    ]);
    expect(metrics?.state).toBe("read");
    expect(metrics?.samples).toContainEqual({
      name: "apiserver_request_total",
      labels: { verb: "LIST" },
      value: expect.any(Number),
    });
  });

  it("finds the version that serves a kind, and knows a kind that is not served", async () => {
    const unknown = need({ ...kinds.Node, group: "management.cattle.io", version: "v3", plural: "clusters" });
    const { reads } = await readCluster(admin, [need(kinds.CSIDriver), unknown]);
    expect(reads.map(({ state }) => state)).toEqual(["read", "not-served"]);
  });

  it("asks once a page, however many objects there are", async () => {
    const connection = await reader();
    const crowd = need(kinds.ConfigMap, { namespace: "crowd" });
    const measure = async (added: number, from: number) => {
      const items = Array.from({ length: added }, (_, index) =>
        object("ConfigMap", `c${from + index}`, "crowd"),
      );
      await lab.apply(...items);
      const before = (await lab.requestsBy(READER_USER)).length;
      const [read] = (await readCluster(connection, [crowd])).reads;
      const names = new Set(
        read?.objects.map(({ metadata }) => metadata.name).filter((name) => /^c\d/.test(name)),
      );
      return [read?.state, names.size, (await lab.requestsBy(READER_USER)).length - before];
    };
    expect(await measure(1, 0)).toEqual(["read", 1, 3]);
    expect(await measure(400, 1)).toEqual(["read", 401, 3]);
    expect(await measure(120, 401)).toEqual(["read", 521, 4]);
  });

  it("gets no values in a list of metadata", async () => {
    await lab.kubectl("create", "secret", "generic", "login", "-n", "bank", `--from-literal=a=${PASSWORD}`);
    const stop = new AbortController();
    const { client } = await connect(admin, stop.signal);
    const request = { root: "/api/v1", kind: kinds.Secret, namespace: "bank" };
    const sent = async (metadataOnly: boolean) =>
      JSON.stringify(await readPage(client, { ...request, metadataOnly }, { limit: 500 }));
    expect(await sent(false)).toContain(btoa(PASSWORD));
    expect(await sent(true)).toContain('"login"');
    expect(await sent(true)).not.toContain(btoa(PASSWORD));
    stop.abort();
  });

  it.skipIf(cannotRun(whyNoKubelet(version)))("keeps a planted password out of the snapshot", async () => {
    const script = 'echo "no login with $DB_PASSWORD" | tee /dev/termination-log; exit 1';
    const env = [{ name: "DB_PASSWORD", value: PASSWORD }];
    const containers = [{ name: "app", image: IMAGE, command: ["sh", "-c", script], env }];
    const metadata = { name: "leaky", namespace: "shop", annotations: { note: PASSWORD } };
    await lab.apply(
      object("Secret", "leaky", "shop", { stringData: { password: PASSWORD } }),
      object("Pod", "leaky", "shop", { metadata, spec: { restartPolicy: "Never", containers } }),
    );
    await lab.waitFor("the pod to fail", async () =>
      JSON.stringify(await lab.get(kinds.Pod, "leaky", "shop")).includes(`with ${PASSWORD}`),
    );
    const pods = need(kinds.Pod, { fields: ["metadata", "spec", "status"] });
    const select = () => [{ container: "app" }, { container: "app", previous: true }];
    const greedy: Need[] = [
      need(kinds.Secret, { fields: ["metadata", "data"] }),
      needLogs({ id: "all", pods, select, sinceSeconds: 3600, keep: () => true }),
      warningsNeed,
    ];
    const snapshot = await readCluster(admin, [...needsOf(cases), ...greedy], { namespaces: ["shop"] });
    expect(JSON.stringify(snapshot.reads)).toContain("no login with [redacted]");
    expect(snapshot.logs.filter((tail) => tail.need === "all")).toMatchObject([
      { state: "read", lines: [{ at: expect.any(String), text: "no login with [redacted]" }] },
      { previous: true },
    ]);
    for (const form of [PASSWORD, btoa(PASSWORD)]) expect(JSON.stringify(snapshot)).not.toContain(form);
  });
});
