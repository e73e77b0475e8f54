import type { OnProgress } from "@coursewright/isolation";
import type { Job } from "@coursewright/platform";

/** Keeps what a job is installing where the course's view finds it. A line that cannot be stored is only not shown. */
export function showInstalls({ db, eventId, course }: Job): { onProgress: OnProgress; end(): Promise<unknown> } {
  let last: Promise<unknown> | undefined;
  let hasEnded = false;
  function store(sql: string, values: string[]): Promise<unknown> {
    last = Promise.resolve(last).then(() => db.query(sql, values).catch(() => {}));
    return last;
  }
  return {
    onProgress(text) {
      const upsert = "INSERT INTO installs VALUES ($1, $2, $3) ON CONFLICT (event_id) DO UPDATE SET text = $3";
      if (!hasEnded) void store(upsert, [eventId, course.id, text]);
    },
    async end() {
      hasEnded = true;
      return last && store("DELETE FROM installs WHERE event_id = $1", [eventId]);
    },
  };
}
