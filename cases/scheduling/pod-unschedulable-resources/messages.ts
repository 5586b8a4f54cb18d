import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("pod-unschedulable-resources", {
  noRoom: {
    en: "The pod asks for {asked}; the most free on {where} is {free}.",
    "zh-Hans": "Pod 请求 {asked}，而{where}最多只剩 {free}。",
  },
  tooBig: {
    en: "The pod asks for {asked}; the most that {where} can give, even when empty, is {largest}.",
    "zh-Hans": "Pod 请求 {asked}，而{where}即使完全空闲，最多也只能提供 {largest}。",
  },
  notOffered: {
    en: "The pod asks for {asked}, and there is none of that on {where}. The hardware, its device plugin or the node's setting is missing.",
    "zh-Hans": "Pod 请求 {asked}，而{where}都不提供这种资源：缺少硬件、设备插件或相应的节点配置。",
  },
  podsFull: {
    en: "There is no place for one more pod on {where}: each holds as many as it may, which on {node} is {most}.",
    "zh-Hans": "{where}的 Pod 数量都已达到上限（{node} 的上限是 {most} 个），无法再容纳新的 Pod。",
  },
  notTogether: {
    en: "The pod asks for {asked}. Each of {resources} is free on some node, but no one node has them all.",
    "zh-Hans": "Pod 请求 {asked}。{resources} 各自都有节点能满足，但没有一个节点能同时满足。",
  },
  roomElsewhere: {
    en: "The pod asks for {asked}, which some nodes lack. There is room on {nodes}, but another rule keeps it out, or the room has only just come free.",
    "zh-Hans":
      "Pod 请求 {asked}，部分节点余量不足。{nodes} 上有余量，但被其他规则排除了，也可能是余量刚刚才空出来。",
  },
  short: {
    en: "The pod asks for {asked}, and the scheduler found no node with that much free. The nodes' sizes were not read.",
    "zh-Hans": "Pod 请求 {asked}，调度器没有找到余量足够的节点。未读取到节点的容量。",
  },
  shortUnseen: {
    en: "The pod asks for {asked}, and the scheduler found no node with that much free. How much is free is not known, since not every namespace's pods were read.",
    "zh-Hans":
      "Pod 请求 {asked}，调度器没有找到余量足够的节点。由于没有读取所有命名空间的 Pod，无法得知具体余量。",
  },

  anyNode: { en: "any node", "zh-Hans": "各节点" },
  anyOpenNode: { en: "any node that it may use", "zh-Hans": "它可用的节点" },
  cpu: { en: "{quantity} CPU", "zh-Hans": "{quantity} 核 CPU" },
  memory: { en: "{quantity} of memory", "zh-Hans": "{quantity} 内存" },
  other: { en: "{quantity} of {resource}", "zh-Hans": "{quantity} 的 {resource}" },
  podSlot: { en: "a place among a node's pods", "zh-Hans": "一个 Pod 名额" },
  both: { en: "{first} and {second}", "zh-Hans": "{first}，以及 {second}" },

  sidecar: {
    en: "A sidecar's request is added to those of the containers that run beside it.",
    "zh-Hans": "sidecar 容器的请求要与同时运行的其他容器相加。",
  },
  initPeak: {
    en: "This init container sets the pod's request. The room is held for the pod's whole life.",
    "zh-Hans": "Pod 的请求量由这个 Init 容器决定，这部分资源在 Pod 的整个生命周期内都被占用。",
  },
  sameAsLimit: {
    en: "It equals the limit. A container that sets only a limit is given that as its request.",
    "zh-Hans": "该值与 limit 相同。容器只设置 limit 时，request 会自动取相同的值。",
  },
  closest: { en: "{node} comes closest.", "zh-Hans": "最接近要求的节点是 {node}。" },
  closedNodes: {
    en: "{count, plural, one {# other node is} other {# other nodes are}} closed to the pod by a selector, taint, cordon or volume, and not counted.",
    "zh-Hans": "另有 {count} 个节点因选择器、污点、封锁或存储卷而不可用，未计算在内。",
  },
  turnedDown: { en: "The scheduler first turned down {pod}", "zh-Hans": "调度器首次无法调度 {pod}" },

  early: {
    en: "{count, plural, one {# pod has} other {# pods have}} no room yet, but the wait has only just begun or room is on its way. Check again in a few minutes.",
    "zh-Hans": "有 {count} 个 Pod 暂时没有资源可用，但刚开始等待，或正在为其腾出资源。请几分钟后再检查。",
  },
  noneWaiting: { en: "No pod is waiting for room on a node.", "zh-Hans": "没有 Pod 在等待节点资源。" },
});
