import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Root } from "mdast";
import { toString } from "mdast-util-to-string";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import { describe, expect, test } from "vitest";
import { caseFolders, CHOSEN } from "@/e2e/lab/case-folders";
import { canExplain } from "@/lib/diagnosis/causes";
import type { Check } from "@/lib/diagnosis/check";
import { inLanguage } from "@/lib/i18n/format";
import { LANGUAGES } from "@/lib/i18n/languages";
import type { Messages } from "@/lib/i18n/message";
import { parametersOf } from "@/lib/i18n/parameters";
import { parseFence } from "@/lib/knowledge/fence";
import { PLACEHOLDER, placeholdersIn } from "@/lib/knowledge/placeholders";
import { SearchIndex } from "@/lib/knowledge/search/search-index";
import { capturesOf, SignatureMatcher } from "@/lib/knowledge/signatures";
import { scrub } from "@/lib/snapshot/scrub";
import { articleIn } from "@/lib/testing/articles";

const FILES = ["check.ts", "check.test.ts", "messages.ts", "scenario.ts", "en.md", "zh-Hans.md"];

const SECTIONS = [
  { en: "Symptoms", "zh-Hans": "现象" },
  { en: "Cause", "zh-Hans": "原因" },
  { en: "Confirm it", "zh-Hans": "确认" },
  { en: "Fix", "zh-Hans": "修复" },
  { en: "Verify", "zh-Hans": "验证" },
  { en: "Prevent", "zh-Hans": "预防" },
  { en: "When it is something else", "zh-Hans": "相似问题" },
  { en: "How it was found", "zh-Hans": "排查经过", optional: true },
  { en: "Advice you may have read", "zh-Hans": "你可能见过的建议", optional: true },
  { en: "Sources", "zh-Hans": "参考资料" },
];

const PLACEHOLDERS = `namespace kind workload pod container node configmap secret secrets service-account
  claim volume driver role binding registry username password-file source-namespace job manifest patch key path
  uid resource-version date cluster subscription resource-group node-resource-group
  fqdn link location network-resource-group principal subnet-id vnet vnet-id zone zone-resource-group zone-subscription
  record cluster-id server-url checksum webhook-configuration image limit request resource quantity port port-name index label value
  selector revision cronjob seconds count finalizer taint budget quota limit-range autoscaler storage-class size attachment
  service ingress class route gateway listener host address policy webhook api-service level verb api-group api-version
  name certificate file release chart version machine command user context endpoint node-group schedule probe platform`.split(
  /\s+/,
);

const folders = caseFolders();
const articles = folders.map((folder) => articleIn(folder));
const checks = new Map<string, Check>();
for (const folder of folders) checks.set(basename(folder), (await import(join(folder, "check.ts"))).default);
const index = new SearchIndex(articles, (cause, symptom) =>
  canExplain({ check: checks.get(cause.slug)! }, { check: checks.get(symptom.slug)! }),
);

test.skipIf(CHOSEN)("cases/index.ts lists each folder once", async () => {
  const listed = Object.values(await import(".")).map(({ slug }) => slug);
  expect(listed.sort()).toEqual(folders.map((folder) => basename(folder)).sort());
});

