import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Duplex } from "node:stream";
import { json } from "node:stream/consumers";
import { messageOf } from "@coursewright/contracts";
import { type Limits, SandboxError } from "@coursewright/runtimes";
import { z } from "zod";
import type { Residing } from "../isolation.ts";
import { INSIDE, type Places } from "../job-wrapper.ts";
import { exceededLimit } from "./exceeded-limit.ts";
import { identity } from "./identity.ts";
import { SANDBOX_PATH } from "./mounts.ts";

export interface Bubblewrap {
  bwrap: string;
  /** Arguments that mount what jobs may read. */
  mounts: string[];
  limits: Limits;
}

const [INFO_FD, HOSTS_FD, USERS_FD, GATE_FD] = [3, 4, 5, 6];
const Info = z.object({ "child-pid": z.number() });

function confinement({ mounts, limits }: Bubblewrap, identityArgs: string[]): string[] {
  const disk = String(limits.diskMb * 2 ** 20);
  return [
    ...["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--hostname", "sandbox"],
    ...["--info-fd", String(INFO_FD), "--proc", "/proc", "--dev", "/dev"],
    ...[INSIDE.root, "/tmp", "/dev/shm"].flatMap((path) => ["--perms", "1777", "--size", disk, "--tmpfs", path]),
    ...["--perms", "0644", "--file", String(HOSTS_FD), "/etc/hosts"],
    ...["--perms", "0644", "--file", String(USERS_FD), "/etc/passwd"],
    ...mounts,
    ...identityArgs,
    ...["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"],
  ];
}

export function startInBubblewrap(setup: Bubblewrap, inside: string[], places: Places): Residing {
  const { bwrap, limits } = setup;
  const user = identity(GATE_FD);
  const kernelLimits = ["prlimit", `--nproc=${limits.processes * 2}`, `--fsize=${limits.diskMb * 2 ** 20}`, "--"];
  const command = [...user.prefix, ...kernelLimits, ...inside];
  const child = spawn(bwrap, [...confinement(setup, user.args), "--", ...command], {
    cwd: "/",
    env: { PATH: SANDBOX_PATH },
    stdio: Array<"pipe">(user.prefix.length > 0 ? GATE_FD + 1 : GATE_FD).fill("pipe"),
  });
  const [stdin, stdout, stderr, info, hosts, users, gate] = child.stdio as unknown as Pipes;
  for (const pipe of child.stdio) pipe?.on("error", () => {});
  users.resume().end(`learner:x:65534:65534::${places.work}:/bin/sh\n`);
  hosts.resume().end("127.0.0.1 localhost\n::1 localhost\n");

  let pid: number | undefined;
  let stopped = false;
  let refusal: unknown;

  // Ending the first process ends them all, and bwrap exits only after that.
  function stop(): void {
    stopped = true;
    if (pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      child.kill("SIGKILL");
    }
  }

  async function admit(): Promise<void> {
    // Without this report bwrap has failed, and says why on standard error.
    pid = Info.safeParse(await json(info).catch(() => undefined)).data?.["child-pid"];
    try {
      if (pid !== undefined) user.admit(pid);
    } catch (error) {
      refusal = error;
    }
    if (stopped || refusal) stop();
    gate?.resume().end("\n");
  }

  const ended = Promise.all([once(child, "close"), admit()]).then(() => {
    if (refusal) throw new SandboxError(`The sandbox could not map its users: ${messageOf(refusal)}.`);
  });
  const watch = { everyMs: 50, exceeded: async () => (pid === undefined ? undefined : exceededLimit(pid, limits)) };
  return { stdin, stdout, stderr, places, ended, stop, watch };
}

type Pipes = [stdin: Duplex, stdout: Duplex, stderr: Duplex, info: Duplex, hosts: Duplex, users: Duplex, gate?: Duplex];
