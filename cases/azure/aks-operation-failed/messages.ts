import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("aks-operation-failed", {
  networkPolicies: {
    en: "Azure refused to create the API server's private endpoint, because its subnet has private endpoint network policies enabled. The error is in the resource group {group}; the case `aks-private-endpoint-network-policies` has the fix.",
    "zh-Hans":
      "子网启用了专用终结点网络策略，Azure 因此拒绝创建 API Server 的专用终结点。错误记录在资源组 {group} 中，修复方法见案例 `aks-private-endpoint-network-policies`。",
  },
  quota: {
    en: "The subscription has run out of a quota, so Azure refused {resource} in {group}. The error says which quota, and how much more is needed.",
    "zh-Hans":
      "订阅的某项配额已用完，Azure 因此拒绝了 {group} 中的 {resource}。错误信息写明了是哪项配额，以及还差多少。",
  },
  subnetFull: {
    en: "A subnet has too few free addresses for {resource} in {group}. Use a larger subnet, or fewer nodes.",
    "zh-Hans": "子网的可用地址不够 {group} 中的 {resource} 使用。请换用更大的子网，或减少节点数。",
  },
  policy: {
    en: "An Azure Policy assignment denied {resource} in {group}. Make it comply, or ask for an exemption.",
    "zh-Hans": "某个 Azure Policy 分配拒绝了 {group} 中的 {resource}。请让它符合策略要求，或申请豁免。",
  },
  authorization: {
    en: "An identity lacks a role that it needs for {resource} in {group}. The error names the action and the scope, and the event in Azure names the identity.",
    "zh-Hans":
      "某个标识缺少操作 {group} 中的 {resource} 所需的角色。错误信息写明了操作和范围，具体是哪个标识请查看 Azure 中的原始事件。",
  },
  capacity: {
    en: "Azure cannot supply the VM size for {resource} in {group}. Choose another size or zone, or try later.",
    "zh-Hans":
      "Azure 无法为 {group} 中的 {resource} 提供所需的虚拟机规格。请换一种规格或可用区，或稍后再试。",
  },
  otherCode: {
    en: "The real error is {code}, from {operation} on {resource} in {group}.",
    "zh-Hans": "真正的错误是 {code}，来自对 {group} 中 {resource} 的 {operation} 操作。",
  },
  noReasonLogged: {
    en: "An operation on {name} failed, and the logs that were read give no reason. Events can arrive some minutes late. If none comes, and the failure is not older than these logs, ask Azure support.",
    "zh-Hans":
      "{name} 上有操作失败，但已读取的日志没有给出原因。事件可能延迟几分钟才写入。如果之后仍然没有，且故障并不早于这些日志的时间范围，请联系 Azure 支持。",
  },
  reasonUnread: {
    en: "An operation on {name} failed. The reason may be in a log that was not read, most likely the node resource group's.",
    "zh-Hans": "{name} 上有操作失败。原因可能在尚未读取的日志里，最有可能是节点资源组的日志。",
  },
  failed: {
    en: "{operation} on {resource} in {group} failed: {code}",
    "zh-Hans": "对 {group} 中 {resource} 的 {operation} 失败：{code}",
  },
  more: {
    en: "{count, plural, one {# older failure is} other {# older failures are}} not shown.",
    "zh-Hans": "另有 {count} 条更早的失败未显示。",
  },
  failedPools: {
    en: "Node pools in the state `Failed`: {pools}.",
    "zh-Hans": "状态为 `Failed` 的节点池：{pools}。",
  },
  logOnlyBare: {
    en: "The Activity Log of {group} says that an operation failed, but not why.",
    "zh-Hans": "{group} 的活动日志只记录了操作失败，没有说明原因。",
  },
  logHasOthers: {
    en: "The Activity Log of {group} has further failures, which are quoted with the evidence.",
    "zh-Hans": "{group} 的活动日志中还有其他失败，已列在证据中。",
  },
  logHasNothing: {
    en: "The Activity Log of {group} has no outstanding failure about this cluster.",
    "zh-Hans": "{group} 的活动日志中没有与该集群有关且尚未恢复的失败。",
  },
  nothingFailed: {
    en: "{cluster} is {state}, and no failure is outstanding in the Activity Log of {groups}.",
    "zh-Hans": "{cluster} 的状态为 {state}，{groups} 的活动日志中没有尚未恢复的失败。",
  },
  stateOnly: {
    en: "{cluster} is {state}, and none of its node pools has failed. No Activity Log was read.",
    "zh-Hans": "{cluster} 的状态为 {state}，也没有失败的节点池。未读取活动日志。",
  },
  nothingLogged: {
    en: "The logs at hand show no outstanding failure for {name}, but nothing shows a working cluster either. The failure may be older than these logs, or not logged yet.",
    "zh-Hans":
      "现有日志中没有 {name} 尚未恢复的失败，但也没有证据表明集群正常。故障可能早于这些日志，也可能还没有写入。",
  },
  noCluster: {
    en: "These files show no AKS cluster's state, and no log of one. Supply the files that these commands make.",
    "zh-Hans": "这些文件中既没有 AKS 集群的状态，也没有它的日志。请提供以下命令生成的文件。",
  },
  pasteOnly: {
    en: "`InternalOperationError` does not say what failed. The real error is usually in the Activity Log of the node resource group, even if the cluster is gone. Register the cluster with read-only Azure credentials, or supply the files that these commands make.",
    "zh-Hans":
      "`InternalOperationError` 并不说明是什么失败了。真正的错误通常在节点资源组的活动日志里，即使集群已被删除也查得到。请用只读的 Azure 凭据注册该集群，或提供以下命令生成的文件。",
  },
  pasteUnexplained: {
    en: "The pasted error tells of a failed operation that this evidence does not show. It may be about another cluster, or be older than these logs, or a retry may have mended it.",
    "zh-Hans":
      "粘贴的报错说明有操作失败，但现有证据中找不到它。它可能来自另一个集群，可能早于这些日志，也可能已通过重试恢复。",
  },
});
