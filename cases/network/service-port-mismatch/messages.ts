import { defineMessages } from "@/lib/diagnosis";

export const say = defineMessages("service-port-mismatch", {
  noSuchName: {
    en: "Port {port} leads to a container port named {target}; the pods declare only {declared}.",
    "zh-Hans": "端口 {port} 指向名为 {target} 的容器端口，但 Pod 只声明了 {declared}。",
  },
  noPortsDeclared: {
    en: "Port {port} leads to a container port named {target}; the pods declare no ports at all.",
    "zh-Hans": "端口 {port} 指向名为 {target} 的容器端口，但 Pod 没有声明任何端口。",
  },
  otherProtocol: {
    en: "Port {port} sends {protocol} to {target}, which the pods declare as {declared}.",
    "zh-Hans": "端口 {port} 把 {protocol} 流量发往 {target}，但 Pod 把它声明为 {declared}。",
  },
  inSidecar: {
    en: "Port {port} leads to {target}, which only the sidecar {container} declares, and it has no endpoints. Before Kubernetes 1.33 a sidecar's port must be given by number.",
    "zh-Hans":
      "端口 {port} 指向的 {target} 只在 sidecar {container} 中声明，该端口没有端点。在 Kubernetes 1.33 之前，sidecar 的端口必须写成数字。",
  },
  inInit: {
    en: "Port {port} leads to {target}, which only the init container {container} declares. That has ended by the time the pod serves.",
    "zh-Hans":
      "端口 {port} 指向的 {target} 只在 Init 容器 {container} 中声明，而 Pod 开始提供服务时它已经退出了。",
  },
  undeclared: {
    en: "Port {port} leads to port {target}, but the pods declare {declared}. It works only if they also listen on {target}.",
    "zh-Hans":
      "端口 {port} 指向端口 {target}，但 Pod 声明的是 {declared}。只有进程同时监听了 {target} 才能连通。",
  },
  allMatch: {
    en: "Compared the ports of {count, plural, one {# Service} other {# Services}} with those that their pods declare. Which ports a process really listens on does not show in the API.",
    "zh-Hans":
      "已将 {count} 个 Service 的端口与其 Pod 声明的端口做了对比。进程实际监听哪些端口在 API 中看不到。",
  },
});
