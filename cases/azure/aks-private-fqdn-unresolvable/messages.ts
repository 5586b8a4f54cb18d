import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("aks-private-fqdn-unresolvable", {
  notLinked: {
    en: "The private DNS zone {zone} is not linked to {network}, the nodes' own network, so nothing there can resolve the API server's name.",
    "zh-Hans":
      "专用 DNS 区域 {zone} 没有链接到节点所在的网络 {network}，该网络中的机器都无法解析 API Server 的域名。",
  },
  linkFailed: {
    en: "The link from the private DNS zone {zone} to {network}, the nodes' own network, has failed. Delete it and create it again.",
    "zh-Hans": "专用 DNS 区域 {zone} 到节点所在网络 {network} 的链接已失败。请删除后重新创建。",
  },
  noLinks: {
    en: "The private DNS zone {zone} is linked to no network, so the API server's name resolves nowhere.",
    "zh-Hans": "专用 DNS 区域 {zone} 没有链接到任何网络，API Server 的域名在哪里都无法解析。",
  },
  customDnsUnlinked: {
    en: "The cluster has failed, and its network {network} uses the DNS servers {servers}. The zone {zone} is linked to no other network, so if those servers run elsewhere, the nodes cannot resolve the API server's name.",
    "zh-Hans":
      "集群已失败，其网络 {network} 使用 DNS 服务器 {servers}。区域 {zone} 没有链接到其他网络，如果这些服务器位于别的网络，节点就无法解析 API Server 的域名。",
  },
  zoneMissing: {
    en: "The private DNS zone {zone}, which should hold the API server's name, does not exist.",
    "zh-Hans": "本应存放 API Server 域名的专用 DNS 区域 {zone} 不存在。",
  },
  nameless: {
    en: "The cluster has no private DNS zone and its public FQDN is off, so no name leads to its API server.",
    "zh-Hans": "该集群没有专用 DNS 区域，公共 FQDN 也已关闭，因此没有任何域名指向它的 API Server。",
  },
  plannedNameless: {
    en: "This private cluster is to have no private DNS zone and no public FQDN, which AKS does not support. Set `private_cluster_public_fqdn_enabled = true`, or give it a zone.",
    "zh-Hans":
      "该私有集群将既没有专用 DNS 区域，也没有公共 FQDN，AKS 不支持这种组合。请设置 `private_cluster_public_fqdn_enabled = true`，或为它指定区域。",
  },
  zoneNotFound: { en: "Azure says that there is no such zone.", "zh-Hans": "Azure 返回该区域不存在。" },
  linkedTo: { en: "The zone is linked to {linked}.", "zh-Hans": "该区域已链接到 {linked}。" },
  linkedToNothing: { en: "The zone has no working link.", "zh-Hans": "该区域没有生效的链接。" },
  usesAzureDns: {
    en: "The network has no DNS servers of its own, so only a link can give it the name.",
    "zh-Hans": "该网络没有自定义 DNS 服务器，只能通过链接解析这个域名。",
  },
  linked: {
    en: "The zone {zone} is linked to {network}, which uses Azure's DNS. From outside a linked network, NXDOMAIN is expected.",
    "zh-Hans": "区域 {zone} 已链接到使用 Azure DNS 的 {network}。在已链接的网络之外得到 NXDOMAIN 是正常的。",
  },
  managedLinked: {
    en: "The zone {zone} is linked to the network that AKS manages. From outside a linked network, NXDOMAIN is expected.",
    "zh-Hans": "区域 {zone} 已链接到 AKS 管理的网络。在已链接的网络之外得到 NXDOMAIN 是正常的。",
  },
  customDnsLinked: {
    en: "The cluster came up with the DNS servers {servers} on {network}, and the zone {zone} is linked to {linked}. What those servers forward cannot be read from Azure. From anywhere else, NXDOMAIN is expected.",
    "zh-Hans":
      "集群已建成，{network} 使用 DNS 服务器 {servers}，区域 {zone} 已链接到 {linked}。这些服务器的转发规则无法从 Azure 读取。在其他位置得到 NXDOMAIN 是正常的。",
  },
  publicNameOnly: {
    en: "{name} has no private DNS zone, and needs no link: its public FQDN gives the private address.",
    "zh-Hans": "{name} 没有专用 DNS 区域，也不需要链接：它的公共 FQDN 会解析到私有地址。",
  },
  notRunning: {
    en: "{name} is {state}, so its name is not expected to resolve now.",
    "zh-Hans": "{name} 的状态为 {state}，此时域名无法解析是正常的。",
  },
  notPrivate: { en: "This AKS cluster is not private.", "zh-Hans": "该 AKS 集群不是私有集群。" },
  gone: {
    en: "The cluster does not exist now, so it has no name to resolve.",
    "zh-Hans": "集群现在不存在，也就没有需要解析的域名。",
  },
  neverCameUp: {
    en: "{name} has failed, perhaps before its private zone was made and linked. The case `aks-operation-failed` looks for the reason.",
    "zh-Hans": "{name} 已失败，当时专用区域可能还没有创建和链接。可用案例 `aks-operation-failed` 查找原因。",
  },
  zoneUnknown: {
    en: "The evidence does not show where the name of {name} is kept. Supply the whole output of `az aks show`.",
    "zh-Hans": "从现有证据看不出 {name} 的域名存放在哪里。请提供 `az aks show` 的完整输出。",
  },
  networkGone: {
    en: "Azure says that the nodes' network {network} does not exist, so its link to {zone} cannot be judged.",
    "zh-Hans": "Azure 返回节点所在的网络 {network} 不存在，因此无法判断它与 {zone} 的链接。",
  },
  linkPending: {
    en: "The link from {zone} to {network} is not `Completed` yet. Check again in a few minutes.",
    "zh-Hans": "{zone} 到 {network} 的链接尚未变为 `Completed`。请过几分钟再检查。",
  },
  customDnsUnknown: {
    en: "{network} uses the DNS servers {servers}, and Azure does not show whether they can reach the zone {zone}. Look the name up from inside that network.",
    "zh-Hans":
      "{network} 使用 DNS 服务器 {servers}，从 Azure 看不出它们能否查询区域 {zone}。请在该网络内解析一次域名。",
  },
  managedUnknown: {
    en: "The zone {zone} has links, but no completed one to the network that AKS manages. Look the name up from inside that network.",
    "zh-Hans": "区域 {zone} 有链接，但没有一个已完成的链接指向 AKS 管理的网络。请在该网络内解析一次域名。",
  },
  pastedFromOutside: {
    en: "The pasted lookup of {fqdn} failed, though the zone and its links look sound. From outside a linked network that is expected, and is not the cluster's fault. Azure cannot show where the lookup was made: try it from the nodes' network, then give that client a way to the zone.",
    "zh-Hans":
      "粘贴的内容显示 {fqdn} 解析失败，但区域及其链接看起来正常。在已链接的网络之外，这是正常现象，并非集群故障。从 Azure 看不出查询是在哪里发起的：请先在节点所在的网络中试一次，再让该客户端能查询到这个区域。",
  },
  pastedFromOtherNetwork: {
    en: "The pasted lookup of {fqdn} went to Azure's own resolver, though the zone and its links look sound. It was most likely made in a virtual network that is not linked. That is expected, and is not the cluster's fault: link the zone to that network.",
    "zh-Hans":
      "粘贴的内容显示 {fqdn} 是向 Azure 自己的解析器查询的，而区域及其链接看起来正常。查询很可能来自一个未链接的虚拟网络。这是正常现象，并非集群故障：把区域链接到那个网络即可。",
  },
  pastedUnsettled: {
    en: "The pasted lookup of {fqdn} failed. That is expected outside a linked network, and while the cluster is not running or has no private zone. This evidence does not show it to be a fault.",
    "zh-Hans":
      "粘贴的内容显示 {fqdn} 解析失败。在已链接的网络之外，或集群未运行、没有专用区域时，这都是正常现象。现有证据不能说明这是故障。",
  },
  pastedOtherName: {
    en: "The pasted lookup is of {fqdn}, which is not the name of a cluster in this evidence. The kubeconfig may be another cluster's, or date from before this one was recreated.",
    "zh-Hans":
      "粘贴的内容解析的是 {fqdn}，它不是现有证据中任何集群的域名。kubeconfig 可能属于另一个集群，或是集群重建之前的。",
  },
  pastedGone: {
    en: "The pasted lookup failed, and Azure says that this cluster does not exist. If the name was this cluster's, it went with it.",
    "zh-Hans":
      "粘贴的内容显示解析失败，而 Azure 返回该集群不存在。如果这是该集群的域名，它已随集群一起删除。",
  },
  pasteOnly: {
    en: "This private name resolves only from a network that is linked to its zone, so from anywhere else the failure is expected. To check the zone and its links, register the cluster with read-only Azure credentials, or supply the files that these commands make.",
    "zh-Hans":
      "这个私有域名只能在已链接到其区域的网络中解析，在其他位置解析失败是正常的。要检查区域及其链接，请用只读的 Azure 凭据注册该集群，或提供以下命令生成的文件。",
  },
});
