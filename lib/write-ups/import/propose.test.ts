import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findCredentials } from "../credentials";
import { CHINESE_THREAD, INCIDENTS } from "../testing/incidents";
import { shownText } from "../testing/rendered";
import { articleOf } from "../to-article";
import { trySignatures } from "../try-signatures";
import { MOST_WRITE_UP_BYTES, writeUpSchema } from "../write-up";
import { isHtml } from "./from-html";
import { isMarkdown } from "./from-markdown";
import { proposeWriteUp } from "./propose";

const propose = (content, name?) => proposeWriteUp({ content, name }).writeUp;
const matches = ({ signatures }, text) => trySignatures(signatures, text).some(({ count }) => count > 0);

describe("signatures", () => {
  test.each(INCIDENTS)("$name is known again under other names, and is no other incident", (incident) => {
    const writeUp = propose(incident.text);
    expect(writeUp.signatures.filter(({ general }) => general)).toEqual([]);
    for (const text of incident.again) expect(matches(writeUp, text), text).toBe(true);
    const others = INCIDENTS.filter((each) => each !== incident).flatMap(({ again }) => again);
    expect(others.filter((text) => matches(writeUp, text))).toEqual([]);
  });

  test.each([
    "connection refused",
    "Error from server",
    'Error from server (NotFound): pods "web-1" not found',
    "dial tcp 10.0.0.1:5432: connect: connection refused",
    "Unable to connect to the server: dial tcp: lookup api.acme.io: no such host",
    "rpc error: code = DeadlineExceeded desc = context deadline exceeded",
    "Warning  BackOff  2m (x9 over 5m)  kubelet  Back-off restarting failed container app in pod web-1_shop(1a2b)",
    "error: timed out waiting for the condition",
    "ERROR request failed: exit status 1",
    "2024-01-01 10:00:00 ERROR 请求失败：连接超时",
  ])("%s is no signature", (line) => {
    expect(propose(`Outage\n\nThe log says:\n\n${line}`).signatures).toEqual([]);
  });

  const bothWays = (pair: string) =>
    ["$1", "$2"].map((side) => `Error: mirror sync halted by arbiter${pair.replace(/<(.*)\|(.*)>/, side)}`);
  const matchesOther = (pair: string) => {
    const [one, other] = bothWays(pair);
    const writeUp = propose(`Outage\n\n${one}`);
    expect(matches(writeUp, one)).toBe(true);
    return matches(writeUp, other);
  };

  test.each([
    ": invalid <currency|amount>",
    ": not enough <torque|lubricant>",
    ": <journal|tombstone> corrupted",
    " due to <congestion|maintenance>",
    ": <starvation|poisoning>",
    " with <quota_exceeded|access_revoked>",
    ': "<QuotaExceeded|AccessRevoked>"',
    ": code=<throttled|unauthenticated>",
    ": <E4021|E5100>",
    ": got <429|403> from registry",
    " in state <draining|frozen>",
  ])("the word that tells the cause stays%s", (pair) => expect(matchesOther(pair)).toBe(false));

  test.each([
    " for tenant: <billing|marketing>",
    ": tenant <acme|globex> is suspended",
    ": <acme|globex> not found",
    ": got <429|403> rows",
    ' for "<jobs-failed|orders>"',
  ])("a name in much the same place still goes%s", (pair) => expect(matchesOther(pair)).toBe(true));

  test("a currency varies with its amount", () => {
    const error = (amount) => `Error: cost centre cc-4 has overspent its monthly envelope by ${amount}`;
    expect(matches(propose(`Deploys refused\n\n${error("312.50 EUR")}`), error("2.00 USD"))).toBe(true);
  });

  test("the chat that leads up to an error is no signature", () => {
    const chat = "so the invoice-renderer pods were green but nothing came out, and the log was full of";
    const error = "2026-03-04T10:11:12Z ERROR glyph atlas is poisoned, refusing to render invoice INV-2291";
    const { signatures } = propose(`Invoices stuck\n${chat} ${error} over and over.`);
    expect(signatures.map(({ example }) => example.trim())).toEqual([error]);
  });

  test("the same frame with another cause is another error", () => {
    const line = "failed to reconcile tenant acme: dial tcp 10.0.0.1:443: connection refused";
    expect(matches(propose(CHINESE_THREAD), line)).toBe(false);
  });
});