describe.each(articles.map((article, at) => [article.slug, article, folders[at]!] as const))(
  "%s",
  (slug, article, folder) => {
    const trees = { en: parse(article.text.en.markdown), "zh-Hans": parse(article.text["zh-Hans"].markdown) };
    const blocks = shellBlocksIn(trees.en);

    test("has its files, and its check has its name", async () => {
      expect(FILES.filter((file) => !existsSync(join(folder, file)))).toEqual([]);
      expect((await import(join(folder, "check.ts"))).default.slug).toBe(slug);
    });

    describe.each(["en", "zh-Hans"] as const)("in %s", (language) => {
      const { title, keywords, headings } = article.text[language];

      test("opens with a short title and a paragraph, then has its sections in order", () => {
        expect(title.length).toBeLessThanOrEqual(70);
        expect(keywords).not.toHaveLength(0);
        expect(trees[language].children[0]?.type).toBe("paragraph");
        const found = headings.filter(({ depth }) => depth <= 2).map(({ depth, text }) => [depth, text]);
        const english = article.text.en.headings.map(({ text }) => text);
        const expected = SECTIONS.filter(({ en, optional }) => !optional || english.includes(en));
        expect(found).toEqual(expected.map((section) => [2, section[language]]));
      });

      test("links only to cases and sections that exist, and to https", () => {
        const broken: string[] = [];
        visit(trees[language], ["link", "definition"], (node) => {
          if ("url" in node && !node.url.startsWith("https://") && !resolves(node.url, slug))
            broken.push(node.url);
        });
        expect(broken).toEqual([]);
      });

      test("has no HTML, and no emphasis that failed to parse", () => {
        const stray: string[] = [];
        visit(trees[language], (node) => {
          if (node.type === "html" || (node.type === "text" && node.value.includes("**")))
            stray.push(node.value);
        });
        expect(stray).toEqual([]);
      });
    });

    test("has the same commands in both languages", () => {
      const settingsOf = ({ meta, script, hasPrecondition }: ShellBlock) => [meta, script, hasPrecondition];
      expect(shellBlocksIn(trees["zh-Hans"]).map(settingsOf)).toEqual(blocks.map(settingsOf));
    });

    test("marks each step of its fix with a risk and, unless it is safe, with what must be true first", () => {
      const steps = blocks.filter(({ section }) => section === "Fix");
      expect(steps).not.toHaveLength(0);
      expect(steps.filter(({ meta }) => !/\brisk=/.test(meta))).toEqual([]);
      const risky = blocks.filter(({ meta }) =>
        ["disruptive", "destructive"].includes(parseFence(meta).risk),
      );
      expect(risky.filter(({ hasPrecondition }) => !hasPrecondition)).toEqual([]);
    });

    test("gives each command that a finding can offer a heading of its own", () => {
      const offered = blocks.filter(({ meta }) => parseFence(meta).id);
      const titles = new Set(article.commands.map(({ title }) => title.en));
      expect(titles.size).toBe(offered.length);
    });

    test.each(blocks.filter(({ meta }) => parseFence(meta).on !== "terraform"))(
      "has a sound command %# under $section: $meta",
      ({ script }) => {
        expect(placeholdersIn(script).filter((name) => !PLACEHOLDERS.includes(name))).toEqual([]);
        expect(quotedPlaceholdersIn(script)).toEqual([]);
        const input = script.replace(PLACEHOLDER, "word");
        expect(spawnSync("bash", ["-n"], { input, encoding: "utf8" })).toMatchObject({
          status: 0,
          stderr: "",
        });
      },
    );

    test.each(article.signatures)("is the first, sure match for the example of $id", (signature) => {
      const { example, captures } = signature;
      expect(index.search(example)[0]).toMatchObject({
        article: { slug },
        matches: expect.arrayContaining([expect.anything()]),
      });
      // A pasted line is scrubbed before a check sees it.
      const [match] = new SignatureMatcher(scrub(example)).matches([signature]);
      expect(match).toBeDefined();
      expect(Object.keys(capturesOf(match!)).length > 0).toBe(captures.length > 0);
    });

    test.each(LANGUAGES)("is found by its title in %s", (language) => {
      expect(index.search(article.text[language].title)[0]?.article.slug).toBe(slug);
    });

    test("has messages that parse, with the same parameters in every language", async () => {
      const { say } = (await import(join(folder, "messages.ts"))) as { say: Messages<string> };
      for (const { id, wording } of Object.values(say).map((make) => make())) {
        expect(id).toMatch(new RegExp(`^${slug}\\.`));
        for (const language of LANGUAGES) {
          const template = inLanguage(wording, language);
          // Chinese has no plurals, so it may do without a number that English only counts by.
          const said = parametersOf(template);
          const expected = parametersOf(wording.en).filter(
            (name) =>
              said.includes(name) || !wording.en.includes(`{${name}, plural`) || wording.en.includes("#"),
          );
          expect(said, `${id} in ${language}`).toEqual(expected);
          expect(template.split("`").length % 2, `backticks of ${id} in ${language}`).toBe(1);
        }
      }
    });
  },
);

// These have other causes too, so they must lead to the article without a signature's confidence.
test.skipIf(CHOSEN).each([
  [
    "image-pull-secret-missing",
    "failed to authorize: failed to fetch anonymous token: unexpected status: 403 Forbidden",
  ],
  ["image-pull-secret-missing", "I ran docker login on every node and kubelet is still denied by Harbor"],
  ["image-pull-secret-missing", "docker login 成功了，Pod 拉 Harbor 镜像还是没权限"],
  [
    "rancher-impersonation-secrets",
    "unable to create impersonator account: error setting up impersonation for user user-7fj2m: impersonation: error ensuring secret for service account cattle-impersonation-user-7fj2m: timed out waiting for the condition",
  ],
  [
    "rancher-impersonation-secrets",
    'an error on the server ("unable to create impersonator account: error setting up impersonation for user u-m9x4t: failed to get secret for service account: cattle-impersonation-system/cattle-impersonation-u-m9x4t, error: timed out waiting for the condition") has prevented the request from succeeding',
  ],
])("%s is found by the words of %j", (slug, query) => {
  const [first] = index.search(query);
  expect([first?.article.slug, first?.matches]).toEqual([slug, []]);
});

