import { setTimeout as sleep } from "node:timers/promises";
import { OPERATOR } from "@coursewright/contracts";
import type { Platform } from "@coursewright/platform";
import type { StoreOf } from "./stores.ts";

const LOOK_EVERY_MS = 500;

/**
 * Keeps a laptop's folders up to date with what happens while no page or command is watching: a lesson that ships, or a
 * run that ends after its tab has closed. What it returns stops it, after a last look.
 */
export async function followFolders({ db, log }: Platform, storeOf: StoreOf): Promise<() => Promise<void>> {
  let seen = (await db.query<{ seq: number | null }>("SELECT max(seq) AS seq FROM outbox"))[0]?.seq ?? 0;
  async function look(): Promise<void> {
    const moved = await db.query<{ courseId: string; seq: number }>(
      `SELECT coalesce(parent, course_id) AS "courseId", max(seq) AS seq FROM outbox JOIN courses ON courses.id = course_id
       WHERE seq > $1 AND owner = $2 AND name ~ '^(course[.]|lesson[.](assigned|approved|failed)|attempt[.]ran|brief)'
       GROUP BY 1 ORDER BY 2`,
      [seen, OPERATOR],
    );
    for (const { courseId, seq } of moved) {
      seen = seq;
      await storeOf({ courseId, person: OPERATOR }, "follow");
    }
  }

  const leaving = new AbortController();
  const following = (async (): Promise<void> => {
    while (!leaving.signal.aborted) {
      await sleep(LOOK_EVERY_MS, undefined, { signal: leaving.signal }).catch(() => {});
      await look().catch((error: unknown) => log.warn({ err: error }, "could not update a course's folder"));
    }
  })();
  return () => {
    leaving.abort();
    return following;
  };
}
