import { randomUUID } from "node:crypto";
import type { AttemptRequest, AttemptState, Course, SourceFile } from "@coursewright/contracts";
import { artifactsOf, commitToCourse, type Platform, type Queryable, whyJobDied } from "@coursewright/platform";
import { Problem, TooMany } from "../gateway/problem.ts";
import { needExercise } from "./exercise-of.ts";
import type { Learner } from "./progress-log.ts";
import { renderedLesson } from "./rendered-course.ts";

const MAX_WAITING = 4;

/** Stores the learner's files with the pristine tests, and has the sandbox run them. Returns the attempt's id. */
export async function submit(
  platform: Platform,
  course: Course,
  learner: string,
  sent: AttemptRequest,
): Promise<string> {
  const { lessonId } = sent;
  const { starter, selfChecked } = needExercise(await renderedLesson(platform.db, course.id, lessonId));
  const foreign = sent.files.find(({ path }) => !starter.some((file) => file.editable && file.path === path));
  if (foreign) throw new Problem(400, `${JSON.stringify(foreign.path)} is not one of the files that you may change.`);
  const files = starter.map(({ path, content }) => sent.files.find((file) => file.path === path) ?? { path, content });
  if (
    selfChecked &&
    files.every(({ content }, index) => [starter[index]?.content.trim(), ""].includes(content.trim()))
  ) {
    throw new Problem(400, "Write your own answer first.");
  }

  const id = randomUUID();
  await commitToCourse(platform, course, async (tx, publish) => {
    const waiting = await tx.query(
      `SELECT 1 FROM inbox JOIN outbox ON id = event_id
       WHERE inbox.course_id = $1 AND state = 'pending' AND CASE WHEN name = 'attempt.submitted' THEN
         (envelope->'payload'->>'attempt')::uuid IN (SELECT id FROM submissions WHERE course_id = $1 AND learner = $2) END`,
      [course.id, learner],
    );
    if (waiting.length >= MAX_WAITING) throw new TooMany("Earlier attempts are still running. Wait for them.", 5);
    await tx.query(
      "INSERT INTO submissions (id, course_id, lesson_id, learner, files) VALUES ($1, $2, $3, $4, $5::text::json)",
      [id, course.id, lessonId, learner, JSON.stringify(files)],
    );
    if (!selfChecked) publish("attempt.submitted", { lessonId, attempt: id });
  });
  return id;
}

export async function stateOfAttempt(db: Queryable, { courseId, person }: Learner, id: string): Promise<AttemptState> {
  const [row] = await db.query<{ lessonId: string }>(
    `SELECT lesson_id AS "lessonId" FROM submissions WHERE id = $1 AND course_id = $2 AND learner = $3`,
    [id, courseId, person],
  );
  if (!row) throw new Problem(404, "There is no such attempt.");
  const run = await artifactsOf(db, courseId).latest("attempt-run", id);
  if (run) return { status: "ran", result: run.value };
  const reason = await whyJobDied(db, courseId, "attempt", id);
  if (reason !== undefined) return { status: "not-run", reason };
  const { selfChecked } = needExercise(await renderedLesson(db, courseId, row.lessonId));
  return selfChecked ? { status: "not-run", reason: "You check this exercise yourself." } : { status: "pending" };
}

export async function latestFiles(db: Queryable, who: Learner, lessonId: string): Promise<SourceFile[] | null> {
  const [row] = await db.query<{ files: SourceFile[] }>(
    "SELECT files FROM submissions WHERE course_id = $1 AND lesson_id = $2 AND learner = $3 ORDER BY created_at DESC LIMIT 1",
    [who.courseId, lessonId, who.person],
  );
  return row?.files ?? null;
}
