import { messageOf } from "@coursewright/contracts";
import { contentKey } from "../../install/content-key.ts";
import { InstallError } from "../../install/install-error.ts";
import { shareWork } from "../../install/share-work.ts";
import type { PackageSet } from "../../platforms/platform.ts";
import { allEnded, type Box, type Isolation, type IsolationOptions } from "../isolation.ts";
import { SandboxError } from "../sandbox-error.ts";
import { connectDocker, PATIENT_PING_MS } from "./connect.ts";
import { type Container, startContainer, sweepContainers } from "./container.ts";
import { ensureImage, type Image } from "./ensure-image.ts";
import { installInVolume, PACKAGES } from "./install-in-volume.ts";
import { confinement, runInContainer } from "./run-in-container.ts";

function named(error: unknown): Error {
  if (error instanceof InstallError || error instanceof SandboxError) return error;
  return new SandboxError(`Docker failed: ${messageOf(error).trim().slice(0, 300)}`, { cause: error });
}

/** One container a session. It is replaced only after a run that reached a limit or could not be cleaned up. */
export function docker({ env, limits }: IsolationOptions): Isolation {
  const sharedPull = shareWork<Image>();
  const sharedInstall = shareWork<void>();

  async function open(packageSet: PackageSet): Promise<Box> {
    const client = await connectDocker(env, PATIENT_PING_MS);
    const name = packageSet.platform.image(env);
    const image = await sharedPull(name, () => ensureImage(client, name));
    const volume = `coursewright-packages-${contentKey(packageSet, image.id)}`;
    const start = (): Promise<Container> => startContainer(client, image.id, confinement(volume, limits));

    const [first] = await Promise.all([start(), sweepContainers(client).catch(() => {})]);
    let current: Container | undefined = first;
    async function discard(): Promise<void> {
      const container = current;
      current = undefined;
      await container?.remove();
    }

    try {
      if (!(await first.exists(PACKAGES))) {
        await sharedInstall(volume, () => installInVolume(client, { image: image.id, volume }, packageSet, env));
      }
    } catch (error) {
      await discard().catch(() => {});
      // An empty volume is of no use. The engine refuses this while another install or session has it.
      await client
        .getVolume(volume)
        .remove()
        .catch(() => {});
      throw error;
    }

    return {
      async run(jobs, signal) {
        try {
          current ??= await start();
          const shared = { container: current, path: image.path, limits };
          const runs = await allEnded(jobs.map((job, index) => runInContainer({ ...shared, index }, job, signal)));
          if (runs.some((run) => !run.clean)) await discard();
          return runs.map((run) => run.end);
        } catch (error) {
          await discard().catch(() => {});
          signal.throwIfAborted();
          throw named(error);
        }
      },
      // If the engine cannot be reached, the container still ends with its connection.
      close: () => discard().catch(() => {}),
    };
  }

  return { open: (packageSet) => open(packageSet).catch((error: unknown) => Promise.reject(named(error))) };
}
