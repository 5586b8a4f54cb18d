import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { writesAmong } from "./audit";
import { startMachine } from "./machine";
import { IMAGE } from "./scenario";
import { startLab } from "./start-lab";
import { waitFor } from "./wait-for";

const OWNER = `
  import { startMachine } from ${JSON.stringify(join(import.meta.dirname, "machine.ts"))};
  const machine = await startMachine("1.34");
  await machine.startUnit("idle", "exec sleep infinity");
  console.log(machine.folder, (await machine.bash("readlink /proc/self/ns/pid")).trim());`;

/** A machine that belongs to another process, which leads a process group as a terminal's job does. */
async function startOwner() {
  const owner = spawn(process.execPath, ["--import=tsx", "--input-type=module", "--eval", OWNER], {
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void owner.kill("SIGKILL"));
  const [line] = await once(createInterface(owner.stdout), "line");
  const [folder, namespace] = line.split(" ");
  expect(processesIn(namespace)).not.toEqual([]);
  return { pid: owner.pid!, folder, namespace };
}

test("a unit that always restarts comes back after a crash, which is noted, and stays stopped when told to", async () => {
  const machine = await startMachine("1.34");
  onTestFinished(() => machine.stop());
  const unit = "# Restart=always\n[ -f crashed ] && exec sleep 1000\ntouch crashed; echo 'panic: oh'; exit 2";
  await machine.startUnit("frail", unit);
  await waitFor("its second start", () => machine.bash("pgrep -f '^sleep 1000'"));
  expect(await machine.bash("cat /var/log/exits.log")).toMatch(/^== frail ended with 2 .*\npanic: oh\n$/);
  await machine.bash("systemctl stop frail");
  expect(
    await machine.bash("pgrep -f '^sleep 1000|^bash -c while' || systemctl is-active frail || true"),
  ).toBe("inactive\n");
});

function processesWhere(holds: (folder: string) => boolean) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && holds(`/proc/${pid}`);
    } catch {
      return false;
    }
  });
}

function processesIn(namespace: string) {
  return processesWhere((folder) => readlinkSync(`${folder}/ns/pid`) === namespace);
}

test.each(["SIGINT", "SIGKILL"])("nothing is left when the owner ends by %s", async (signal) => {
  const { pid, folder, namespace } = await startOwner();
  process.kill(-pid, signal);
  await waitFor("the folder to go", async () => !existsSync(folder));
  expect(processesIn(namespace)).toEqual([]);
});

test("the next machine clears up after a supervisor that was killed", async () => {
  const { pid, folder, namespace } = await startOwner();
  const [supervisor] = processesWhere((each) => {
    const isChild = readFileSync(`${each}/status`, "utf8").includes(`\nPPid:\t${pid}\n`);
    return isChild && readFileSync(`${each}/cmdline`, "utf8").includes("supervise.sh");
  });
  process.kill(Number(supervisor), "SIGKILL");
  await waitFor("the machine to end", async () => processesIn(namespace).length === 0);
  await waitFor("the folder to go", async () => {
    await (await startMachine("1.34")).stop();
    return !existsSync(folder);
  });
});

test("machines that start at once get a slot each, and keep their writes from the host", async () => {
  const machines = await Promise.all(Array.from({ length: 4 }, () => startMachine("1.34")));
  onTestFinished(async () => void (await Promise.all(machines.map((machine) => machine.stop()))));
  expect(new Set(machines.map(({ address }) => address)).size).toBe(4);

  const files = ["/etc", "/run", "/var/lib", "/var/log"].map((folder) => `${folder}/written-in-the-lab`);
  await machines[0]!.bash(`touch ${files.join(" ")}`);
  expect(files.filter(existsSync)).toEqual([]);
});

test("the registry takes its own password alone, pods can be reached, and writes show in the audit log", async () => {
  const lab = await startLab({ version: "1.34" });
  onTestFinished(() => lab.stop());

  const { host, username, password } = lab.registry;
  const pull = (login: string) =>
    lab.onNode(`ctr --namespace test images pull --plain-http --user ${login} ${host}/private/app:1`);
  await expect(pull(`${username}:wrong`)).rejects.toThrow("401 Unauthorized");
  await pull(`${username}:${password}`);

  await lab.shell(`
    kubectl run greeter --image ${IMAGE} -- sh -c 'echo hello; sleep 3600'
    kubectl wait --for condition=Ready pod/greeter --timeout 180s`);
  expect(await lab.kubectl("logs", "greeter")).toBe("hello\n");
  expect(await lab.kubectl("exec", "greeter", "--", "hostname")).toBe("greeter\n");
  await lab.kubectl("auth", "can-i", "list", "pods");

  const writes = writesAmong(await lab.requestsBy("kubernetes-super-admin"));
  expect(writes.map(({ verb, objectRef }) => [verb, objectRef?.resource, objectRef?.subresource])).toEqual(
    expect.arrayContaining([
      ["create", "pods", undefined],
      ["get", "pods", "exec"],
    ]),
  );
  expect(writes.filter(({ requestURI }) => /\/log\b|selfsubject/.test(requestURI))).toEqual([]);

  await lab.stop();
  expect(existsSync(dirname(lab.folder))).toBe(false);
  await expect(lab.onNode("true")).rejects.toThrow("The lab has stopped.");
});
