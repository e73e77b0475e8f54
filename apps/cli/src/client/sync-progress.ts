import { join } from "node:path";
import { mergeAttempts, openCourse, PATHS, readJson, readProgress, replaceFile } from "@coursewright/course/folder";
import { Attempt, digestOf } from "@coursewright/learning/model";
import { z } from "zod";
import { askOnce, within } from "./ask-once.ts";
import type { Address } from "./gateway.ts";

const Merged = z.object({ attempts: z.array(Attempt), cursor: z.string(), total: z.int() });
/** How far the last exchange got: the server's cursor, and how many of the folder's lines it was sent. */
const Mark = z.object({ server: z.string(), cursor: z.string(), sent: z.int() });
/** Keeps a request well within the gateway's limit on a body. */
const AT_ONCE = 500;
const PATIENCE_MS = 20_000;

async function exchange(address: Address, root: string): Promise<void> {
  const route = `/courses/${encodeURIComponent((await openCourse(root)).manifest.id)}/progress`;
  const path = join(root, PATHS.synced, "progress.json");
  const start = { server: digestOf([address.url, address.token]), cursor: "0", sent: 0 };
  const saved = await readJson(path, Mark).catch(() => start);

  /** True if both logs are then as long. */
  async function from({ cursor, sent }: z.infer<typeof Mark>): Promise<boolean> {
    const { attempts: all } = await readProgress(root);
    const ours = all.slice(sent);
    let merged = { cursor, total: 0 };
    do {
      const attempts = ours.splice(0, AT_ONCE);
      const reply = await askOnce(address).post(`${route}?after=${merged.cursor}`, { attempts }, Merged);
      await mergeAttempts(root, reply.attempts);
      merged = reply;
    } while (ours.length > 0);
    await replaceFile(path, JSON.stringify({ server: start.server, cursor: merged.cursor, sent: all.length }));
    return merged.total === (await readProgress(root)).attempts.length;
  }
  // Either log may have been restored from a backup since the mark was made.
  if (saved.server !== start.server || !(await from(saved))) await from(start);
}

/**
 * Gives the folder and the server each the attempts that only the other has. It never fails: both logs only grow, so
 * the next time makes up for this one.
 */
export async function syncProgress(address: Address, root: string): Promise<void> {
  await within(PATIENCE_MS, exchange(address, root)).catch(() => {});
}
