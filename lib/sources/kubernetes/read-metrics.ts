import { defineMessages } from "@/lib/i18n/message";
import { METRICS, type MetricsRead, type Sample, samplesIn, type WantedSeries } from "@/lib/snapshot/metrics";
import type { ApiClient } from "./api-client";
import type { Body } from "./body";
import { onlyFault } from "./faults";

const say = defineMessages("metrics", {
  notServed: {
    en: "This address does not serve them (404). A proxy in front of the API server may leave that path out.",
    "zh-Hans": "该地址不提供指标（404）。可能是 API Server 前面的代理没有转发这个路径。",
  },
  tooLong: {
    en: "They are longer than Casebook reads. Search them with `kubectl get --raw /metrics`.",
    "zh-Hans": "指标内容超过了 Casebook 的读取上限。请用 `kubectl get --raw /metrics` 查找。",
  },
});

export const METRICS_LIMITS = { bytes: 64 * 1024 * 1024, samples: 5000 };

export function getMetrics(client: ApiClient, mostBytes: number): Promise<Body> {
  return client.get(METRICS, { accept: "text/plain", mostBytes });
}

export async function readMetrics(client: ApiClient, wanted: WantedSeries): Promise<MetricsRead> {
  const series = [...wanted.keys()];
  try {
    const { text, truncated } = await getMetrics(client, METRICS_LIMITS.bytes);
    const page = text();
    // Any other page would pass for a server with nothing to report.
    if (!page.includes("# TYPE apiserver_")) throw client.notKubernetes();
    // The format ends each line, so one that is left open was cut off on the way.
    if (!truncated && !page.endsWith("\n")) throw client.notKubernetes();
    const samples: Sample[] = [];
    for (const sample of samplesIn(truncated ? page.slice(0, page.lastIndexOf("\n")) : page, wanted)) {
      if (samples.push(sample) === METRICS_LIMITS.samples) break;
    }
    return truncated || samples.length === METRICS_LIMITS.samples
      ? { state: "cut-short", problem: say.tooLong(), series, samples }
      : { state: "read", series, samples };
  } catch (error) {
    const { status, detail } = onlyFault(error);
    const problem = status === 404 ? say.notServed() : detail;
    return { ...(status === 403 ? { state: "denied" } : { state: "failed", problem }), series, samples: [] };
  }
}
