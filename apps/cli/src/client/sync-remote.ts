import { openCourse } from "@coursewright/course/folder";
import { askOnce } from "./ask-once.ts";
import { remoteAddress } from "./remote-address.ts";
import { syncProgress } from "./sync-progress.ts";

/** Syncs a folder with the server at `LEARN_URL`. It never fails, since the next time makes up for this one. */
export async function syncRemote(root: string, withFiles: boolean): Promise<void> {
  try {
    const remote = remoteAddress(process.env);
    if (!remote) return;
    await syncProgress(remote, root);
    if (withFiles) await (await import("./sync-work.ts")).syncFiles(askOnce(remote), await openCourse(root), false);
  } catch {
    // The server is away, or does not know this course.
  }
}
