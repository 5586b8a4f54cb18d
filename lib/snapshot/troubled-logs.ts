import { kinds } from "./kinds";
import { type LogRequest, type LogsNeed, need, needLogs } from "./needs";
import type { ContainerStatus, Pod } from "./objects";

/** The last lines of containers that are crashing, have failed, or run without being ready. Checks share one reading. */
export const troubledLogsNeed: LogsNeed = needLogs({
  id: "troubled-containers",
  pods: need(kinds.Pod, {
    fields: ["status.containerStatuses", "status.initContainerStatuses"],
  }),
  select: troubledContainers,
  podsPerOwner: 1,
  lastLines: 100,
  keep: () => true,
});

/** The same tails, for a check that only quotes them. */
export const troubledLogsIfRead: LogsNeed = { ...troubledLogsNeed, optional: true };

function troubledContainers({ metadata, status }: Pod): LogRequest[] {
  if (metadata.deletionTimestamp) return [];
  const statuses = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
  return statuses.map(requestFor).filter((request) => request !== undefined);
}

function requestFor({ name: container, ready, state, lastState }: ContainerStatus): LogRequest | undefined {
  // For a container that is not running, the kubelet's current log is that of its last run.
  if (state?.terminated)
    return state.terminated.exitCode !== 0 || lastState?.terminated ? { container } : undefined;
  if (state?.waiting) return lastState?.terminated ? { container } : undefined;
  if (!state?.running || ready) return undefined;
  return lastState?.terminated ? { container, previous: true } : { container };
}
