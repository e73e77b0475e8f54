import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { MEGABYTE } from "../format.ts";

export interface Repository {
  root: string;
  /** Posix paths from the root. */
  tracked: Set<string>;
}

/**
 * The git repository around a folder, if git can list its files. The folder may be a stranger's download, so the
 * repository's settings can neither move its root nor have a program run: no monitor, hook, pager or fetch.
 */
export async function repositoryAround(folder: string): Promise<Repository | undefined> {
  if (!existsSync(join(folder, ".git")))
    return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
  const own = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = {
    ...Object.fromEntries(own),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "none",
  };
  const guards = ["--no-pager", `--work-tree=${folder}`, "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];
  const limits = { timeout: 30_000, maxBuffer: 200 * MEGABYTE };
  return promisify(execFile)("git", ["-C", folder, ...guards, "ls-files", "-z"], { env, ...limits }).then(
    ({ stdout }) => ({ root: folder, tracked: new Set(stdout.normalize("NFC").split("\0")) }),
    () => undefined,
  );
}
