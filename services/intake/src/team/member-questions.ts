import { isDeepStrictEqual } from "node:util";
import type { Course, Payload, TutorQuestion } from "@coursewright/contracts";
import type { Queryable, Transaction } from "@coursewright/platform";
import { TooMany } from "../gateway/problem.ts";

const MAX_WAITING = 4;

/** Tells the meter whose budget pays for the answer. The caller holds the course's lock. */
export async function noteQuestion(tx: Transaction, courseId: string, member: string, id: string): Promise<void> {
  // One whose job died is never answered, so only the recent ones count.
  const waiting = await tx.query(
    `SELECT 1 FROM member_questions asked
     WHERE course_id = $1 AND member = $2 AND created_at > now() - interval '1 hour'
       AND NOT EXISTS (SELECT 1 FROM artifacts WHERE course_id = $1 AND kind = 'tutor-answer' AND key = asked.id::text)`,
    [courseId, member],
  );
  if (waiting.length >= MAX_WAITING) throw new TooMany("Earlier questions have no answer yet. Wait for them.", 30);
  await tx.query("INSERT INTO member_questions (id, course_id, member) VALUES ($1, $2, $3)", [id, courseId, member]);
}

/** The id of this very question, if the person has asked it and has no answer yet. The caller holds the course's lock. */
export async function sameOpenQuestion(
  tx: Transaction,
  courseId: string,
  person: string,
  asked: TutorQuestion,
): Promise<string | undefined> {
  const open = await tx.query<{ envelope: { payload: Payload<"tutor.asked"> } }>(
    `SELECT envelope FROM inbox JOIN outbox ON id = event_id
     WHERE inbox.course_id = $1 AND person = $2 AND state = 'pending' AND name = 'tutor.asked'`,
    [courseId, person],
  );
  return open.map(({ envelope }) => envelope.payload).find((each) => isDeepStrictEqual(each.asked, asked))?.id;
}

export async function askerOf(db: Queryable, course: Course, question: string): Promise<string> {
  const [row] = await db.query<{ member: string }>(
    "SELECT member FROM member_questions WHERE id = $1 AND course_id = $2",
    [question, course.id],
  );
  return row?.member ?? course.owner;
}

export async function memberQuestionIds(db: Queryable, courseId: string): Promise<Set<string>> {
  const rows = await db.query<{ id: string }>("SELECT id FROM member_questions WHERE course_id = $1", [courseId]);
  return new Set(rows.map(({ id }) => id));
}
