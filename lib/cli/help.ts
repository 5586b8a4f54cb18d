import { defineMessages } from "@/lib/i18n/message";

export const help = defineMessages("help", {
  casebook: {
    en: "A Kubernetes troubleshooting knowledge base with live, read-only checks.",
    "zh-Hans": "Kubernetes 故障排查知识库，附带只读的在线检查。",
  },
  version: { en: "print the version", "zh-Hans": "输出版本号" },
  help: { en: "show this help", "zh-Hans": "显示帮助" },
  examples: { en: "Examples:", "zh-Hans": "示例：" },
  output: { en: "the format: {choices} (default: text)", "zh-Hans": "输出格式：{choices}（默认：text）" },
  lang: {
    en: "en, zh-Hans or zh-Hant (default: from LC_ALL, LC_MESSAGES or LANG)",
    "zh-Hans": "en、zh-Hans 或 zh-Hant（默认取自 LC_ALL、LC_MESSAGES 或 LANG）",
  },
  casesDir: {
    en: "a folder of your team's write-ups (default: CASEBOOK_CASES_DIR)",
    "zh-Hans": "存放团队文章的文件夹（默认：CASEBOOK_CASES_DIR）",
  },

  check: {
    en: "check a cluster, or files captured from one; it only reads",
    "zh-Hans": "检查集群或从集群采集的文件，全程只读",
  },
  kubeconfig: {
    en: "the kubeconfig (default: KUBECONFIG, or ~/.kube/config)",
    "zh-Hans": "kubeconfig 文件（默认：KUBECONFIG 或 ~/.kube/config）",
  },
  context: {
    en: "the context (default: the current one)",
    "zh-Hans": "要使用的 context（默认：当前 context）",
  },
  namespace: { en: "only this namespace; may be repeated", "zh-Hans": "仅限该命名空间，可重复指定" },
  allNamespaces: { en: "every namespace, which is the default", "zh-Hans": "所有命名空间（默认行为）" },
  case: { en: "only this case; may be repeated", "zh-Hans": "只检查该案例，可重复指定" },
  from: {
    en: "a dump in place of a cluster: a file, a folder, an archive, or - for standard input; may be repeated",
    "zh-Hans": "用转储代替集群：文件、目录、压缩包，或用 - 表示标准输入；可重复指定",
  },
  snapshot: {
    en: "capture what the checks need, scrubbed, to be checked elsewhere",
    "zh-Hans": "采集各项检查所需的数据并脱敏，以便带到别处检查",
  },
  out: {
    en: "the file to write, compressed if it ends in .gz, or - for standard output",
    "zh-Hans": "要写入的文件；以 .gz 结尾则压缩，- 表示标准输出",
  },
  recording: {
    en: "check the bundled recording of a broken cluster",
    "zh-Hans": "检查内置的故障集群录制数据",
  },
  paste: {
    en: "use a log, an error or a kubectl get secrets listing as evidence (- for standard input); it is judged alone unless --kubeconfig, --context or --from is given",
    "zh-Hans":
      "把日志、报错或 kubectl get secrets 的输出作为证据（- 表示标准输入）；未指定 --kubeconfig、--context 或 --from 时，只根据这段文本判断",
  },
  failOn: {
    en: "also exit 1 for at-risk, or for unknown (which includes at-risk)",
    "zh-Hans": "结果为 at-risk，或 unknown（包含 at-risk）时，也以 1 退出",
  },
  timeout: {
    en: "how long to read a cluster for, such as 30s (default: 5m)",
    "zh-Hans": "读取集群的时限，例如 30s（默认：5m）",
  },
  exitCodes: {
    en: [
      "Exit codes:",
      "  0  nothing is affected",
      "  1  something is affected, or is as bad as --fail-on",
      "  2  it was called wrongly, or no case could be judged",
      "  3  nothing is affected, but a read that the default manifest grants failed",
    ].join("\n"),
    "zh-Hans": [
      "退出码：",
      "  0  没有受影响的案例",
      "  1  有案例受影响，或达到了 --fail-on 指定的级别",
      "  2  用法有误，或所有案例都无法判断",
      "  3  没有受影响的案例，但默认清单授权的某项读取失败了",
    ].join("\n"),
  },

  search: { en: "find the case that explains an error", "zh-Hans": "根据报错查找对应的案例" },
  area: { en: "only cases of this area: {choices}", "zh-Hans": "只查找该领域的案例：{choices}" },
  platform: { en: "only cases of this platform: {choices}", "zh-Hans": "只查找该平台的案例：{choices}" },
  text: {
    en: "an error, a log or a few words; - reads standard input",
    "zh-Hans": "报错、日志或关键词；- 表示从标准输入读取",
  },

  rbac: {
    en: "print the least-privilege manifest that the checks need",
    "zh-Hans": "输出检查所需的最小权限清单",
  },
  with: { en: "add an opt-in grant; may be repeated", "zh-Hans": "添加一项可选授权，可重复指定" },
  commands: {
    en: "print only the commands that write a kubeconfig",
    "zh-Hans": "只输出生成 kubeconfig 的命令",
  },
  grants: { en: "Opt-in grants:", "zh-Hans": "可选授权：" },

  serve: { en: "serve the dashboard and its API", "zh-Hans": "启动控制台及其 API" },
  port: { en: "the port (default: PORT, or 3000)", "zh-Hans": "端口（默认：PORT 或 3000）" },
  host: {
    en: "the address to listen on (default: CASEBOOK_HOST, or 127.0.0.1)",
    "zh-Hans": "监听地址（默认：CASEBOOK_HOST 或 127.0.0.1）",
  },
  dataDir: {
    en: "where the data is kept (default: CASEBOOK_DATA_DIR, or your data folder)",
    "zh-Hans": "数据目录（默认：CASEBOOK_DATA_DIR 或当前用户的数据目录）",
  },
  serveKubeconfig: {
    en: "the kubeconfig whose clusters an admin can register with one click",
    "zh-Hans": "kubeconfig 文件，管理员可一键添加其中的集群",
  },

  resetPassword: {
    en: "print a one-time link that sets a new password",
    "zh-Hans": "输出用于重设密码的一次性链接",
  },
  email: { en: "the account's e-mail address", "zh-Hans": "账号的邮箱地址" },
});
