import { Course } from "@coursewright/contracts";
import type { Queryable } from "../database/database.ts";

export async function loadCourse(db: Queryable, id: string): Promise<Course | undefined> {
  const [row] = await db.query(
    `SELECT id, owner, lane, trace_id AS "traceId", stopped, options, parent FROM courses WHERE id = $1`,
    [id],
  );
  return row === undefined ? undefined : Course.parse(row);
}
