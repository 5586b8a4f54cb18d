import { defineMessages } from "@/lib/diagnosis";

const say = defineMessages("aks-private-fqdn-unresolvable.differences", {
  zone: {
    en: "This decides which private DNS zone holds the API server's name. The name resolves only through a network that is linked to that zone, and with `none` there is no zone.",
    "zh-Hans":
      "它决定 API Server 的域名放在哪个专用 DNS 区域中。只有通过链接到该区域的虚拟网络才能解析；取值为 `none` 时没有区域。",
  },
  publicName: {
    en: "With a public FQDN, the API server's private address can be looked up from anywhere, though not reached. AKS adds one by default, and Terraform does not.",
    "zh-Hans":
      "启用公共 FQDN 后，在任何地方都能解析出 API Server 的私有地址，但并不因此就能访问。AKS 默认启用，Terraform 默认不启用。",
  },
  servers: {
    en: "A network with its own DNS servers resolves a private cluster's name only if they answer for its zone, or forward to `168.63.129.16` from a network that is linked to it.",
    "zh-Hans":
      "虚拟网络使用自定义 DNS 服务器时，只有这些服务器自己能解析该区域，或从已链接该区域的网络转发到 `168.63.129.16`，私有集群的域名才能解析。",
  },
});

const CLUSTERS = ["Microsoft.ContainerService/managedClusters", "azurerm_kubernetes_cluster"];
const NETWORKS = ["Microsoft.Network/virtualNetworks", "azurerm_virtual_network"];

export default {
  slug: "aks-private-fqdn-unresolvable",
  differences: [
    { kinds: CLUSTERS, path: ["privateDNSZone"], why: say.zone() },
    { kinds: CLUSTERS, path: ["private_dns_zone_id"], why: say.zone() },
    { kinds: CLUSTERS, path: ["enablePrivateClusterPublicFQDN"], why: say.publicName() },
    { kinds: CLUSTERS, path: ["private_cluster_public_fqdn_enabled"], why: say.publicName() },
    { kinds: NETWORKS, path: ["dnsServers"], why: say.servers() },
  ],
};
