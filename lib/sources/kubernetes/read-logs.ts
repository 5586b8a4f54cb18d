import { defineMessages, term } from "@/lib/i18n/message";
import { type LogTarget, logTargets } from "@/lib/snapshot/logs";
import type { LogsNeed } from "@/lib/snapshot/needs";
import type { LogLine, LogTail, Snapshot } from "@/lib/snapshot/snapshot";
import type { Body } from "./body";
import { onlyFault } from "./faults";
import { POD_LOGS } from "./permissions";
import type { Reader } from "./read-kind";

const say = defineMessages("logs", {
  tooManyContainers: {
    en: "A check reads the logs of {most} containers at most. Check fewer namespaces.",
    "zh-Hans": "每项检查最多读取 {most} 个容器的日志。请减少检查的命名空间。",
  },
  tooLong: {
    en: "The log is longer than Casebook reads. Search it with `kubectl logs`, and paste what you find.",
    "zh-Hans": "日志长度超过了 Casebook 的读取上限。请用 `kubectl logs` 查找，再把结果粘贴进来。",
  },
  noLog: {
    en: "The container has no log to give: it has not started, or is gone.",
    "zh-Hans": "该容器没有可读的日志：它尚未启动，或已被清理。",
  },
  noKubelet: {
    en: "The API server could not get the log from the node ({code}). Check that the node is ready.",
    "zh-Hans": "API Server 无法从节点获取日志（{code}）。请确认节点处于就绪状态。",
  },
});

export const LOG_LIMITS = { containers: 30, lines: 10_000, bytes: 4 * 1024 * 1024, keptLines: 1000 };

/** The API server's own answer, perhaps after half a minute of trying. Another 5xx is a fault on the way to it. */
const NODE_UNREACHABLE = 500;

const STAMPED_LINE = /^(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d))(?: (.*))?$/s;
const MARKUP_OR_JSON = /^\s*[<{]/;

type Outcome = Pick<LogTail, "state" | "problem" | "lines">;

/** The follow-up that each need asks for, now that the pods are known. */
export async function readLogs(reader: Reader, snapshot: Snapshot, need: LogsNeed): Promise<LogTail[]> {
  let targets: LogTarget[];
  try {
    targets = logTargets(snapshot, need);
  } catch {
    // The check's own `select` failed. It will again when the check runs, and spoil that case alone.
    return [];
  }
  const most = LOG_LIMITS.containers;
  const skipped: Outcome = { state: "cut-short", problem: say.tooManyContainers({ most }), lines: [] };
  return Promise.all(
    targets.map(async (target, index) => ({
      need: need.id,
      ...target,
      ...(index < most ? await readTail(reader, need, target) : skipped),
    })),
  );
}

export function logPath({ namespace = "", name }: { namespace?: string; name: string }): string {
  return `/api/v1/namespaces/${encodeURIComponent(namespace)}/pods/${encodeURIComponent(name)}/log`;
}

async function readTail(reader: Reader, need: LogsNeed, target: LogTarget): Promise<Outcome> {
  const { pod, container, previous } = target;
  let body: Body;
  try {
    body = await reader.client.get(logPath(pod), {
      // One more of each than is kept, to tell a log that just fits from one that was cut.
      query: {
        container,
        previous: previous ? "true" : undefined,
        timestamps: "true",
        sinceSeconds: need.sinceSeconds,
        tailLines: need.lastLines ?? LOG_LIMITS.lines + 1,
        limitBytes: LOG_LIMITS.bytes + 1,
      },
      accept: "application/json, */*",
      mostBytes: LOG_LIMITS.bytes,
      finalStatus: NODE_UNREACHABLE,
    });
  } catch (error) {
    const { status = 0, detail } = onlyFault(error);
    if (status === 403) return { state: "denied", lines: [] };
    if (status === 400 || status === 404) return { state: "failed", problem: say.noLog(), lines: [] };
    const problem = status === NODE_UNREACHABLE ? say.noKubelet({ code: term(String(status)) }) : detail;
    return { state: "failed", problem, lines: [] };
  }
  reader.progress.advance(POD_LOGS, 1);

  const all = linesOf(body);
  // The kubelet reports a log that it cannot open as a 200, in a line with no time.
  if (all.length > 0 && all.every(({ at }) => !at)) {
    const isAnothers = MARKUP_OR_JSON.test(all[0]?.text ?? "");
    return {
      state: "failed",
      problem: isAnothers ? reader.client.notKubernetes().detail : say.noLog(),
      lines: [],
    };
  }
  const kept = all.filter(({ text }) => need.keep(text));
  const lines = kept
    .slice(-LOG_LIMITS.keptLines)
    .map(({ at, text }) => ({ at, text: reader.intake.scrubLogLine(pod, text) }));
  const isCut = body.truncated || all.length > LOG_LIMITS.lines || kept.length > lines.length;
  return isCut ? { state: "cut-short", problem: say.tooLong(), lines } : { state: "read", lines };
}

function linesOf({ text, truncated }: Body): LogLine[] {
  const lines = text().split(/\r?\n/);
  // Half a line may hold half a secret, which scrubbing would miss.
  if (truncated) lines.pop();
  return lines.filter(Boolean).map((line) => {
    const [, at, rest = ""] = STAMPED_LINE.exec(line) ?? [];
    return at ? { at, text: rest } : { text: line };
  });
}
