import type { Queryable } from "@coursewright/platform";

export async function installingFor(db: Queryable, courseId: string): Promise<string | null> {
  const [row] = await db.query<{ text: string }>(
    `SELECT text FROM installs JOIN inbox USING (event_id)
     WHERE installs.course_id = $1 AND state = 'pending' ORDER BY event_id LIMIT 1`,
    [courseId],
  );
  return row?.text ?? null;
}
