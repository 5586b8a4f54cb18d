import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("cluster-dns-failing", {
  loop: {
    en: "CoreDNS exits on {count, plural, one {# pod} other {# pods}} because it has detected a forwarding loop: the queries that it sends upstream come back to it.",
    "zh-Hans": "{count} 个 Pod 中的 CoreDNS 因检测到转发环路而退出：它发往上游的查询又回到了自己这里。",
  },
  badCorefile: {
    en: "CoreDNS exits on {count, plural, one {# pod} other {# pods}} because it cannot parse its Corefile. Do not restart any that still run.",
    "zh-Hans": "{count} 个 Pod 中的 CoreDNS 因无法解析 Corefile 而退出。仍在运行的 Pod 请不要重启。",
  },
  upstreamSilent: {
    en: "In the last 10 minutes, {count} queries that {pod} sent upstream got no answer. Names outside the cluster may fail or be slow.",
    "zh-Hans":
      "最近 10 分钟内，{pod} 发往上游的查询有 {count} 次没有得到应答。集群外的域名可能解析失败或很慢。",
  },
  serversDown: {
    en: "Cluster DNS is down: {count, plural, one {the only pod behind Service {service} is not} other {none of the # pods behind Service {service} is}} ready.",
    "zh-Hans": "集群 DNS 不可用：Service {service} 后面的 {count} 个 Pod 均未就绪。",
  },
  waitingForApi: {
    en: "Cluster DNS is down: the {count, plural, one {pod behind Service {service} is} other {# pods behind Service {service} are}} not ready, and CoreDNS is still waiting to list Services from the API server.",
    "zh-Hans":
      "集群 DNS 不可用：Service {service} 后面的 {count} 个 Pod 均未就绪，CoreDNS 一直没能从 API Server 获取 Service 列表。",
  },
  noEndpoints: {
    en: "Cluster DNS is down: Service {service} has no ready endpoint.",
    "zh-Hans": "集群 DNS 不可用：Service {service} 没有就绪的端点。",
  },
  scaledToZero: {
    en: "Cluster DNS is down: the workload behind Service {service} is scaled to zero.",
    "zh-Hans": "集群 DNS 不可用：Service {service} 对应的工作负载已缩容到零。",
  },
  notYet: {
    en: "Service {service} has no ready DNS server at the moment, so lookups fail. Its pods may only be starting.",
    "zh-Hans": "Service {service} 目前没有就绪的 DNS 服务器，域名解析会失败。它的 Pod 可能只是还在启动。",
  },
  noService: {
    en: "{count, plural, one {# DNS pod exists} other {# DNS pods exist}}, but no DNS Service of a known name. If it was deleted, pods send their lookups to an address that leads nowhere.",
    "zh-Hans":
      "有 {count} 个 DNS Pod，却没有常见名字的 DNS Service。如果它被删除了，Pod 的查询就会发往一个不通的地址。",
  },
  kubeletUnaware: {
    en: "The kubelet on {node} has lately reported that it has no `clusterDNS` address. Pods started there get the node's resolvers, which know no Service names.",
    "zh-Hans":
      "{node} 上的 kubelet 最近报告没有配置 `clusterDNS` 地址。在该节点启动的 Pod 会使用节点的 DNS 服务器，解析不了 Service 名称。",
  },

  logUnread: {
    en: "The DNS server in {pod} keeps exiting. Only its log says why, and that was not read.",
    "zh-Hans": "{pod} 中的 DNS 服务器反复退出。原因只记录在它的日志里，而这次没有读到日志。",
  },
  cloudDns: {
    en: "No DNS pod runs. That is right if the platform provides DNS, as GKE's Cloud DNS and EKS Auto Mode do. Try a lookup from a pod.",
    "zh-Hans":
      "没有 DNS Pod 在运行。如果 DNS 由平台提供（如 GKE 的 Cloud DNS、EKS Auto Mode），这是正常的。请在 Pod 里实际解析一次。",
  },
  pasteUnexplained: {
    en: "The pasted text shows DNS failing, and nothing that was read explains it. The API does not show whether a lookup works, so try one from the pod that failed.",
    "zh-Hans":
      "粘贴的内容显示 DNS 有故障，但已读取的数据解释不了。API 无法反映解析是否真的可用，请在出错的 Pod 里实际解析一次。",
  },
  noDns: {
    en: "No CoreDNS or kube-dns was found. The cluster has no DNS, or gets it from elsewhere.",
    "zh-Hans": "没有找到 CoreDNS 或 kube-dns。该集群没有 DNS，或由别处提供。",
  },
  serving: {
    en: "The DNS Service has endpoints, and {count, plural, one {# DNS pod is} other {# DNS pods are}} ready. No lookup was tried, and failures upstream show only where logs may be read.",
    "zh-Hans":
      "DNS Service 有端点，{count} 个 DNS Pod 已就绪。没有实际发起解析；上游的故障只有在能读取日志时才看得到。",
  },
});
