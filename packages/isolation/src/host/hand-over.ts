import { execFile } from "node:child_process";
import { promisify } from "node:util";

export const NOBODY = 65_534;

/** Root's jobs run as nobody, who must own the folders that they are to write. No link is followed. */
export async function handOver(folders: (string | false | undefined)[]): Promise<void> {
  const given = folders.flatMap((folder) => folder || []);
  if (process.getuid?.() !== 0 || given.length === 0) return;
  await promisify(execFile)("chown", ["-RhP", `${NOBODY}:${NOBODY}`, "--", ...given]);
}
