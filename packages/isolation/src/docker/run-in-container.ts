import type { Job, LimitName, Limits } from "@coursewright/runtimes";
import type Docker from "dockerode";
import type { JobEnd, Mounts } from "../isolation.ts";
import { INSIDE, type Places, placesInside, wrapJob } from "../job-wrapper.ts";
import { type RunningJob, supervise } from "../supervise.ts";
import { tarOf } from "../tar-of.ts";
import type { Container } from "./container.ts";
import { volumeMount } from "./volume-shelf.ts";

const OUT_OF_MEMORY = 3;

/**
 * Exits with 0 only if the container is as clean as it was. The kernel's count is read for cgroup v2 and v1.
 * The second sweep is for BusyBox, whose find lacks the option.
 */
function cleanUp(uid: number): string {
  return `
exec >/dev/null 2>&1
kill -9 -1
cd /
! grep -qs '^oom_kill [1-9]' /sys/fs/cgroup/memory.events /sys/fs/cgroup/memory/memory.oom_control || exit ${OUT_OF_MEMORY}
sweep() { find ${INSIDE.root} /tmp /dev/shm /dev/mqueue -mindepth 1 -maxdepth 1 "$@" -user ${uid} -exec rm -rf {} +; }
sweep -ignore_readdir_race || sweep
`;
}

function bound(source: string, target: string, writable: boolean): Docker.MountSettings {
  return { Type: "bind", Source: source, Target: target, ReadOnly: !writable };
}

export function confinement(mounts: Mounts, limits: Limits): Docker.HostConfig {
  const { state, exercise, isWarming } = mounts;
  const volumes = (["tools", "shell", "packages", "warm"] as const).flatMap((kind) => {
    const volume = mounts[kind];
    return volume ? volumeMount(volume, `/${kind}/ready`, kind === "warm" && isWarming) : [];
  });
  const tmpfs = `rw,exec,nosuid,nodev,mode=1777,size=${limits.diskMb}m`;
  const memory = limits.memoryMb * 2 ** 20;
  return {
    NetworkMode: "none",
    ReadonlyRootfs: true,
    Tmpfs: { ...(!state?.writable && { [INSIDE.root]: tmpfs }), "/tmp": tmpfs },
    ShmSize: limits.diskMb * 2 ** 20,
    Memory: memory,
    MemorySwap: memory,
    PidsLimit: limits.processes * 2,
    Ulimits: [{ Name: "fsize", Soft: limits.diskMb * 2 ** 20, Hard: limits.diskMb * 2 ** 20 }],
    Mounts: [
      ...volumes,
      ...(state ? [bound(state.path, state.writable ? INSIDE.root : INSIDE.state, state.writable)] : []),
      ...(exercise ? [bound(exercise, INSIDE.exercise, true)] : []),
    ],
  };
}

/** `path` is the image's PATH. */
export function placesOf(mounts: Mounts, slot: number, path: string): Places {
  const { tools, shell } = mounts;
  return {
    ...placesInside(mounts, slot, path),
    tools: tools && "/tools/ready/prefix",
    shell: shell && "/shell/ready/prefix",
  };
}

export function watchOf(container: Container, limits: Limits): NonNullable<RunningJob["watch"]> {
  const exceeded = async (): Promise<LimitName | undefined> =>
    (await container.tasks()) > limits.processes ? "processes" : undefined;
  return { everyMs: 500, exceeded };
}

export interface Slot {
  container: Container;
  uid: number;
  places: Places;
  limits: Limits;
}

/** When `clean` is false, something of the job may remain, and the container must not be used again. */
export async function runInContainer(
  slot: Slot,
  job: Job,
  signal: AbortSignal,
): Promise<{ end: JobEnd; clean: boolean }> {
  const { container, uid, places, limits } = slot;
  const command = { Cmd: wrapJob(job.script, places, cleanUp(uid)), User: `${uid}:${uid}` };
  const { stdout, stderr, ended, abandon } = await container.exec(command, await tarOf(job.files));
  const watch = watchOf(container, limits);
  const end = await supervise({ stdout, stderr, places, ended, stop: abandon, watch }, limits, signal);
  const status = await ended;
  if ("limit" in end) return { end, clean: false };
  if (status === OUT_OF_MEMORY) return { end: { limit: "memory" }, clean: false };
  return { end, clean: status === 0 };
}
