import { defineMessages, type Message, term } from "@/lib/i18n/message";
import { MOST_LEVELS } from "@/lib/nesting";
import { type Fault, MOST_PIECE_MEGABYTES } from "./splitting";

export const say = defineMessages("dump", {
  noSuchPath: { en: "There is no file or folder {path}.", "zh-Hans": "文件或目录 {path} 不存在。" },
  cannotOpen: { en: "{file} cannot be opened ({code}).", "zh-Hans": "无法打开 {file}（{code}）。" },
  noRoomForZip: {
    en: "A zip is read from a copy in the temporary folder, whose disk is full. Make room there, or pack the files as `.tar.gz`, which needs none.",
    "zh-Hans":
      "读取 zip 需要先把它复制到临时目录，但该目录所在的磁盘已满。请腾出空间，或改用不占磁盘的 `.tar.gz` 打包。",
  },
  empty: { en: "{file} is empty.", "zh-Hans": "{file} 是空文件。" },
  "ends-early": {
    en: "{file} breaks off at line {line}, column {column}, before its JSON is complete.",
    "zh-Hans": "{file} 在第 {line} 行第 {column} 列中断，JSON 不完整。",
  },
  malformed: {
    en: "{file} is not valid JSON at line {line}, column {column}.",
    "zh-Hans": "{file} 第 {line} 行第 {column} 列不是合法的 JSON。",
  },
  "too-deep": {
    en: "{file} is nested more than {levels} levels deep at line {line}, column {column}.",
    "zh-Hans": "{file} 第 {line} 行第 {column} 列的嵌套超过了 {levels} 层的上限。",
  },
  "too-large": {
    en: "{file} has one object of more than {megabytes} MB at line {line}, which is the limit.",
    "zh-Hans": "{file} 第 {line} 行的单个对象超过了 {megabytes} MB 的上限。",
  },
  "yaml-malformed": {
    en: "{file} is not valid YAML at line {line}, column {column}.",
    "zh-Hans": "{file} 第 {line} 行第 {column} 列不是有效的 YAML。",
  },
  "yaml-ends-early": {
    en: "{file} breaks off at line {line}, before its list is complete.",
    "zh-Hans": "{file} 在第 {line} 行中断，列表不完整。",
  },
  "log-ends-early": {
    en: "{file} breaks off at line {line}, inside a container’s log.",
    "zh-Hans": "{file} 在第 {line} 行中断，中断处位于某个容器的日志中。",
  },
  tooManyItems: {
    en: "{file} has an array of more than {most, number} items, which is the limit.",
    "zh-Hans": "{file} 中的数组超过了 {most, number} 项的上限。",
  },
  logTooLong: {
    en: "Only the last {kilobytes} KB of each log in a dump are kept for this.",
    "zh-Hans": "转储中的每份日志只保留最后 {kilobytes} KB 用于此项检查。",
  },
  otherArchive: {
    en: "{file} is a sort of archive that is not read. Unpack it, or pack it as `.tar.gz` or `.zip`.",
    "zh-Hans": "{file} 的压缩格式不受支持。请先解压，或重新打包为 `.tar.gz` 或 `.zip`。",
  },
  archiveTorn: {
    en: "{file} breaks off, or its archive is damaged or encrypted. What could be unpacked was read.",
    "zh-Hans": "{file} 不完整，或所在的压缩包已损坏或加密。能解压的内容已读取。",
  },
  archiveTooDeep: {
    en: "{file} is packed more than {most} layers deep. Unpack it first.",
    "zh-Hans": "{file} 的压缩层数超过 {most} 层。请先解压。",
  },
  tooLargeUnpacked: {
    en: "A dump can be {gigabytes, number} GB at most, unpacked. Leave out its logs, or use `casebook snapshot`.",
    "zh-Hans":
      "转储文件解压后不能超过 {gigabytes, number} GB。请去掉其中的日志，或改用 `casebook snapshot`。",
  },
  tooManyEntries: {
    en: "A dump can have {most, number} files at most. Leave out its logs, or use `casebook snapshot`.",
    "zh-Hans": "转储最多只能包含 {most, number} 个文件。请去掉其中的日志，或改用 `casebook snapshot`。",
  },
  bundleErrors: {
    en: "{file} says that the bundle could not collect all of that kind.",
    "zh-Hans": "{file} 表明 support bundle 未能完整采集该类资源。",
  },
  notASnapshot: {
    en: "Only a file made by `casebook snapshot` can be pushed. Other files can be checked as a dump.",
    "zh-Hans": "只能推送 `casebook snapshot` 生成的文件。其他文件可以作为转储来检查。",
  },
  snapshotFormat: {
    en: "{file} is not in snapshot format 1, the one that this version of Casebook reads. Upgrade Casebook.",
    "zh-Hans": "{file} 不是快照格式 1，而当前版本的 Casebook 只能读取该格式。请升级 Casebook。",
  },
  snapshotInvalid: {
    en: "{file} is not a valid snapshot: {field} is missing or wrong.",
    "zh-Hans": "{file} 不是有效的快照：{field} 缺失或有误。",
  },
  snapshotLacksFields: {
    en: "{file} lacks fields that these checks read. Capture it again with this version of Casebook.",
    "zh-Hans": "{file} 缺少这些检查要读取的字段。请用当前版本的 Casebook 重新采集。",
  },
  snapshotRewritten: {
    en: "{file} was changed after `casebook snapshot` wrote it. Give the original.",
    "zh-Hans": "{file} 在 `casebook snapshot` 生成之后被改动过。请提供原始文件。",
  },
  snapshotMixed: {
    en: "{file} cannot be checked together with the snapshot {snapshot}, which has its own clock. Check each by itself.",
    "zh-Hans": "{file} 不能与快照 {snapshot} 一起检查，快照有自己的时间基准。请分别检查。",
  },
  nameless: {
    en: "{file} has items with no kind, name or namespace.",
    "zh-Hans": "{file} 中有些条目缺少 kind、名称或命名空间。",
  },
  kindless: {
    en: "{file} is an empty list that does not name its kind, which kubectl also prints when it is refused. To show that none exist, capture it with `kubectl get --raw`, as in `kubectl get --raw /api/v1/secrets`.",
    "zh-Hans":
      "{file} 是一个没有注明资源类型的空列表，kubectl 被拒绝访问时也会输出同样的内容。要证明该资源确实不存在，请用 `kubectl get --raw` 采集，例如 `kubectl get --raw /api/v1/secrets`。",
  },
  table: {
    en: "{file} is kubectl’s text output, which leaves most fields out. Capture it with `kubectl get … -o json`, or give it to `--paste` if it lists Secrets or shows an error.",
    "zh-Hans":
      "{file} 是 kubectl 的文本输出，缺少大部分字段。请用 `kubectl get … -o json` 采集；如果它是 Secret 列表或含有报错，也可以通过 `--paste` 传入。",
  },
  noSuchNamespace: {
    en: "The input holds nothing of a namespace {namespace}. It has {known}.",
    "zh-Hans": "输入中没有命名空间 {namespace} 的任何内容，只有 {known}。",
  },
  nothingUsable: {
    en: "{path} holds no Kubernetes objects, no log with a known error, and nothing from Azure or Terraform. Give the output of `casebook snapshot`, `kubectl get … -A -o json` or `kubectl cluster-info dump -A`; a support bundle or a must-gather; or the JSON of `az aks show`, `az network vnet show`, `az network vnet subnet list`, `az network private-dns link vnet list`, `az monitor activity-log list` or `terraform show -json`.",
    "zh-Hans":
      "{path} 中没有 Kubernetes 对象，没有含已知报错的日志，也没有来自 Azure 或 Terraform 的内容。请提供 `casebook snapshot`、`kubectl get … -A -o json` 或 `kubectl cluster-info dump -A` 的输出，support bundle 或 must-gather，或者 `az aks show`、`az network vnet show`、`az network vnet subnet list`、`az network private-dns link vnet list`、`az monitor activity-log list`、`terraform show -json` 输出的 JSON。",
  },
  nothingRead: { en: "Nothing in {path} could be used. {why}", "zh-Hans": "{path} 中没有可用的数据。{why}" },
  moreUnread: {
    en: "{count, plural, one {One more file was} other {# more files were}} not read in full.",
    "zh-Hans": "另有 {count} 个文件未能完整读取。",
  },

  continued: {
    en: "{file} is one page of a longer list: it has a `continue` token. `kubectl get … -o json` fetches every page.",
    "zh-Hans": "{file} 带有 `continue` 标记，只是完整列表中的一页。`kubectl get … -o json` 会取回所有分页。",
  },
  notAList: {
    en: "The input has single objects, which do not show what else exists. Capture the list with `kubectl get {resource} -A -o json --show-managed-fields`.",
    "zh-Hans":
      "输入中只有单个对象，无法得知是否还有其他对象。请用 `kubectl get {resource} -A -o json --show-managed-fields` 采集完整列表。",
  },
  assumedWhole: {
    en: "A list does not say how it was filtered. Each is taken to be whole, with no selector.",
    "zh-Hans": "列表本身不记录过滤条件。这里假定每个列表都是完整的，没有使用选择器。",
  },
  assumedEverywhere: {
    en: "The input spans several namespaces or lists them, so these lists are taken to cover every namespace: {resources}.",
    "zh-Hans": "输入涉及多个命名空间或含有命名空间列表，因此假定以下列表覆盖所有命名空间：{resources}。",
  },
  assumedEverywhereFromLittle: {
    en: "The list of {resource} shows only {namespace}. If it was captured with `-n`, put it in a folder named after that namespace.",
    "zh-Hans":
      "{resource} 列表中只出现了 {namespace}。如果采集时用了 `-n`，请把它放进以该命名空间命名的目录。",
  },
  assumedFiled: {
    en: "These lists are filed under a namespace’s name, so each is taken to cover that namespace alone: {resources}.",
    "zh-Hans": "以下列表按命名空间存放，因此假定每个列表只覆盖对应的命名空间：{resources}。",
  },
  assumedSeen: {
    en: "Nothing shows that the lists of {resources} span the cluster, so they are taken to cover {namespaces} alone. Use `-n` for a verdict on no more than that.",
    "zh-Hans":
      "没有迹象表明 {resources} 列表覆盖整个集群，因此假定它们只覆盖 {namespaces}。加上 `-n` 可以得到仅针对该范围的结论。",
  },
  assumedNotServed: {
    en: "The input lists the cluster’s kinds or their definitions, and these are not among them, so none are taken to exist: {resources}.",
    "zh-Hans": "输入中列出了集群的资源类型或其定义，其中没有以下类型，因此假定它们不存在：{resources}。",
  },
  clockFromData: {
    en: "The input does not say when it was captured, so it is judged as of the newest time in it.",
    "zh-Hans": "输入中没有采集时间，因此以数据中最新的时间为准。",
  },
  clockFromFiles: {
    en: "The input holds no times, so it is judged as of when its newest file was written.",
    "zh-Hans": "输入中没有任何时间信息，因此以最新文件的修改时间为准。",
  },

  recordingInvalid: {
    en: "{file} is not a valid recording: {field} is missing or wrong.",
    "zh-Hans": "{file} 不是有效的录制文件：{field} 缺失或有误。",
  },
  recordingFormat: {
    en: "{file} is not in recording format 1, the one that this version of Casebook reads.",
    "zh-Hans": "{file} 的录制格式版本不是 1，当前版本的 Casebook 无法读取。",
  },
  recordingMixed: {
    en: "{file} is not part of the recording in {folder}. A recording has its own clock, so check it by itself.",
    "zh-Hans": "{file} 不属于 {folder} 中的录制数据。录制数据有自己的时间基准，请单独检查。",
  },
});

/** By its place alone, since the text may hold secrets. */
export function describeFault({ why, line, column }: Omit<Fault, "text">, file: string | Message): Message {
  return say[why]({ file, line, column, levels: MOST_LEVELS, megabytes: MOST_PIECE_MEGABYTES });
}

export function cannotOpen(file: string, error: unknown): Message {
  return say.cannotOpen({ file, code: term(codeOf(error)) });
}

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "EIO";
}
