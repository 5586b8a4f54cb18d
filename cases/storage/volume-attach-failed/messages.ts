import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("volume-attach-failed", {
  noAttacher: {
    en: "No attacher has taken up the request to attach volume {volume} to node {node}. The controller of the driver {driver} is probably not running.",
    "zh-Hans":
      "没有 attacher 处理把卷 {volume} 挂接到节点 {node} 的请求。驱动 {driver} 的控制器很可能没有运行。",
  },
  undeclaredDriver: {
    en: "No attacher has taken up the request to attach volume {volume} to node {node}, and there is no CSIDriver named {driver}. The driver is not installed, or needs no attaching and has not said so.",
    "zh-Hans":
      "没有 attacher 处理把卷 {volume} 挂接到节点 {node} 的请求，也没有名为 {driver} 的 CSIDriver。要么驱动没有安装，要么它不需要挂接却没有声明。",
  },
  noAnswer: {
    en: "The attacher of {driver} took up volume {volume} for node {node}, and has recorded neither success nor an error.",
    "zh-Hans":
      "{driver} 的 attacher 已开始处理卷 {volume} 到节点 {node} 的挂接，但既没有记录成功，也没有记录错误。",
  },
  notRegistered: {
    en: "Volume {volume} cannot be attached: its driver is not registered on node {node}.",
    "zh-Hans": "卷 {volume} 无法挂接：它的驱动没有在节点 {node} 上注册。",
  },
  tooManyDisks: {
    en: "Volume {volume} cannot be attached: node {node} has as many disks as it can take.",
    "zh-Hans": "卷 {volume} 无法挂接：节点 {node} 的磁盘数量已达上限。",
  },
  otherZone: {
    en: "Volume {volume} cannot be attached: it is in another zone than node {node}.",
    "zh-Hans": "卷 {volume} 无法挂接：它与节点 {node} 不在同一可用区。",
  },
  inUse: {
    en: "Volume {volume} cannot be attached to node {node}: the storage system has it on another machine.",
    "zh-Hans": "卷 {volume} 无法挂接到节点 {node}：在存储系统看来，它还挂在另一台机器上。",
  },
  denied: {
    en: "Volume {volume} cannot be attached to node {node}: the storage system refuses the driver's credentials.",
    "zh-Hans": "卷 {volume} 无法挂接到节点 {node}：存储系统拒绝了驱动使用的凭据。",
  },
  notFound: {
    en: "Volume {volume} cannot be attached to node {node}: the storage system cannot find the disk, or the machine.",
    "zh-Hans": "卷 {volume} 无法挂接到节点 {node}：存储系统找不到这块磁盘或这台机器。",
  },
  refused: {
    en: "Attaching volume {volume} to node {node} fails.",
    "zh-Hans": "把卷 {volume} 挂接到节点 {node} 失败。",
  },
  stillDetaching: {
    en: "Volume {volume} cannot be attached to node {node} until an earlier detach from that node finishes, and {driver} has not finished it.",
    "zh-Hans": "卷 {volume} 要等上一次从节点 {node} 卸下完成后才能重新挂接，而 {driver} 一直没有完成。",
  },
  recordLost: {
    en: "The kubelet of node {node} takes volume {volume} for attached, but its VolumeAttachment does not exist. No permission is missing.",
    "zh-Hans":
      "节点 {node} 的 kubelet 认为卷 {volume} 已挂接，但对应的 VolumeAttachment 并不存在。这不是权限问题。",
  },
  notAuthorized: {
    en: "Volume {volume} is attached to node {node}, but that node's kubelet is refused the record of it. Its credentials may name another node, or an API server's view is stale.",
    "zh-Hans":
      "卷 {volume} 已挂接到节点 {node}，但该节点的 kubelet 读取挂接记录时被拒绝。可能是它的凭据属于另一个节点名，或某个 API Server 的缓存已过期。",
  },
  neverAsked: {
    en: "Nothing has asked {driver} to attach volume {volume} to node {node}. See whether kube-controller-manager is running, and what it logs.",
    "zh-Hans":
      "没有任何组件请求 {driver} 把卷 {volume} 挂接到节点 {node}。请确认 kube-controller-manager 在运行，并查看它的日志。",
  },
  inTreeUnread: {
    en: "A pod on node {node} waits, and only events would show whether its in-tree volume {volume} fails to attach. They were not read.",
    "zh-Hans":
      "节点 {node} 上有 Pod 在等待。它的树内卷 {volume} 是否挂接失败只能从事件得知，而事件未被读取。",
  },

  noneListed: {
    en: "No VolumeAttachment names both volume {volume} and node {node}.",
    "zh-Hans": "没有任何 VolumeAttachment 同时指向卷 {volume} 和节点 {node}。",
  },
  waitBegan: {
    en: "Pod {pod} began to wait on node {node}",
    "zh-Hans": "Pod {pod} 开始在节点 {node} 上等待",
  },
  attachAsked: {
    en: "The controller asked for the volume to be attached",
    "zh-Hans": "控制器发起挂接请求",
  },
  none: {
    en: "No pod is held up by a volume that fails to attach.",
    "zh-Hans": "没有 Pod 因卷挂接失败而受阻。",
  },
});
