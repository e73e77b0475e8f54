import { makeHome } from "../local/home.ts";

const SYNCER = new URL("./syncer.ts", import.meta.url);
const PATIENCE_MS = 500;

let isSlow = false;

/**
 * Syncs with the server at `LEARN_URL`. A slow one is waited for once, and then left to a process of its own. A laptop's
 * own server needs none of this: it works in the folder.
 */
export async function syncBriefly({ root }: { root: string }, { withFiles = false } = {}): Promise<void> {
  if (!process.env.LEARN_URL?.trim()) return;
  if (!isSlow) {
    const [{ syncRemote }, { within }] = [await import("./sync-remote.ts"), await import("./ask-once.ts")];
    const synced = syncRemote(root, withFiles).then(() => true);
    isSlow = !(await within(PATIENCE_MS, synced));
  }
  if (!isSlow) return;
  try {
    await makeHome();
    (await import("../local/spawn-detached.ts")).spawnDetached(SYNCER, [root], "follower.log").on("error", () => {});
  } catch {
    // With no home to log in, the next command tries again.
  }
}
