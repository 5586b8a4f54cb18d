import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("hpa-metrics-unavailable", {
  noTarget: {
    en: "The autoscaler scales nothing: its target, {kind} {target}, does not exist in this namespace.",
    "zh-Hans": "该 HPA 没有可伸缩的对象：它的目标 {kind} {target} 在本命名空间中不存在。",
  },
  misspeltTarget: {
    en: "The autoscaler scales nothing: its target, {kind} {target}, does not exist. The namespace has one named {similar}.",
    "zh-Hans":
      "该 HPA 没有可伸缩的对象：它的目标 {kind} {target} 不存在，而本命名空间中有一个名为 {similar} 的。",
  },
  unknownKind: {
    en: "The autoscaler cannot find {target}: the server has no kind {kind} in the `apiVersion` that `scaleTargetRef` gives.",
    "zh-Hans":
      "该 HPA 找不到 {target}：在 `scaleTargetRef` 给出的 `apiVersion` 下，服务器没有 {kind} 这种资源。",
  },
  unreadableTarget: {
    en: "The autoscaler cannot read the scale of its target, {kind} {target}.",
    "zh-Hans": "该 HPA 无法读取目标 {kind} {target} 的 scale 子资源。",
  },
  noMetricsServer: {
    en: "The autoscaler has no CPU or memory figures to go by: nothing in this cluster serves `metrics.k8s.io`. Install metrics-server.",
    "zh-Hans":
      "该 HPA 拿不到 CPU 和内存数据：集群中没有任何组件提供 `metrics.k8s.io`。请安装 metrics-server。",
  },
  noAdapter: {
    en: "The autoscaler asks for a metric from {api}, and no adapter in this cluster serves that API.",
    "zh-Hans": "该 HPA 要从 {api} 获取指标，但集群中没有提供该 API 的适配器。",
  },
  apiDown: {
    en: "The autoscaler gets no metrics: {api} is registered, but is not available.",
    "zh-Hans": "该 HPA 拿不到指标：{api} 已注册，但当前不可用。",
  },
  fetchFails: {
    en: "The autoscaler's request to {api} fails, or finds no such metric.",
    "zh-Hans": "该 HPA 对 {api} 的请求失败，或者查不到所需的指标。",
  },
  noSamples: {
    en: "The metrics API answers, but has nothing for any ready pod of the target. Either none is ready, or metrics-server cannot reach their nodes.",
    "zh-Hans":
      "指标 API 有响应，但没有目标中任何就绪 Pod 的数据。要么没有 Pod 就绪，要么 metrics-server 访问不了它们所在的节点。",
  },
  noRequest: {
    en: "The autoscaler's target is a percentage of the {resource} request, and the template sets none for {containers}.",
    "zh-Hans": "该 HPA 的目标值是 {resource} 请求量的百分比，但模板没有为容器 {containers} 设置请求量。",
  },
  noRequestInPod: {
    en: "The autoscaler's target is a percentage of the {resource} request, and container {container} has none. It may be a sidecar, or belong to an older pod or to another workload with the same labels.",
    "zh-Hans":
      "该 HPA 的目标值是 {resource} 请求量的百分比，但容器 {container} 没有设置请求量。它可能是 sidecar 容器，也可能属于旧 Pod 或标签相同的其他工作负载。",
  },
  noRequestSomewhere: {
    en: "The autoscaler's target is a percentage of the {resource} request, and a container in the selected pods has none. It may be a sidecar, or belong to an older pod or to another workload with the same labels.",
    "zh-Hans":
      "该 HPA 的目标值是 {resource} 请求量的百分比，但选中的 Pod 中有容器没有设置请求量。它可能是 sidecar 容器，也可能属于旧 Pod 或标签相同的其他工作负载。",
  },
  ambiguous: {
    en: "The autoscaler has stopped, because its target's pods are also selected by another autoscaler.",
    "zh-Hans": "该 HPA 已停止工作，因为目标的 Pod 同时被另一个 HPA 选中。",
  },
  noSelector: {
    en: "The autoscaler cannot find its target's pods: the target's scale gives no usable selector.",
    "zh-Hans": "该 HPA 找不到目标的 Pod：目标的 scale 子资源没有给出可用的选择器。",
  },
  other: {
    en: "The autoscaler cannot work out how many pods are needed ({reason}).",
    "zh-Hans": "该 HPA 无法计算所需的副本数（{reason}）。",
  },
  partlyBlind: {
    en: "One of the autoscaler's metrics is unavailable. It can still scale up on the others, but will not scale down.",
    "zh-Hans": "该 HPA 有一项指标不可用。它仍能根据其他指标扩容，但不会缩容。",
  },
  noConditions: {
    en: "Autoscaler {autoscaler} has no conditions that could be read, so whether it works is not known. Its controller may not be running.",
    "zh-Hans": "HPA {autoscaler} 没有可读取的状况，无法判断它是否正常。它的控制器可能没有运行。",
  },
  blankMetric: {
    en: "One metric of autoscaler {autoscaler} has no value. Only its events, which were not read, can show whether that has lasted.",
    "zh-Hans": "HPA {autoscaler} 有一项指标没有取值。是否一直如此只能从事件中看出，而事件未能读取。",
  },

  frozen: {
    en: "The target stays at {count, plural, one {# replica} other {# replicas}}, whatever the load.",
    "zh-Hans": "无论负载如何，目标都会停留在 {count} 个副本。",
  },
  stopped: { en: "The autoscaler stopped working", "zh-Hans": "HPA 停止工作" },
  noneBlind: {
    en: "Of {count, plural, one {# autoscaler} other {# autoscalers}}, none lacks its target or has gone without metrics for long.",
    "zh-Hans": "已检查 {count} 个 HPA，没有缺少目标或长时间拿不到指标的。",
  },
});
