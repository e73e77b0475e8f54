import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdir, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { allEnded, type Isolation, type IsolationOptions, type Mounts, type Residing } from "../isolation.ts";
import { nodeCommand, type Places, wrapJob } from "../job-wrapper.ts";
import { supervise } from "../supervise.ts";
import { tarOf } from "../tar-of.ts";
import { hostShelf } from "./host-shelf.ts";
import { withScratchFolder } from "./scratch-folder.ts";

/** What goes before a command to confine it to these mounts and its scratch folder. */
export type Confine = (mounts: Mounts, scratch: string) => string[];

/** A resident ends what it started once its input closes. This is how long it gets. */
const PARTING_MS = 2000;

function placesIn(scratch: string, { tools, packages, warm, shell, state, exercise }: Mounts): Places {
  return {
    work: join(state?.writable ? state.path : join(scratch, "work"), "0"),
    tmp: join(scratch, "tmp"),
    packages: packages ?? join(scratch, "none"),
    ...{ tools: tools && join(tools, "prefix"), shell: shell && join(shell, "prefix"), warm, exercise },
    state: state?.writable ? undefined : state?.path,
    path: `${dirname(process.execPath)}:/usr/bin:/bin`,
    // Clear of the usual ports, and below those that the system hands out.
    ...(tools && { portShift: randomInt(10_000, 26_000) }),
  };
}

/** Jobs as processes of this machine, each with a temporary folder, a clean environment, and the time and output limits. */
export function onHost(options: IsolationOptions, confine: Confine = () => []): Isolation {
  return {
    shelf: hostShelf(options),
    requireUsable: async () => {},
    async open(mounts, limits) {
      // Tools print real paths. A Mac's own temporary folder is too deep for the name of a socket.
      const prefix = join(await realpath(process.platform === "darwin" ? "/tmp" : tmpdir()), "coursewright-run-");

      function start(commandIn: (places: Places) => string[]): Promise<Residing> {
        const started = Promise.withResolvers<Residing>();
        const ended = withScratchFolder(prefix, async (folder) => {
          const places = placesIn(folder.path, mounts);
          await mkdir(places.tmp);
          const { child, kill } = folder.start([...confine(mounts, folder.path), ...commandIn(places)], {});
          started.resolve({
            stdin: child.stdin,
            stdout: child.stdout,
            stderr: child.stderr,
            places,
            ended,
            stop: kill,
          });
          await once(child, "close");
        });
        ended.catch(started.reject);
        return started.promise;
      }

      return {
        run: (jobs, signal) =>
          allEnded(
            jobs.map(async ({ files, script }) => {
              const [tar, running] = [await tarOf(files), await start((places) => wrapJob(script, places))];
              running.stdin.end(tar);
              return supervise(running, limits, signal);
            }),
          ),
        async reside(program) {
          const running = await start((places) => nodeCommand(program, places));
          function stop(): void {
            running.stdin.end();
            const timer = setTimeout(running.stop, PARTING_MS);
            void running.ended.catch(() => {}).then(() => clearTimeout(timer));
          }
          return { ...running, stop };
        },
        close: async () => {},
      };
    },
  };
}
