import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdir, readdir, readFile, realpath, rename, stat, statfs, writeFile } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { INSTALL_SECONDS } from "@coursewright/runtimes";
import { condaPlatform, findMicromamba } from "../install/micromamba.ts";
import { DOWNLOADS_LABEL, diskIsFull, finish, type Kept, type Shelf } from "../install/shelf.ts";
import type { IsolationOptions } from "../isolation.ts";
import { lockFile } from "../lock-file.ts";
import { removeTree, withScratchFolder } from "./scratch-folder.ts";

const PARTIAL = "partial-";
const LABEL_FILE = ".label";

/** Only a crash of the whole machine leaves these. */
async function sweepPartials(layers: string): Promise<void> {
  for (const name of await readdir(layers)) {
    const stats = name.startsWith(PARTIAL) && (await stat(join(layers, name)).catch(() => undefined));
    if (stats && Date.now() - stats.mtimeMs > 2 * INSTALL_SECONDS * 1000) await removeTree(join(layers, name));
  }
}

function ifFull(error: NodeJS.ErrnoException): never {
  throw error.code === "ENOSPC" || /disk is full/.test(error.message) ? diskIsFull() : error;
}

/** Each layer is a folder, which appears by one rename. */
export function hostShelf({ cacheDir, env }: IsolationOptions): Shelf {
  async function folder(name: string): Promise<string> {
    await mkdir(join(cacheDir, name), { recursive: true });
    return realpath(join(cacheDir, name));
  }

  /** Other processes use the same folders. */
  async function alone<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const unlock = await lockFile(join(await folder("locks"), name), Number.POSITIVE_INFINITY);
    return work().finally(unlock);
  }

  const ensure: Shelf["ensure"] = async ({ key, label }, fill) => {
    const layers = await folder("packages");
    const target = join(layers, key);
    if (existsSync(target)) return target;
    await alone(key, async () => {
      if (existsSync(target)) return;
      await sweepPartials(layers);
      await withScratchFolder(join(layers, PARTIAL), async ({ path }) => {
        // Jobs may run as another user, who must be able to read it.
        await chmod(path, 0o755);
        await fill({ place: path, seenAt: target });
        await writeFile(join(path, LABEL_FILE), label, { flag: "wx" });
        await rename(path, target);
      });
    });
    return target;
  };

  const work: Shelf["work"] = async (task, draft) =>
    withScratchFolder(join(await folder("packages"), PARTIAL), async (scratch) => {
      const here = draft?.place ?? scratch.path;
      for (const { path, content } of task.files) await writeFile(join(here, path), content, { mode: 0o644 });
      const variables = {
        PATH: [task.tools && join(task.tools, "prefix/bin"), env.PATH, dirname(process.execPath), "/usr/bin", "/bin"]
          .filter(Boolean)
          .join(delimiter),
        DOWNLOADS: await folder("downloads"),
        MICROMAMBA: task.usesConda ? await findMicromamba(cacheDir, env) : "",
      };
      const { child, kill } = scratch.start(["/bin/sh", "-c", `umask 022; cd "$0" || exit\n${task.script}`, here], {
        ...env,
        ...variables,
      });
      child.stdin.end();
      const ended = once(child, "close").then(([status]) => status ?? undefined);
      return finish(task, { stdout: child.stdout, stderr: child.stderr, ended, stop: kill });
    });

  /** One `du` for all, so that a file which several hold is counted for the first. */
  async function list(): Promise<Kept[]> {
    const layers = await folder("packages");
    const paths = [...(await readdir(layers)).map((name) => join(layers, name)), await folder("downloads")];
    const { stdout } = await promisify(execFile)("du", ["-sk", ...paths]).catch((error: { stdout: string }) => error);
    const sizes = await Array.fromAsync(stdout.matchAll(/^(\d+)\s+(.*)$/gm), async ([, kb, path = ""]) => ({
      label: await readFile(join(path, LABEL_FILE), "utf8").catch(() => DOWNLOADS_LABEL),
      bytes: Number(kb) * 1024,
    }));
    return sizes;
  }

  return {
    machine: async () => condaPlatform(),
    ensure: (wanted, fill) => ensure(wanted, fill).catch(ifFull),
    work: (task, draft) => (task.usesConda ? alone("conda", () => work(task, draft)) : work(task, draft)).catch(ifFull),
    async freeBytes() {
      const { bavail, bsize, blocks } = await statfs(await folder("packages"));
      // Some network file systems give no size at all.
      return blocks === 0 ? undefined : bavail * bsize;
    },
    list,
    clear: () =>
      alone("conda", async () => {
        const layers = await folder("packages");
        // Each leaves its place by one rename, so that none is ever found in part.
        for (const name of (await readdir(layers)).filter((each) => !each.startsWith(PARTIAL))) {
          await withScratchFolder(join(layers, PARTIAL), ({ path }) => rename(join(layers, name), join(path, name)));
        }
        await sweepPartials(layers);
        await removeTree(await folder("downloads"));
      }),
  };
}
