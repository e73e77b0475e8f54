import { readFile } from "node:fs/promises";
import { messageOf } from "@coursewright/contracts";
import { DEFAULT_LIMITS, type Env, SandboxError } from "@coursewright/runtimes";
import { findProgram } from "../host/find-program.ts";
import { handOver } from "../host/hand-over.ts";
import { hostShelf } from "../host/host-shelf.ts";
import { ownNode } from "../host/own-node.ts";
import { allEnded, type Isolation, type IsolationOptions } from "../isolation.ts";
import { nodeCommand, wrapJob } from "../job-wrapper.ts";
import { supervise } from "../supervise.ts";
import { tarOf } from "../tar-of.ts";
import { closedFile } from "./closed-file.ts";
import { ownMounts, placesOf, programMounts, systemMounts } from "./mounts.ts";
import { startInBubblewrap } from "./start-in-bubblewrap.ts";

const UBUNTU_SWITCH = "kernel.apparmor_restrict_unprivileged_userns";

function findBwrap(env: Env): string {
  if (process.platform !== "linux") throw new SandboxError("bubblewrap runs only on Linux.");
  const found = findProgram("bwrap", env);
  if (!found) throw new SandboxError("bwrap is not on PATH.");
  // Root's jobs run as nobody, whose shell would pass over a closed program and take the system's, of any version.
  const closed = process.getuid?.() === 0 && closedFile(ownNode());
  if (closed) throw new SandboxError(`Exercises run as nobody, who may not use ${closed}. Open it with "chmod o+rX".`);
  return found;
}

/** Why bubblewrap cannot be used here, found by starting Node in it. Undefined when it can. */
export async function bubblewrapProblem(env: Env): Promise<string | undefined> {
  try {
    const box = await bubblewrap({ cacheDir: "", env }).open({}, DEFAULT_LIMITS);
    const [end] = await box.run([{ files: [], script: "node --version" }], new AbortController().signal);
    if (!end || "limit" in end) return `Node reached the ${end?.limit} limit in bubblewrap.`;
    return end.status === 0 ? undefined : `Node does not start in bubblewrap: ${end.stderr.trim().slice(0, 300)}.`;
  } catch (error) {
    return messageOf(error).replace(/^The sandbox/, "bubblewrap");
  }
}

/** What mends a bwrap that is there and does not start, if the cause is Ubuntu's own restriction. */
export async function ubuntuRemedy(env: Env, settings = "/proc/sys"): Promise<string | undefined> {
  const value = await readFile(`${settings}/${UBUNTU_SWITCH.replace(".", "/")}`, "utf8").catch(() => "");
  return value.trim() === "1" && findProgram("bwrap", env)
    ? `This system restricts user namespaces. Allow them with: echo ${UBUNTU_SWITCH}=0 | sudo tee /etc/sysctl.d/60-userns.conf && sudo sysctl --system`
    : undefined;
}

/** Every job gets namespaces of its own, which costs a few milliseconds. */
export function bubblewrap(options: IsolationOptions): Isolation {
  return {
    shelf: hostShelf(options),
    requireUsable: async () => void findBwrap(options.env),
    async open(own, limits) {
      const mounts = [...systemMounts(), ...programMounts(ownNode()), ...ownMounts(own)];
      const setup = { bwrap: findBwrap(options.env), mounts, limits };
      await handOver([own.isWarming && own.warm, own.state?.writable && own.state.path, own.exercise]);
      // --die-with-parent misses a caller that dies before bwrap has asked for the signal.
      const backstop = ["timeout", "-s", "KILL", String(limits.seconds + 10)];
      return {
        run: (jobs, signal) =>
          allEnded(
            jobs.map(async ({ files, script }, slot) => {
              const [tar, places] = [await tarOf(files), placesOf(own, slot)];
              const running = startInBubblewrap(setup, [...backstop, ...wrapJob(script, places)], places);
              running.stdin.end(tar);
              return supervise(running, limits, signal);
            }),
          ),
        reside: async (program) => startInBubblewrap(setup, nodeCommand(program, placesOf(own, 0)), placesOf(own, 0)),
        close: async () => {},
      };
    },
  };
}
