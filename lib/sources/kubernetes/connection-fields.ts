import { createPrivateKey, type KeyObject, X509Certificate } from "node:crypto";
import { defineMessages, term } from "@/lib/i18n/message";
import { invalid } from "@/lib/i18n/problem";
import { isLoopback } from "./address-policy";

// None of these quotes the value: what was typed in the wrong field may be a credential.
const say = defineMessages("connection", {
  badServer: {
    en: "The server must be an address such as `https://10.0.0.1:6443`. `kubectl cluster-info` shows it.",
    "zh-Hans": "服务器地址应形如 `https://10.0.0.1:6443`，可以用 `kubectl cluster-info` 查看。",
  },
  userInServer: {
    en: "The server's address holds a user name or password. Take out the part before `@`, and use a token.",
    "zh-Hans": "服务器地址中带有用户名或密码。请去掉 `@` 之前的部分，改用令牌。",
  },
  plainHttp: {
    en: "The server's address starts with `http://`, which would send credentials unencrypted. Use `https://`.",
    "zh-Hans": "服务器地址以 `http://` 开头，凭据会以明文传输。请改用 `https://`。",
  },
  badProxy: {
    en: "The proxy must be an HTTP or HTTPS address with no path, such as `http://proxy.example.com:3128`.",
    "zh-Hans": "代理必须是不带路径的 HTTP 或 HTTPS 地址，例如 `http://proxy.example.com:3128`。",
  },
  noToken: { en: "The token is empty.", "zh-Hans": "令牌为空。" },
  badToken: {
    en: "The token holds a space or another character that a token cannot have. Copy it again, with nothing around it.",
    "zh-Hans": "令牌中含有空格或其他不允许的字符。请重新复制，不要带上多余内容。",
  },
  encodedToken: {
    en: "The token is still base64-encoded, as a Secret holds it. Decode it with `base64 -d`.",
    "zh-Hans": "令牌仍是 Secret 中的 base64 编码形式。请先用 `base64 -d` 解码。",
  },
  badCertificate: {
    en: "{field} is not a whole certificate. Give the PEM text from `-----BEGIN CERTIFICATE-----` to `-----END CERTIFICATE-----`, or its base64.",
    "zh-Hans":
      "{field} 不是完整的证书。请提供从 `-----BEGIN CERTIFICATE-----` 到 `-----END CERTIFICATE-----` 的 PEM 文本，或它的 base64 编码。",
  },
  badKey: {
    en: "`client-key-data` is not a whole, unencrypted private key.",
    "zh-Hans": "`client-key-data` 不是完整且未加密的私钥。",
  },
  keyMismatch: {
    en: "`client-key-data` is not the key of the certificate in `client-certificate-data`.",
    "zh-Hans": "`client-key-data` 与 `client-certificate-data` 中的证书不匹配。",
  },
});

/** The address without a closing slash. Its path stays, since Rancher serves each cluster under one. */
export function parseServer(text: string, { trusted = false } = {}): string {
  const url = parseUrl(text, "https");
  if (!url || url.search || url.hash) throw invalid(say.badServer());
  if (url.username || url.password) throw invalid(say.userInServer());
  if (!trusted && !isPrivateChannel(url)) throw invalid(say.plainHttp());
  return url.origin + url.pathname.replace(/(?<!\/)\/+$/, "");
}

/** Whether credentials may go there. Plain HTTP on loopback is how `kubectl proxy` serves. */
export function isPrivateChannel({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || isLoopback(hostname);
}

export function parseProxy(text: string): string {
  const url = parseUrl(text, "http");
  if (url?.pathname !== "/" || url.search || url.hash) throw invalid(say.badProxy());
  try {
    decodeURIComponent(url.username + url.password);
  } catch {
    throw invalid(say.badProxy());
  }
  return url.href;
}

export function parseToken(text: string): string {
  // A terminal wraps a long token over several lines.
  const token = unquote(text.trim().replace(/^(?:authorization:\s*)?bearer(?:\s+|$)/i, ""))
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .join("");
  if (!token) throw invalid(say.noToken());
  if (!/^[\x21-\x7e]+$/.test(token)) throw invalid(say.badToken());
  if (/^eyJ[\w-]+\.[\w-]+\./.test(Buffer.from(token, "base64").toString())) throw invalid(say.encodedToken());
  return token;
}

/** Clean PEM, from PEM or its base64, however its lines were broken. */
export function parseCertificates(text: string, field: string): string {
  const blocks = pemBlocks(text).filter(({ label }) => label === "CERTIFICATE");
  try {
    if (blocks.length > 0) return blocks.map(({ pem }) => new X509Certificate(pem).toString()).join("");
  } catch {
    // OpenSSL's words would not help: the one cure is to copy it again.
  }
  throw invalid(say.badCertificate({ field: term(field) }));
}

export function parseKey(text: string, certificate: string): string {
  const pem = pemBlocks(text).find(({ label }) => label.endsWith("PRIVATE KEY"))?.pem ?? "";
  let key: KeyObject;
  try {
    key = createPrivateKey({ key: pem, passphrase: "" });
  } catch {
    throw invalid(say.badKey());
  }
  if (!new X509Certificate(certificate).checkPrivateKey(key)) throw invalid(say.keyMismatch());
  return pem;
}

function pemBlocks(text: string): { label: string; pem: string }[] {
  const decoded = text.includes("-----") ? text : Buffer.from(text, "base64").toString();
  const blocks = decoded.replaceAll("\\n", "\n").split("-----BEGIN ").slice(1);
  return blocks.map((block) => {
    const [label = "", body = "", end] = block.split("-----");
    if (end !== `END ${label}`) return { label, pem: "" };
    const lines = body.replace(/\s/g, "").match(/.{1,64}/g) ?? [];
    return { label, pem: [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`, ""].join("\n") };
  });
}

function parseUrl(text: string, defaultScheme: string): URL | undefined {
  const address = unquote(text.trim());
  if (/\s/.test(address) || /^https?(?::(?!\/\/)|\/)/i.test(address)) return undefined;
  const url = URL.parse(address.includes("://") ? address : `${defaultScheme}://${address}`);
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, "$2");
}
