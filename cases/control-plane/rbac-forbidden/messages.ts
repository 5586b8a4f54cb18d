import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("rbac-forbidden", {
  containerDenied: {
    en: "Container {container} fails on a denied request: {denial}.",
    "zh-Hans": "容器 {container} 因请求被拒绝而失败：{denial}。",
  },
  podsRefused: { en: "Its pods cannot be created: {denial}.", "zh-Hans": "无法创建它的 Pod：{denial}。" },
  denied: { en: "A request is being denied: {denial}.", "zh-Hans": "有请求被拒绝：{denial}。" },
  pasted: { en: "By the pasted text, {denial}.", "zh-Hans": "根据粘贴的内容，{denial}。" },
  inNamespace: {
    en: "{user} may not {verb} {resource} in {namespace}",
    "zh-Hans": "{user} 无权在 {namespace} 中 {verb} {resource}",
  },
  inCluster: {
    en: "{user} may not {verb} {resource} across the cluster",
    "zh-Hans": "{user} 无权在集群范围内 {verb} {resource}",
  },
  onPath: {
    en: "{user} may not {verb} the path {resource}",
    "zh-Hans": "{user} 无权 {verb} 路径 {resource}",
  },

  rule: {
    en: 'The narrowest rule that allows it has the verbs {verbs}, the API group `"{group}"` and the resource {resource}, in a {role}.',
    "zh-Hans": '允许该请求的最小规则是：动词 {verbs}、API 组 `"{group}"`、资源 {resource}，写在 {role} 中。',
  },
  ruleOnObject: {
    en: 'The narrowest rule that allows it has the verbs {verbs}, the API group `"{group}"`, the resource {resource} and the name {name}, in a {role}.',
    "zh-Hans":
      '允许该请求的最小规则是：动词 {verbs}、API 组 `"{group}"`、资源 {resource}、名称 {name}，写在 {role} 中。',
  },
  ruleOnPath: {
    en: "The narrowest rule that allows it has the verbs {verbs} and the non-resource URL {resource}, in a ClusterRole.",
    "zh-Hans": "允许该请求的最小规则是：动词 {verbs}、非资源 URL {resource}，写在 ClusterRole 中。",
  },
  powerful: {
    en: "This right can be used to gain others, so no command is filled in for it. Make sure that the program should have it.",
    "zh-Hans": "这项权限可被用来获取更多权限，因此没有生成授权命令。请先确认该程序确实应当拥有它。",
  },
  defaultAccount: {
    en: "This is the namespace's `default` account. A right given to it goes to every pod that names no other, so give the workload its own first.",
    "zh-Hans":
      "这是命名空间的 `default` 账号。授予它的权限会落到所有未指定账号的 Pod 上，请先给工作负载单独的账号。",
  },
  stranger: {
    en: "The log names a user other than the pod's own account. A log can say anything, so no command is filled in for it.",
    "zh-Hans": "日志中的用户不是该 Pod 自己的账号。日志内容不一定可信，因此没有生成授权命令。",
  },
  missingRole: {
    en: "This binding names the caller, but its role {role} does not exist.",
    "zh-Hans": "该绑定包含调用方，但它引用的角色 {role} 不存在。",
  },
  otherNamespace: {
    en: "This binding would allow it, but names the account of that name in {namespace}.",
    "zh-Hans": "该绑定本可以允许此请求，但它指向的是 {namespace} 中的同名账号。",
  },
  narrower: {
    en: "This binding allows it in {namespace} alone. If that is enough, limit the program to that namespace.",
    "zh-Hans": "该绑定只在 {namespace} 中允许此请求。如果这已足够，请把程序限制在该命名空间。",
  },
  groupsUnknown: {
    en: "A user's groups are not recorded in the cluster, so a right that was since given to one of them would not show.",
    "zh-Hans": "集群中没有记录用户所属的组，因此之后授予其所在组的权限在这里看不出来。",
  },

  pasteUnread: {
    en: "The pasted text is a denial that gives no single rule to add. Paste the whole message; if it is about granting permissions, whoever applies the role must hold them first.",
    "zh-Hans":
      "粘贴的内容是一次拒绝，但从中得不出需要添加的规则。请粘贴完整的消息；如果它与授予权限有关，应用该角色的人必须先拥有这些权限。",
  },
  pasteElsewhere: {
    en: "The pasted text is about {user}, and this cluster has no such account. It may be from another cluster.",
    "zh-Hans": "粘贴的内容涉及 {user}，但该集群没有这个账号。它可能来自其他集群。",
  },
  pasteMended: {
    en: "The pasted denial is not current: a role now allows that request.",
    "zh-Hans": "粘贴的拒绝已经过时：现在已有角色允许该请求。",
  },
  noneSeen: {
    en: "No recent event, and no log of a failing container that was read, shows a request that RBAC still denies. The logs of containers that look healthy are not read.",
    "zh-Hans":
      "最近的事件和已读取的异常容器日志中，没有仍被 RBAC 拒绝的请求。看起来正常的容器的日志不会被读取。",
  },
});
