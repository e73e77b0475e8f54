import { randomUUID } from "node:crypto";
import type { CourseOptions } from "@coursewright/contracts";
import type { Database } from "@coursewright/platform";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** Copies a resting course's history and work under new ids, with no calls and no bill. Returns the copy's id. */
export function copyCourse(db: Database, id: string, changes: Partial<CourseOptions> = {}): Promise<string> {
  const copies = new Map<string, string>();
  const copyOf = (old: string): string => {
    if (!copies.has(old)) copies.set(old, randomUUID());
    return copies.get(old) as string;
  };
  return db.transaction(async (tx) => {
    await tx.query(
      `INSERT INTO courses (id, owner, lane, trace_id, request_sha256, options)
       SELECT $2, owner, lane, trace_id, '', (options::jsonb || $3::text::jsonb)::json FROM courses WHERE id = $1`,
      [id, copyOf(id), JSON.stringify(changes)],
    );
    for (const [table, columns, order] of [
      ["outbox", "id, course_id, name, lesson_id, envelope", "seq"],
      ["artifacts", "id, course_id, kind, key, version, body, created_at", "created_at"],
      ["pages", "course_id, position, page", "position"],
    ]) {
      const [{ rows = "[]" } = {}] = await tx.query<{ rows: string }>(
        `SELECT json_agg(${table} ORDER BY ${order})::text AS rows FROM ${table} WHERE course_id = $1`,
        [id],
      );
      await tx.query(
        `INSERT INTO ${table} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${table}, $1::text::json)`,
        [rows.replace(UUID, copyOf)],
      );
    }
    return copyOf(id);
  });
}
