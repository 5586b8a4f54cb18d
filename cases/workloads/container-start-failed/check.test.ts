import { minutesAgo, testCheck } from "@/lib/testing/check-tester";
import { podOf } from "@/lib/testing/objects";
import { hides, shows } from "@/lib/testing/wording";
import {
  ended,
  looping,
  nodeThatIs,
  onWeb,
  POD,
  podWith,
  running,
  waiting,
} from "../container-crash-loop/fixtures";
import check from "./check";

const RUNC = "OCI runtime create failed: runc create failed: unable to start container process:";
const refused = (message: string, reason = "StartError") =>
  podWith(looping(ended(128, { reason, message, startedAt: "1970-01-01T00:00:00Z" })));
const notCreated = (reason: string, message: string, minutes = 30) =>
  podWith({ state: waiting(reason, message) }, { status: { startTime: minutesAgo(minutes) } });
const logged = (...lines: string[]) => ({ "web-6d5f7-x2k9p": lines.map((text) => ({ text })) });
const instant = podWith(looping(ended(1, { seconds: 0 })));

testCheck(import.meta.dirname, check, {
  valid: [
    { name: "a healthy pod, without the logs grant", objects: [podOf("web")], denied: ["pods/log"] },
    {
      name: "a program that ran and then crashed, without the logs grant",
      objects: [podWith(looping(ended(1, { seconds: 20 })))],
      denied: ["pods/log"],
    },
    {
      name: "a program that crashes at once by itself",
      objects: [instant],
      logs: logged("fatal: no database"),
    },
    {
      name: "a program that reports a child's failure",
      objects: [instant],
      logs: logged("starting", "exec /bin/helper: exec format error"),
    },
    {
      name: "a start that passed at the next try",
      objects: [
        podWith({ state: running(5), lastState: ended(128, { reason: "StartError" }), restartCount: 1 }),
      ],
    },
    {
      name: "a busy runtime's first timeout",
      objects: [notCreated("CreateContainerError", "context deadline exceeded", 1)],
    },
    {
      name: "a missing Secret",
      objects: [notCreated("CreateContainerConfigError", 'secret "db" not found')],
    },
    {
      name: "a missing key",
      objects: [notCreated("CreateContainerConfigError", "couldn't find key url in ConfigMap shop/web")],
    },
    {
      name: "a limit too low to start in",
      objects: [refused(`${RUNC} container init was OOM-killed (memory limit too low?)`)],
    },
    {
      name: "a replaced subPath file",
      objects: [
        refused(
          `${RUNC} error mounting "/var/lib/kubelet/pods/1/volume-subpaths/c/app/0" to rootfs at "/a": no such file or directory`,
        ),
      ],
    },
    {
      name: "a program's own last line, which starts like the runtime's",
      objects: [podWith(looping(ended(1, { seconds: 20, message: "exec query: no such table" })))],
    },
  ],
  invalid: [
    {
      name: "a program that is not on the path",
      objects: [refused(`${RUNC} exec: "serve": executable file not found in $PATH: unknown`)],
      denied: ["pods/log"],
      findings: onWeb("notFound"),
      causes: [`pod-down ${POD}`, `container-dies ${POD} app`],
      verify: shows("cannot start: serve is not in its image"),
    },
    {
      name: "Docker's wording",
      objects: [
        refused(
          String.raw`starting container process caused "exec: \"/app/serve\": stat /app/serve: no such file or directory": unknown`,
          "ContainerCannotRun",
        ),
      ],
      findings: onWeb("notFound"),
      verify: shows("cannot start: /app/serve is not"),
    },
    {
      name: "crun's wording",
      objects: [
        notCreated(
          "CreateContainerError",
          "container create failed: executable file `serve` not found in $PATH: No such file or directory",
        ),
      ],
      findings: onWeb("notFound"),
    },
    {
      name: "arguments in the program's string, which are not quoted",
      objects: [refused(`${RUNC} exec: "login admin opensesame": executable file not found in $PATH`)],
      findings: onWeb("oneString"),
      verify: hides("opensesame"),
    },
    {
      name: "a variable's value, which is not quoted",
      objects: [refused(`${RUNC} invalid environment variable "SEED=opensesame"`)],
      findings: onWeb("other"),
      verify: hides("opensesame"),
    },
    ...Object.entries({
      permission: 'exec: "/c/run": permission denied: unknown',
      mount:
        'error mounting "/var/lib/kubelet/pods/1/volume-subpaths/c/app/0" to rootfs at "/a": not a directory',
      workingDirectory: 'chdir to cwd ("/home/app") set in config.json failed: permission denied',
    }).map(([id, message]) => ({
      name: message,
      objects: [refused(`${RUNC} ${message}`)],
      findings: onWeb(id),
    })),
    ...Object.entries({
      rootImage: "container has runAsNonRoot and image will run as root",
      namedUser:
        "container has runAsNonRoot and image has non-numeric user (app), cannot verify user is non-root",
      rootUser: "container's runAsUser breaks non-root policy",
      noCommand: "failed to generate spec: no command specified",
    }).map(([id, message]) => ({
      name: message,
      objects: [notCreated("CreateContainerConfigError", message, 0.1)],
      findings: onWeb(id),
    })),
    ...[
      "exec /app/serve: exec format error",
      'standard_init_linux.go:211: exec user process caused "exec format error"',
    ].map((line) => ({
      name: line,
      objects: [instant, nodeThatIs("True")],
      logs: logged(line),
      findings: onWeb("format"),
      verify: shows("its program is not built for linux/arm64"),
    })),
    {
      name: "a missing interpreter",
      objects: [instant],
      logs: logged("exec /entrypoint.sh: no such file or directory"),
      findings: onWeb("interpreter"),
    },
    {
      name: "the log's line in the termination message",
      objects: [
        podWith(looping(ended(255, { message: "exec /app/serve: exec format error\n" })), { init: true }),
      ],
      denied: ["pods/log"],
      findings: onWeb("format"),
    },
    {
      name: "an unknown error that lasts",
      objects: [notCreated("CreateContainerError", "context deadline exceeded")],
      findings: onWeb("other"),
    },
    ...["--seed=opensesame", String.raw`date\nlogin opensesame`, String.raw`\nlogin opensesame`].map(
      (command) => ({
        name: `what follows the first word of ${command} is not quoted`,
        objects: [refused(`${RUNC} exec: "${command}": executable file not found in $PATH`)],
        findings: onWeb(command.includes("=") ? "notFound" : "oneString"),
        verify: hides("opensesame"),
      }),
    ),
    {
      name: "a termination message is quoted as the log that it is",
      objects: [podWith(looping(ended(255, { message: "exec /app/serve: exec format error" })))],
      findings: onWeb("format"),
      verify: shows('"type":"log"', "its program is not built"),
    },
  ],
  unknown: [
    {
      name: "a container that dies at once, without the logs grant",
      objects: [instant],
      denied: ["pods/log"],
      because: "pods/log",
    },
  ],
});
