import { defineMessages } from "@/lib/i18n/message";

export const say = defineMessages("cli", {
  notOneOf: { en: "It must be one of {choices}.", "zh-Hans": "必须是以下之一：{choices}。" },
  badNamespace: {
    en: "A namespace is at most 63 lower-case letters, digits and hyphens.",
    "zh-Hans": "命名空间的名称只能包含小写字母、数字和连字符，最长 63 个字符。",
  },
  badDuration: {
    en: "Give a time between a millisecond and a day, such as 30s, 2m or 1m30s.",
    "zh-Hans": "请给出 1 毫秒到 1 天之间的时长，例如 30s、2m 或 1m30s。",
  },
  blank: { en: "It must not be empty.", "zh-Hans": "不能为空。" },
  seeHelp: { en: "(Add --help to see how it is used.)", "zh-Hans": "（加上 --help 可查看用法。）" },
  standardInput: { en: "Standard input", "zh-Hans": "标准输入" },
  inputTwice: {
    en: "Standard input can be read only once. Give `-` to one of `--from` and `--paste`, and a file to the other.",
    "zh-Hans": "标准输入只能读取一次。`--from` 和 `--paste` 中只能有一个使用 `-`，另一个请改用文件。",
  },
  cannotRead: { en: "{source} cannot be read ({code}).", "zh-Hans": "无法读取 {source}（{code}）。" },
  tooLarge: {
    en: "{source} is over the limit of {megabytes} MB.",
    "zh-Hans": "{source} 超过了 {megabytes} MB 的上限。",
  },
  cannotWrite: { en: "The output could not be written ({code}).", "zh-Hans": "无法写入输出（{code}）。" },
  cannotWriteFile: { en: "{file} could not be written ({code}).", "zh-Hans": "无法写入 {file}（{code}）。" },
  captured: {
    en: "Wrote {objects, number} objects to {file}. It holds names, labels and scrubbed messages, and no Secret's value.",
    "zh-Hans": "已将 {objects, number} 个对象写入 {file}。其中有名称、标签和脱敏后的消息，不含 Secret 的值。",
  },
  unexpected: { en: "This is a fault in Casebook:", "zh-Hans": "这是 Casebook 自身的缺陷：" },
  nothingJudged: { en: "No case could be judged.", "zh-Hans": "所有案例都无法判断。" },
  reading: { en: "Reading the cluster", "zh-Hans": "正在读取集群" },
  noQuery: {
    en: "Give the text to search for, or pipe it in: `kubectl describe pod NAME | casebook search -`.",
    "zh-Hans": "请给出要搜索的文本，或通过管道传入：`kubectl describe pod NAME | casebook search -`。",
  },
  noMatches: {
    en: "No case matches. Try the exact error, as `kubectl describe` or the log shows it.",
    "zh-Hans": "没有匹配的案例。请尝试使用 `kubectl describe` 或日志中的原始报错。",
  },
  high: { en: "Known error", "zh-Hans": "已知报错" },
  low: { en: "May be related", "zh-Hans": "可能相关" },
  matchingLines: { en: "{count, number} matching lines", "zh-Hans": "匹配 {count, number} 行" },
  matchedAt: {
    en: "{count, plural, one {Line {number, number}} other {# times, as on line {number, number}}}",
    "zh-Hans": "{count, plural, =1 {第 {number, number} 行} other {出现 # 次，如第 {number, number} 行}}",
  },
  checkInstead: {
    en: "No known error was found. `casebook check` runs every check on your cluster.",
    "zh-Hans": "没有匹配到已知报错。可以运行 `casebook check`，对集群做一次全面检查。",
  },
  afterApplying: {
    en: "Once this is applied, these commands write a kubeconfig for it. `--commands` prints them alone.",
    "zh-Hans": "应用以上清单后，可用下面的命令生成对应的 kubeconfig。加上 `--commands` 则只输出这些命令。",
  },
});
