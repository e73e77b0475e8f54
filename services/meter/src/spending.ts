import type { Queryable } from "@coursewright/platform";

/** Micro-dollars that are gone, and those held for calls in flight. */
export interface Spending {
  spent: number;
  flying: number;
}

export interface CourseSpending extends Spending {
  calls: number;
  /** The interview, the research and the plan. */
  groundwork: Spending;
  lessons: Map<string, Spending>;
}

const SUMS = "coalesce(sum(spent_micros), 0)::bigint AS spent, coalesce(sum(flying_micros), 0)::bigint AS flying";
const NOTHING: Spending = { spent: 0, flying: 0 };

/** What one person has paid in a course: its owner, unless another is named. */
export async function courseSpending(db: Queryable, courseId: string, payer?: string): Promise<CourseSpending> {
  const rows = await db.query<Spending & { lessonId: string | null; calls: number }>(
    `SELECT lesson_id AS "lessonId", count(*) AS calls, ${SUMS}
     FROM ledger JOIN courses ON courses.id = course_id
     WHERE course_id = $1 AND coalesce(payer, owner) = coalesce($2, owner) GROUP BY lesson_id`,
    [courseId, payer ?? null],
  );
  const sum = (field: "spent" | "flying" | "calls"): number => rows.reduce((total, row) => total + row[field], 0);
  return {
    spent: sum("spent"),
    flying: sum("flying"),
    calls: sum("calls"),
    groundwork: rows.find(({ lessonId }) => lessonId === null) ?? NOTHING,
    lessons: new Map(rows.flatMap((row) => (row.lessonId === null ? [] : [[row.lessonId, row]]))),
  };
}

/** In all courses, deleted ones too. */
export async function personSpending(db: Queryable, payer: string): Promise<Spending> {
  const [row] = await db.query<Spending>(`SELECT ${SUMS} FROM ledger WHERE payer = $1`, [payer]);
  return row ?? NOTHING;
}

/** The whole server's, since midnight UTC. */
export async function daySpending(db: Queryable): Promise<Spending> {
  const [row] = await db.query<Spending>(
    `SELECT ${SUMS} FROM ledger WHERE created_at >= date_trunc('day', now(), 'UTC')`,
  );
  return row ?? NOTHING;
}
