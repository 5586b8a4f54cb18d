import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("aks-private-endpoint-network-policies", {
  refused: {
    en: "Azure refused to create the API server's private endpoint, because the subnet {subnet} has private endpoint network policies enabled.",
    "zh-Hans": "子网 {subnet} 启用了专用终结点网络策略，Azure 因此拒绝创建 API Server 的专用终结点。",
  },
  refusedSomewhere: {
    en: "Azure refused to create the API server's private endpoint, because the node subnet has private endpoint network policies enabled.",
    "zh-Hans": "节点子网启用了专用终结点网络策略，Azure 因此拒绝创建 API Server 的专用终结点。",
  },
  refusedButMended: {
    en: "Azure refused to create the API server's private endpoint, because the subnet {subnet} had private endpoint network policies enabled. They are `Disabled` now, so what is left is to try again.",
    "zh-Hans":
      "子网 {subnet} 当时启用了专用终结点网络策略，Azure 因此拒绝创建 API Server 的专用终结点。现在该设置已是 `Disabled`，只需重试。",
  },
  suspected: {
    en: "This private cluster has failed, and the private endpoint network policies of its subnet {subnet} are {policies}. That may be why, but only the node resource group's log can confirm it.",
    "zh-Hans":
      "该私有集群已失败，其子网 {subnet} 的专用终结点网络策略为 {policies}。这可能就是原因，但只有节点资源组的日志才能确认。",
  },
  planned: {
    en: "This plan creates a private cluster in the subnet {subnet}, whose private endpoint network policies will be {policies}. Azure sometimes refuses the API server's endpoint in such a subnet.",
    "zh-Hans":
      "该 plan 会在子网 {subnet} 中创建私有集群，而该子网的专用终结点网络策略将是 {policies}。Azure 有时会拒绝在这样的子网中创建 API Server 的终结点。",
  },
  recorded: {
    en: "Terraform has a private cluster in the subnet {subnet}, whose private endpoint network policies are {policies}. Azure may refuse to create it there. If the cluster is running, change nothing.",
    "zh-Hans":
      "Terraform 中有一个位于子网 {subnet} 的私有集群，该子网的专用终结点网络策略为 {policies}，Azure 可能拒绝在其中创建集群。如果集群运行正常，则无需改动。",
  },
  refusedAt: { en: "Azure refused the private endpoint", "zh-Hans": "Azure 拒绝创建专用终结点" },
  subnetLead: {
    en: "Its nodes use this subnet, whose private endpoint network policies are {policies}.",
    "zh-Hans": "节点使用这个子网，其专用终结点网络策略为 {policies}。",
  },
  subnetUnknownLead: {
    en: "Its nodes use this subnet, whose present setting is not known.",
    "zh-Hans": "节点使用这个子网，其当前设置未知。",
  },
  pastedLead: { en: "The pasted error names this subnet.", "zh-Hans": "粘贴的报错指向这个子网。" },
  logLacksCode: {
    en: "The Activity Log of {group} does not show the refusal. It may be late, or older than what was read.",
    "zh-Hans": "{group} 的活动日志中没有这条拒绝记录。它可能尚未写入，也可能早于读取的时间范围。",
  },
  sibling: { en: "A subnet of the same network that differs.", "zh-Hans": "同一网络中设置不同的子网。" },
  siblingHoldsCluster: {
    en: "A subnet of the same network that differs, and holds another cluster's API server endpoint.",
    "zh-Hans": "同一网络中设置不同的子网，其中已有另一个集群的 API Server 终结点。",
  },
  terraformDefault: {
    en: "The configuration leaves {attribute} unset, which with this provider version means {policies}.",
    "zh-Hans": "配置中没有设置 {attribute}，在该 provider 版本中这意味着 {policies}。",
  },
  terraformSets: {
    en: "The configuration sets {attribute} to a value that means {policies}.",
    "zh-Hans": "配置中 {attribute} 的取值意味着 {policies}。",
  },
  terraformRecords: {
    en: "Terraform records {attribute} with a value that means {policies}.",
    "zh-Hans": "Terraform 记录的 {attribute} 取值意味着 {policies}。",
  },
  recordIsPrivate: {
    en: "`private_cluster_enabled` is true, and the default node pool uses {subnet}.",
    "zh-Hans": "`private_cluster_enabled` 为 true，默认节点池使用 {subnet}。",
  },
  noOthers: {
    en: "No other private endpoint in the subnet relies on an NSG or a UDR: it holds none.",
    "zh-Hans": "子网中没有其他专用终结点依赖 NSG 或 UDR：其中没有任何专用终结点。",
  },
  othersGuarded: {
    en: "No other private endpoint in the subnet may rely on an NSG or a UDR, but {nsg} now guards {endpoints}. `Disabled` would end that, so give the cluster a subnet of its own.",
    "zh-Hans":
      "子网中不应有其他专用终结点依赖 NSG 或 UDR，但 {endpoints} 目前受 {nsg} 保护。设为 `Disabled` 会使保护失效，请给集群单独分配一个子网。",
  },
  othersMayBeRouted: {
    en: "No other private endpoint in the subnet may rely on an NSG or a UDR. It holds {endpoints}: see whether any route table sends that traffic through a firewall.",
    "zh-Hans":
      "子网中不应有其他专用终结点依赖 NSG 或 UDR。其中已有 {endpoints}，请确认是否有路由表把发往它们的流量引向防火墙。",
  },
  othersUnread: {
    en: "No other private endpoint in the subnet may rely on an NSG or a UDR. The subnet's endpoints were not read.",
    "zh-Hans": "子网中不应有其他专用终结点依赖 NSG 或 UDR。未读取到该子网中的终结点。",
  },
  othersPlanned: {
    en: "No other private endpoint in the subnet may rely on an NSG or a UDR. The subnet is new, so see what else the plan puts there.",
    "zh-Hans": "子网中不应有其他专用终结点依赖 NSG 或 UDR。该子网是新建的，请查看 plan 还会在其中创建什么。",
  },
  noEndpoint: {
    en: "{name} needs no private endpoint: it is public, or uses API server VNet integration.",
    "zh-Hans": "{name} 不需要专用终结点：它是公共集群，或使用了 API Server VNet 集成。",
  },
  healthy: {
    en: "{name} is `Succeeded`, so Azure accepted its private endpoint, whatever the subnet's policies.",
    "zh-Hans": "{name} 的状态为 `Succeeded`，说明无论子网策略如何，Azure 已接受了它的专用终结点。",
  },
  endpointCreated: {
    en: "Azure created the API server's private endpoint for {name}, so the subnet's policies were no obstacle.",
    "zh-Hans": "Azure 已为 {name} 创建了 API Server 的专用终结点，子网策略没有造成阻碍。",
  },
  notFailed: {
    en: "{name} is {state}, and nothing at hand shows its subnet refusing the private endpoint now.",
    "zh-Hans": "{name} 的状态为 {state}，现有证据未显示其子网目前会拒绝专用终结点。",
  },
  otherCause: {
    en: "{name} has failed, but its subnets' policies are `Disabled` and the log shows no refusal. The case `aks-operation-failed` looks for the real error.",
    "zh-Hans":
      "{name} 已失败，但其子网的策略均为 `Disabled`，日志中也没有拒绝记录。可用案例 `aks-operation-failed` 查找真正的错误。",
  },
  managedNetwork: {
    en: "AKS manages the network of {name}, so no subnet of yours is involved.",
    "zh-Hans": "{name} 的网络由 AKS 管理，不涉及你自己的子网。",
  },
  recordDisabled: {
    en: "{name} uses a subnet whose private endpoint network policies are `Disabled`.",
    "zh-Hans": "{name} 所用子网的专用终结点网络策略为 `Disabled`。",
  },
  recordUnresolved: {
    en: "Terraform's file does not show whether {name} is private, which subnet it uses, or what that subnet's policies are. Supply the subnets, or a plan made once they exist.",
    "zh-Hans":
      "从 Terraform 文件中看不出 {name} 是否为私有集群、使用哪个子网，或该子网的策略是什么。请提供子网信息，或在子网创建之后重新生成 plan。",
  },
  settingUnknown: {
    en: "Azure gives no `privateEndpointNetworkPolicies` for the subnet {subnet}. An absent value means neither `Enabled` nor `Disabled`.",
    "zh-Hans":
      "Azure 没有给出子网 {subnet} 的 `privateEndpointNetworkPolicies`。缺少该值既不代表 `Enabled`，也不代表 `Disabled`。",
  },
  noCode: {
    en: "The logs at hand show neither a refusal nor a working endpoint for {name}. The attempt may be older than they are, or not logged yet.",
    "zh-Hans":
      "现有日志中，{name} 既没有被拒绝的记录，也没有终结点创建成功的记录。那次尝试可能早于这些日志，也可能还没有写入。",
  },
  subnetsOnly: {
    en: "Private endpoint network policies are on for {subnets}, but nothing here shows a cluster that uses them. The setting alone is no fault. Supply the cluster, its node resource group's log, or a Terraform plan.",
    "zh-Hans":
      "{subnets} 启用了专用终结点网络策略，但现有证据中没有使用它们的集群。仅有这项设置并不算故障。请提供集群信息、节点资源组的日志或 Terraform plan。",
  },
  noCluster: {
    en: "These files show no AKS cluster, and no log of one. Supply the files that these commands make.",
    "zh-Hans": "这些文件中既没有 AKS 集群，也没有它的日志。请提供以下命令生成的文件。",
  },
  pastedOtherEndpoint: {
    en: "The pasted error is about the private endpoint {endpoint}, which is not an AKS API server's. Its subnet needs the same change, with the same care.",
    "zh-Hans":
      "粘贴的报错涉及专用终结点 {endpoint}，它不是 AKS API Server 的终结点。其子网需要同样的修改，注意事项也相同。",
  },
  pastedInPart: {
    en: "The pasted error shows that a subnet refused a private endpoint, but does not name both. Paste the whole message, or supply the log that it came from.",
    "zh-Hans":
      "粘贴的报错表明某个子网拒绝了专用终结点，但没有同时给出两者的名称。请粘贴完整的报错，或提供它所在的日志。",
  },
});
