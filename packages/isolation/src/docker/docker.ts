import type { Limits } from "@coursewright/runtimes";
import { handOver, NOBODY } from "../host/hand-over.ts";
import { shareWork } from "../install/share-work.ts";
import { allEnded, type Box, type Isolation, type IsolationOptions, type Mounts } from "../isolation.ts";
import { INSIDE, nodeCommand } from "../job-wrapper.ts";
import { type Container, startContainer, sweepContainers } from "./container.ts";
import { dockerFailed, type Engine, reachEngine } from "./engine.ts";
import { confinement, placesOf, runInContainer, watchOf } from "./run-in-container.ts";
import { volumeShelf } from "./volume-shelf.ts";

/** Jobs that run side by side are different users, so each can end and remove all that is its own. */
const FIRST_UID = 60_000;

/** A new volume is root's. */
async function openToAll(container: Container, path: string): Promise<void> {
  const { stdout, stderr, ended } = await container.exec({ Cmd: ["chmod", "777", path], User: "0:0" }, Buffer.alloc(0));
  stdout.resume();
  stderr.resume();
  await ended;
}

/** One container a session. It is replaced only after a run that reached a limit or could not be cleaned up. */
export function docker(options: IsolationOptions): Isolation {
  const shared = shareWork<Engine>();
  const engine = (): Promise<Engine> => shared("", () => reachEngine(options.env)).catch(dockerFailed);

  async function open(mounts: Mounts, limits: Limits): Promise<Box> {
    const { client, image } = await engine();
    await Promise.all([
      sweepContainers(client).catch(() => {}),
      handOver([mounts.state?.writable && mounts.state.path, mounts.exercise]),
    ]);
    const start = (): Promise<Container> => startContainer(client, image.id, confinement(mounts, limits));
    let current: Container | undefined;
    async function discard(): Promise<void> {
      const container = current;
      current = undefined;
      await container?.remove();
    }

    return {
      async run(jobs, signal) {
        try {
          const container = current ?? (await start());
          current = container;
          if (mounts.isWarming) await openToAll(container, INSIDE.warm);
          // A server's set-up looks up its user, and only nobody is known to every image.
          const uidOf = (slot: number): number => (mounts.isWarming ? NOBODY : FIRST_UID + slot);
          const runs = await allEnded(
            jobs.map((job, slot) =>
              runInContainer(
                { container, limits, uid: uidOf(slot), places: placesOf(mounts, slot, image.path) },
                job,
                signal,
              ),
            ),
          );
          if (runs.some((run) => !run.clean)) await discard();
          return runs.map((run) => run.end);
        } catch (error) {
          await discard().catch(() => {});
          signal.throwIfAborted();
          return dockerFailed(error);
        }
      },
      async reside(program) {
        const [container, places] = [await start().catch(dockerFailed), placesOf(mounts, 0, image.path)];
        const remove = (): Promise<void> => container.remove().catch(() => {});
        // What it writes in the learner's folders must be the learner's.
        const User =
          mounts.state && process.getuid?.() ? `${process.getuid()}:${process.getgid?.()}` : `${NOBODY}:${NOBODY}`;
        const running = await container
          .exec({ Cmd: nodeCommand(program, places), User })
          .catch((error: unknown) => remove().then(() => dockerFailed(error)));
        return {
          ...running,
          places,
          ended: running.ended.finally(remove),
          stop: running.abandon,
          watch: watchOf(container, limits),
        };
      },
      // If the engine cannot be reached, the container still ends with its connection.
      close: () => discard().catch(() => {}),
    };
  }

  return { shelf: volumeShelf(options, engine), requireUsable: async () => void (await engine()), open };
}
