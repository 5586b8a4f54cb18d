// The real Helm, with a chart that can keep it waiting.
import type { Lab } from "./scenario";

/** A suspended Job never finishes, and needs no node. */
const HOOK = `{{- if .Values.hangOn }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-migrate
  annotations:
    helm.sh/hook: {{ .Values.hangOn }}
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers: [{ name: migrate, image: migrate }]
{{- end }}`;

const SETTINGS = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  revision: {{ .Release.Revision | quote }}`;

/** Writes a chart, and gives its path for `lab.shell`. Its value `hangOn` names a hook that never ends. */
export async function writeChart(lab: Lab, name: string): Promise<string> {
  const files = {
    "Chart.yaml": `apiVersion: v2\nname: ${name}\nversion: 1.0.0`,
    "templates/settings.yaml": SETTINGS,
    "templates/hook.yaml": HOOK,
  };
  const writes = Object.entries(files).map(([file, text]) => `cat >${name}/${file} <<'EOF'\n${text}\nEOF`);
  await lab.shell([`mkdir -p ${name}/templates`, ...writes].join("\n"));
  return `./${name}`;
}

/** Runs Helm until it waits for the chart's hook, then kills it, as a cancelled pipeline does. */
export async function interruptHelm(
  lab: Lab,
  namespace: string,
  release: string,
  command: string,
): Promise<void> {
  await lab.shell(`
    helm --namespace ${namespace} ${command} >&2 &
    helm=$!
    until kubectl --namespace ${namespace} get job ${release}-migrate &>/dev/null; do
      kill -0 $helm
      sleep 1
    done
    kill -KILL $helm`);
}