test("a forum thread gets its title, sections and code blocks", () => {
  const { markdown, ...about } = propose(CHINESE_THREAD);
  expect(about).toMatchObject({
    title: "账本服务升级后一直起不来",
    language: "zh-Hans",
    tags: ["CrashLoopBackOff", "ledger-operator"],
    summary: expect.stringMatching(/^昨晚升级 ledger-operator/),
  });
  expect(markdown.match(/^## .*/gm)).toEqual(["## 问题现象：", "## 排查过程", "## 解决方法"]);
  expect(markdown).toMatch(/日志如下\n\n```text\nE0311 .*8443\)\n```\n\n请问/);
  expect(markdown).toContain("```shell\nkubectl get pods -n billing\n```");
});

test("a saved page keeps the replies beside its post, and code in a text box", () => {
  const { markdown } = propose(`<html><body><div class="related">Popular this week</div>
    <article><h1>Stuck</h1><textarea name="code">ledger is locked</textarea></article>
    <div id="comments"><p class="reply">Delete the old Lease.</p><textarea></textarea></div></body></html>`);
  expect(markdown).toBe("# Stuck\n\n```\nledger is locked\n```\n\nDelete the old Lease.");
});

test("every character of a text is in its Markdown, in order, and is shown", () => {
  const marks =
    "< > * ** _ __ # \\ [ ] ( ) ! | ~ ~~ & &amp; &#35; = : \" ' ` <none> <b> <!-- a_b [x]: [^1] $ . ， 。".split(
      " ",
    );
  const words = [
    "\n",
    "\n\n",
    "\r\n",
    " ",
    " ",
    "    ",
    "\t",
    "pod",
    "节点",
    "😀",
    "http://a.io/",
    "www.a.io",
    "a@b.io",
    "---",
    "===",
  ];
  const phrases = [
    "kubectl get pods ",
    "E0101 10:00:00 failed to sync: ",
    "We saw: ",
    "原因：",
    "Root cause: ",
    "key: v",
  ];
  const texts = fc
    .array(fc.oneof(fc.constantFrom(...marks), fc.constantFrom(...words), fc.constantFrom(...phrases)), {
      maxLength: 40,
      size: "max",
    })
    .map((pieces) => pieces.join(""))
    .filter((text) => text.trim() !== "" && !isMarkdown(text) && !isHtml(text));
  // A list's bullet and the backticks around code are shown by their looks.
  const withoutLooks = (text) => text.replace(/[\s`*]/g, "");
  fc.assert(
    fc.property(texts, (text) => {
      const writeUp = writeUpSchema.parse(propose(text));
      let at = 0;
      for (const character of text.replace(/\s/g, "")) {
        at = writeUp.markdown.indexOf(character, at) + character.length;
        expect(at).toBeGreaterThanOrEqual(character.length);
      }
      const shown = shownText(writeUp.markdown);
      expect(withoutLooks(shown)).toBe(withoutLooks(text));
      if (!/\*\s/.test(text)) expect(shown.split("*").length).toBe(text.split("*").length);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("a list keeps the numbers that it was written with", () => {
  expect(propose("Steps\n1. drain\n2. reboot\n5. wait").markdown).toBe(
    "# Steps\n\n1. drain\n2. reboot\n\n5\\. wait",
  );
});

test("Markdown is kept as it is, and another tool's front matter is not lost", () => {
  const body = "Some *text*.\n\n## Fix\n\n- a";
  expect(propose(`# Slow DNS\n\n${body}\n`)).toMatchObject({
    title: "Slow DNS",
    markdown: `# Slow DNS\n\n${body}`,
    area: "network",
  });
  expect(propose(`---\ntitle: Slow DNS\ntags: [1.30]\nauthor: ops\n---\n${body}`)).toMatchObject({
    title: "Slow DNS",
    tags: ["1.30"],
    markdown: `\`\`\`yaml\ntitle: Slow DNS\ntags: [1.30]\nauthor: ops\n\`\`\`\n\n${body}`,
  });
});

test("a saved page gives its post, and nothing that runs or loads", () => {
  const writeUp = propose(
    `<!DOCTYPE html><title>Ledger stalls | Ops Blog</title><script>track()</script><nav>Home</nav>
     <article><h1>Ledger stalls</h1><p>Selector was &lt;none&gt;. <a href="javascript:x()">More</a>
     <img src="https://cdn.example/a.png" alt="graph"></p><table><tr><td colspan="999999999">a</td></tr></table>
     <pre><code>ERROR ledger checksum diverged on shard s-1</code></pre></article><footer>Legal</footer>`,
  );
  expect(writeUp.title).toBe("Ledger stalls");
  expect(writeUp.markdown).toContain("Selector was \\<none>. More [graph](https://cdn.example/a.png)");
  expect(writeUp.markdown).not.toMatch(/track|Home|Legal|javascript|!\[/);
  expect(matches(writeUp, "ledger checksum diverged on shard s-22")).toBe(true);
  expect(shownText(propose(`${"<div>".repeat(5000)}deep &amp; kept</div>`).markdown)).toBe("deep&kept");
});

describe("files", () => {
  const simplified = "节点重启后 pod 无法启动\n\n原因是证书过期。";
  const traditional = "節點重啟後 pod 無法啟動\n\n原因是憑證過期。";
  const utf16 = (text) => Buffer.from(text, "utf16le");

  test.each([
    ["utf-8", Buffer.from(`\ufeff${simplified.replaceAll("\n", "\r\n")}`), simplified, "zh-Hans"],
    ["utf-16le", utf16(`\ufeff${simplified}`), simplified, "zh-Hans"],
    ["utf-16le", utf16(simplified), simplified, "zh-Hans"],
    ["utf-16be", utf16(`\ufeff${traditional}`).swap16(), traditional, "zh-Hant"],
    [
      "gb18030",
      Buffer.from(
        "bddab5e3d6d8c6f4baf320706f6420cedeb7a8c6f4b6af0a0ad4add2f2cac7d6a4cae9b9fdc6daa1a3",
        "hex",
      ),
      simplified,
      "zh-Hans",
    ],
    [
      "big5",
      Buffer.from(
        "b860c249adabb1d2abe120706f6420b54caa6bb1d2b0ca0a0aadeca65dac4fbeccc3d2b94cb4c1a143",
        "hex",
      ),
      traditional,
      "zh-Hant",
    ],
    ["windows-1252", Buffer.from("The café pod is down again", "latin1"), "The café pod is down again", "en"],
  ])("%s gives what the clean text gives", (encoding, content, text, language) => {
    expect(proposeWriteUp({ content })).toMatchObject({ encoding, writeUp: { ...propose(text), language } });
  });

  test.each([
    [" \n\t", /a\.txt is empty/],
    [new Uint8Array(), /a\.txt is empty/],
    [Buffer.from("%PDF-1.7\n1 0 obj"), /a\.txt is not text/],
    [Uint8Array.from({ length: 4000 }, (_, at) => (at * at * 31 + (at >> 2)) % 256), /a\.txt is not text/],
    ["x".repeat(MOST_WRITE_UP_BYTES + 1), /a\.txt is over the limit of 2 MB/],
  ])("refusal %#", (content, reason) => {
    expect(() => propose(content, "a.txt")).toThrow(reason);
  });
});

test("a credential is flagged by its line, and stays in the text alone", () => {
  const text = [
    "Login with hunter2horse broke",
    "Tags: db, hunter2horse",
    "The setting was password=hunter2horse at the time.",
    "ERROR ledger handshake rejected for postgres://app:s3cr3t_Pw@db:5432 using ghp_abcdefghijklmnop1234",
    "token: <your-token>",
  ].join("\n");
  const { markdown, ...about } = propose(text);
  expect(about.signatures).toHaveLength(1);
  expect(JSON.stringify(about)).not.toMatch(/hunter2|s3cr3t|ghp_/);
  expect(articleOf({ ...about, markdown }).text.en.markdown).toContain("password=hunter2horse");
  expect(findCredentials(text)).toEqual([
    { line: 3, kind: "password" },
    { line: 4, kind: "token" },
  ]);
  expect(findCredentials(`${"all is well\n".repeat(9000)}密码：Zx9!kq27Lm`)).toEqual([
    { line: 9001, kind: "password" },
  ]);
});