test.skipIf(CHOSEN).each([
  ["container-oom-killed", "api-0   0/1   CrashLoopBackOff   6   9m\nReason:  OOMKilled"],
  ["container-start-failed", "api-0   0/1   CrashLoopBackOff   6   9m\nexec /api: exec format error"],
  ["pod-unschedulable-constraints", "api-0   0/1   Pending   0   9m\n3 node(s) were unschedulable."],
  [
    "pvc-pending",
    "api-0   0/1   Pending   0   9m\nNAME   STATUS   VOLUME   CAPACITY\ndata   Pending   fast   9m",
  ],
  ["volume-multi-attach", "api-0   0/1   ContainerCreating   0   9m\nMulti-Attach error for volume"],
  [
    "pod-unschedulable-resources",
    "0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 Insufficient cpu.",
  ],
])("%s is the first, sure match beside a symptom in %j", (slug, query) => {
  const [first] = index.search(query);
  expect(first?.article.slug).toBe(slug);
  expect(first?.matches).not.toEqual([]);
});

test.each([
  "api-0   1/1   Running   2 (3d ago)   9d\njob-x2k9p   0/1   Completed   0   2h",
  "api-0   0/1   ContainerCreating   0   3s\napi-1   0/1   Pending   0   0s\napi-2   0/1   Running   0   8s",
  "NAME   STATUS   ROLES   AGE   VERSION\nworker-2   Ready   <none>   41d   v1.31.2",
  "DiskPressure   False   KubeletHasNoDiskPressure   kubelet has no disk pressure\nReady   True   KubeletReady",
  "Tolerations:  node.kubernetes.io/disk-pressure:NoSchedule op=Exists\n  node.kubernetes.io/not-ready:NoExecute",
  "NAME   STATUS   VOLUME   CAPACITY\ndata   Bound   pvc-4f1c   10Gi   RWO   fast   41d",
  "NAME   ENDPOINTS   AGE\napi   10.244.1.7:80   3h\napi   ClusterIP   10.96.4.7   <none>   80/TCP   3h",
  "NAME   MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE\napi   2   N/A   1   12d",
  "api   Deployment/api   cpu: 12%/70%   2   10   2   3h",
  "message: Deployment has minimum availability.\nreason: MinimumReplicasAvailable",
  'Waiting for deployment "api" rollout to finish: 1 old replicas are pending termination...\ndeployment "api" successfully rolled out',
  "npm error nospc ENOSPC: no space left on device, write",
  'docker: Error response from daemon: OCI runtime create failed: exec: "bash": executable file not found in $PATH',
  "connect() failed (111: Connection refused) while connecting to upstream",
  "There is insufficient memory for the Java Runtime Environment to continue.",
])("there is no sure match for the healthy or unrelated %j", (query) => {
  expect(index.search(query).flatMap(({ matches }) => matches.map(({ signature }) => signature.id))).toEqual(
    [],
  );
});

test.each([
  [`a <pod> "b" 'c' <node>`, []],
  [`a "x <pod>" '<node>' \\" <role>`, ["pod", "node"]],
  [`a "$(get <pod> "<node>") <role>"`, ["node", "role"]],
  [`cat <<EOF\nname: <pod>\nEOF\nget <node>`, ["pod"]],
])("the quoted placeholders of %j are %j", (script, names) => {
  expect(quotedPlaceholdersIn(script)).toEqual(names);
});

function parse(markdown: string) {
  return unified().use(remarkParse).use(remarkGfm).parse(markdown);
}

interface ShellBlock {
  section: string;
  meta: string;
  script: string;
  hasPrecondition: boolean;
}

function shellBlocksIn(tree: Root) {
  const blocks: ShellBlock[] = [];
  let section = "";
  visit(tree, (node, at = 0, parent) => {
    if (node.type === "heading" && node.depth === 2) section = toString(node);
    if (node.type !== "code" || !["sh", "bash", "shell", "hcl"].includes(node.lang ?? "")) return;
    const hasPrecondition = parent?.children[at - 1]?.type === "blockquote";
    blocks.push({ section, meta: node.meta ?? "", script: node.value, hasPrecondition });
  });
  return blocks;
}

function resolves(url: string, from: string) {
  const [path = "", anchor] = url.split("#");
  const target = articles.find(({ slug }) => (path === "" ? slug === from : path === `/cases/${slug}`));
  if (CHOSEN && !target) return path.startsWith("/cases/");
  return target !== undefined && (!anchor || target.text.en.headings.some(({ id }) => id === anchor));
}

/** A value is filled in with quotes of its own, which would be mere text inside quotes or a here-document. */
function quotedPlaceholdersIn(script: string) {
  const quoted: string[] = [];
  const open: string[] = [];
  const tokens = /<<-?'?(\w+)'?[^\n]*\n([^]*?)\n\1$|<([a-z][a-z-]*)>|\\[^']|\$\(|['")]/gm;
  for (const [token, , document, name] of script.matchAll(tokens)) {
    const inside = open.at(-1);
    if (document) quoted.push(...placeholdersIn(document));
    else if (name) quoted.push(...(inside === "'" || inside === '"' ? [name] : []));
    else if (token === inside) open.pop();
    else if (inside === "'") continue;
    else if (token === "$(") open.push(")");
    else if (token === '"' || (token === "'" && inside !== '"')) open.push(token);
  }
  return quoted;
}
