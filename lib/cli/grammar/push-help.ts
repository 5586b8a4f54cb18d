import { defineMessages } from "@/lib/i18n/message";

export const pushHelp = defineMessages("pushHelp", {
  push: {
    en: "send it to this Casebook (default: CASEBOOK_URL), with the token in CASEBOOK_PUSH_TOKEN",
    "zh-Hans": "发送到这个 Casebook（默认为 CASEBOOK_URL），令牌取自 CASEBOOK_PUSH_TOKEN",
  },
  tokenFile: {
    en: "read the upload token from this file, or - for standard input",
    "zh-Hans": "从这个文件读取上传令牌；- 表示标准输入",
  },
  allowHttp: {
    en: "accept that plain HTTP shows the token and the snapshot to the network",
    "zh-Hans": "接受明文 HTTP 会把令牌和快照暴露在网络上的风险",
  },
  cronJob: {
    en: "print a CronJob, with its read-only RBAC, that pushes snapshots from inside a cluster",
    "zh-Hans": "输出在集群内推送快照的 CronJob 及其只读 RBAC",
  },
  address: { en: "where the cluster reaches Casebook", "zh-Hans": "集群访问 Casebook 所用的地址" },
  image: { en: "an image that holds the casebook command", "zh-Hans": "包含 casebook 命令的镜像" },
  schedule: {
    en: "when to push, as cron (default: every 15 minutes)",
    "zh-Hans": "推送时间，cron 格式（默认每 15 分钟）",
  },
});
