import type { Course } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";

/** The id of one of this person's courses that names the upload. */
export async function courseUsing(db: Queryable, owner: string, upload: string): Promise<string | undefined> {
  // The options are searched as text, since Postgres cannot take apart JSON that holds a NUL. An added lesson only
  // borrows its course's uploads.
  const [user] = await db.query<{ id: string }>(
    "SELECT id FROM courses WHERE owner = $1 AND parent IS NULL AND strpos(options::text, $2) > 0 LIMIT 1",
    [owner, upload],
  );
  return user?.id;
}

/** Of a course that has just been deleted, the uploads that no other one uses. */
export async function deleteUploadsOf(db: Queryable, { owner, options }: Course): Promise<void> {
  for (const upload of [...options.docs, ...(options.recording ? [options.recording] : [])]) {
    if (await courseUsing(db, owner, upload)) continue;
    await db.query("DELETE FROM uploads WHERE id = $1 AND owner = $2", [upload, owner]);
  }
}
