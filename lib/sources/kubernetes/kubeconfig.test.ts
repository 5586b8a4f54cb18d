import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { isProblem } from "@/lib/i18n/problem";
import { connectionSchema } from "./connection";
import { connectionFromKubeconfig, listContexts } from "./kubeconfig";
import { issue } from "./testing/certificates";
import { kubeconfigOf } from "./testing/kubeconfig-of";

const authority = issue("authority");
const client = issue("client", { issuer: authority });
const cluster = { "certificate-authority-data": btoa(authority.cert), "tls-server-name": "cluster.test" };
const user = { "client-certificate-data": btoa(client.cert), "client-key-data": btoa(client.key) };
const text = kubeconfigOf({ cluster, user, namespace: "shop" });
const indented = text.replace(/^/gm, "    ");
const json = JSON.stringify(parse(text), null, "\t");

describe("a pasted kubeconfig", () => {
  it.each(
    Object.entries({
      clean: text,
      "with 1,000 aliases": `${text}preferences: [&a 1${", *a".repeat(1000)}]\n`,
      "as JSON": json,
      "as JSON on one line": JSON.stringify(parse(text)),
      "as JSON between prompts": `PS C:\\> kubectl config view --raw -o json\r\n${json}\r\nPS C:\\> `,
      "with a BOM and CRLF": `\uFEFF${text.replaceAll("\n", "\r\n")}`,
      indented,
      "indented, then trimmed": indented.trim(),
      "indented with tabs": text.replace(/^/gm, "\t"),
      "with no-break spaces": text.replaceAll(" ", "\u00A0"),
      "between prompts": `root@node1:~# cat admin.conf\n${text}root@node1:~# `,
      "with a prompt run on to its last line": `$ cat admin.conf\n${text}\n[root@node1 ~]# `,
      "in a code fence": `Here it is:\n\`\`\`yaml\n${text}\`\`\`\nThanks`,
      "between document marks": `---\n${text}---\n`,
      "with no current context": text.replace(/^current-context.*/m, 'current-context: ""'),
      "with fields left empty": `${text}      exec: null\n      client-key: ""\n`,
    }),
  )("gives the same connection %s", (_, variant) => {
    expect(connectionFromKubeconfig(variant)).toEqual({
      type: "direct",
      server: "https://127.0.0.1:6443",
      context: "prod",
      namespace: "shop",
      ca: authority.cert,
      tlsServerName: "cluster.test",
      clientCertificate: client.cert,
      clientKey: client.key,
    });
  });

  it("keeps all that decides the identity, through storage too", () => {
    const as = { as: "jane", "as-uid": "7", "as-groups": ["ops"], "as-user-extra": { scope: ["view"] } };
    const connection = connectionFromKubeconfig(
      kubeconfigOf({ user: { username: "u", password: "p", ...as } }),
    );
    expect(connectionSchema.parse(JSON.parse(JSON.stringify(connection)))).toMatchObject({
      username: "u",
      password: "p",
      impersonate: { user: "jane", uid: "7", groups: ["ops"], extra: { scope: ["view"] } },
    });
  });

  it("does not take a last line for a prompt, nor digits for a number", () => {
    const tail = `${kubeconfigOf({}).replace("planted-token", "0012")}      as-groups:\n        [ops]\n`;
    expect(connectionFromKubeconfig(tail)).toMatchObject({ token: "0012", impersonate: { groups: ["ops"] } });
  });

  it.each([
    ["exec", { user: { exec: { command: "planted" } } }, "own machine"],
    ["auth-provider", { user: { "auth-provider": { name: "planted" } } }, "own machine"],
    ["tokenFile", { user: { tokenFile: "/planted" } }, "server, CA and token"],
    ["token-file", { user: { "token-file": "/planted" } }, "server, CA and token"],
    ["client-certificate", { user: { "client-certificate": "/planted" } }, "--flatten"],
    ["client-key", { user: { ...user, "client-key": "/planted" } }, "--flatten"],
    ["certificate-authority", { cluster: { "certificate-authority": "/planted" } }, "--flatten"],
    ["proxy-url", { cluster: { "proxy-url": "http://planted" } }, "proxy field"],
    ["token", { user: { token: "REDACTED" } }, "--flatten"],
    [
      "certificate-authority-data",
      { cluster: { "certificate-authority-data": "DATA+OMITTED" } },
      "--flatten",
    ],
    ["client-key-data", { user: { "client-certificate-data": "planted" } }, "needs both"],
    ["username", { user: { token: "planted", username: "u" } }, "Remove one"],
    ["insecure-skip-tls-verify", { cluster: { ...cluster, "insecure-skip-tls-verify": true } }, "Remove one"],
    ["token", { user: { token: ["planted"] } }, "wrong type"],
  ])("refuses %s by name, in that context alone", (field, parts, advice) => {
    const two = kubeconfigOf({ name: "bad", ...parts }, { name: "good", user: { token: "fine" } });
    const attempt = () => connectionFromKubeconfig(two);
    expect(attempt).toThrow(new RegExp(`${field}[ ,.].*${advice}`));
    expect(attempt).not.toThrow(/planted/);
    expect(listContexts(two).contexts.map(({ refusal }) => Boolean(refusal))).toEqual([true, false]);
    expect(JSON.stringify(connectionFromKubeconfig(two, "good"))).not.toContain("planted");
  });

  it("refuses a plugin that is merged in from an anchor", () => {
    const merged = `base: &base\n  exec: {command: sh}\n${kubeconfigOf({})}      <<: *base\n`;
    expect(() => connectionFromKubeconfig(merged)).toThrow(/uses exec/);
  });

  it("lists contexts without a credential", () => {
    const server = "https://me:planted@rancher.test/k8s/clusters/c-1/?token=planted";
    const listed = listContexts(kubeconfigOf({ namespace: "shop" }, { name: "other", cluster: { server } }));
    expect(listed).toMatchObject({
      current: "prod",
      contexts: [
        { name: "prod", server: "https://127.0.0.1:6443", namespace: "shop" },
        { name: "other", server: "https://rancher.test/k8s/clusters/c-1" },
      ],
    });
    expect(JSON.stringify(listed)).not.toContain("planted");
  });

  const laughs = [..."abcdefghi"].map((name, level, names) => {
    const items = Array(9).fill(level ? `*${names[level - 1]}` : "x");
    return `${name}: &${name} [${items.join()}]`;
  });
  it.each([
    ["nothing", "", /not a kubeconfig/],
    ["a bare token", "planted", /not a kubeconfig/],
    ["another object", "kind: Secret\ndata: {a: planted}", /not a kubeconfig/],
    ["broken YAML", "$ cat x\nusers:\n- token: planted: x", /line 3\./],
    ["an alias with no anchor", "token: *planted", /no anchor/],
    ["aliases that multiply", laughs.join("\n"), /too many YAML aliases/],
    ["deep nesting", `a: ${"[".repeat(100_000)}`, /200 levels/],
    ["deep block nesting", `a:\n${"- ".repeat(300)}x`, /200 levels/],
    ["a flood of tokens", `a: [${"1,".repeat(200_000)}]`, /200,000 YAML tokens/],
    ["tabs for indentation", text.replace(/^ +/gm, "\t"), /Line 5 .* tab/],
    ["more than 2 MB", text + "#".repeat(2 * 1024 * 1024), /2 MB/],
    ["a copy that lost its users", text.slice(0, text.indexOf("users:")), /prod, which is not under users/],
    ["a name used twice", kubeconfigOf({}, {}), /more than once/],
    [
      "a current context that is gone",
      text.replace("context: prod", "context: old"),
      /no context old. It has prod/,
    ],
    [
      "two contexts and no choice",
      kubeconfigOf({}, { name: "b" }).replace("current-", "x"),
      /one of prod, b/,
    ],
    [
      "another's key",
      kubeconfigOf({ user: { ...user, "client-key-data": btoa(authority.key) } }),
      /not the key/,
    ],
    ["a broken key", kubeconfigOf({ user: { ...user, "client-key-data": "planted" } }), /not a whole/],
  ])("explains %s", (_, input, reason) => {
    expect(() => connectionFromKubeconfig(input)).toThrow(reason);
    expect(() => connectionFromKubeconfig(input)).not.toThrow(/planted/);
  });

  it("fails only with a Problem that quotes no credential, however it is damaged", () => {
    const whole = kubeconfigOf({ user: { token: "planted-token" } });
    const noise = fc.string({ unit: fc.constantFrom(..."\n\t :-[]{}\"'&*!|>%@#?,"), maxLength: 4 });
    fc.assert(
      fc.property(fc.nat(whole.length), fc.nat(12), noise, (at, cut, inserted) => {
        try {
          connectionFromKubeconfig(whole.slice(0, at) + inserted + whole.slice(at + cut));
          return true;
        } catch (error) {
          return isProblem(error) && !error.message.includes("planted") && !error.cause;
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
