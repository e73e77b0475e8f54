import { randomUUID } from "node:crypto";
import type { SourceFile } from "@coursewright/contracts";
import type { ShippedCourse } from "@coursewright/course";
import { isWork, type KeptWork, type Lesson, mergeFiles, Refusal, type Store } from "@coursewright/learning";
import { type Database, lock, type Queryable } from "@coursewright/platform";
import { type Learner, mergeProgress, storedAttempts } from "./progress-log.ts";

const OF_LESSON = "course_id = $1 AND person = $2 AND lesson_id = $3";

/** One person's rows. `shipped` is undefined until the outline is accepted. */
export function databaseStore(db: Database, who: Learner, shipped: ShippedCourse | undefined): Store {
  const keyOf = ({ id }: Lesson): string[] => [who.courseId, who.person, id];

  /** All the milestones have one set of files, which is kept under the lesson that began them. */
  const homeOf = (lesson: Lesson): Lesson => shipped?.lessons.find(({ id }) => id === lesson.project) ?? lesson;

  async function filesIn(from: Queryable, asked: Lesson): Promise<SourceFile[]> {
    const lesson = homeOf(asked);
    const [row] = await from.query<{ files: SourceFile[]; starter: SourceFile[] }>(
      `SELECT files, starter FROM work WHERE ${OF_LESSON}`,
      keyOf(lesson),
    );
    const files = !row
      ? lesson.starter
      : lesson.project
        ? row.files
        : mergeFiles(row.starter, row.files, lesson.starter).files;
    return files.filter(({ path }) => isWork(lesson, path));
  }

  async function keepIn(into: Queryable, lesson: Lesson, work: KeptWork): Promise<void> {
    await into.query(
      `INSERT INTO kept_work (course_id, person, lesson_id, id, work) VALUES ($1, $2, $3, $4, $5::text::json)
       ON CONFLICT (course_id, person, lesson_id, id) DO UPDATE SET work = excluded.work`,
      [...keyOf(lesson), work.id, JSON.stringify(work)],
    );
  }

  function save(tx: Queryable, lesson: Lesson, files: SourceFile[]): Promise<unknown> {
    return tx.query(
      `INSERT INTO work (course_id, person, lesson_id, files, starter) VALUES ($1, $2, $3, $4::text::json, $5::text::json)
       ON CONFLICT (course_id, person, lesson_id) DO UPDATE SET files = excluded.files, starter = excluded.starter`,
      [...keyOf(homeOf(lesson)), JSON.stringify(files), JSON.stringify(homeOf(lesson).starter)],
    );
  }

  function withFiles(lesson: Lesson, work: (tx: Queryable, files: SourceFile[]) => Promise<unknown>): Promise<void> {
    return db.transaction(async (tx) => {
      await lock(tx, `work ${keyOf(homeOf(lesson)).join(" ")}`);
      await work(tx, await filesIn(tx, lesson));
    });
  }

  return {
    learner: who.person,
    place: null,
    async lessons() {
      if (!shipped) throw new Refusal("not-now", "The course has no accepted outline yet.");
      return shipped.manifest.units.flatMap(({ lessons }) => lessons);
    },
    async lesson(id) {
      const lesson = shipped?.lessons.find((each) => each.id === id);
      if (!lesson) throw new Refusal("missing", "The course has no such lesson.");
      return lesson;
    },
    log: async () => (await storedAttempts(db, who)).map(({ attempt }) => attempt),
    append: async (lines) => void (await mergeProgress(db, who, lines)),
    files: (lesson) => filesIn(db, lesson),
    changeFiles: (lesson, change) => withFiles(lesson, (tx, files) => save(tx, lesson, change(files))),
    async clearFiles(lesson) {
      await withFiles(lesson, async (tx, files) => {
        await keepIn(tx, lesson, { id: randomUUID(), at: new Date().toISOString(), why: "reset", files });
        await save(tx, lesson, lesson.starter);
      });
      return null;
    },
    async kept(lesson) {
      const rows = await db.query<{ work: KeptWork }>(`SELECT work FROM kept_work WHERE ${OF_LESSON}`, keyOf(lesson));
      return rows.map(({ work }) => work);
    },
    keep: (lesson, work) => keepIn(db, lesson, work),
    async discard(lesson, id) {
      await db.query(`DELETE FROM kept_work WHERE ${OF_LESSON} AND id = $4`, [...keyOf(lesson), id]);
    },
  };
}

/** Gives each lesson in which the person has work here to `take`, and then forgets that work. */
export async function handOverWork(
  db: Database,
  who: Learner,
  take: (lessonId: string) => Promise<void>,
): Promise<void> {
  const rows = await db.query<{ id: string }>(
    `SELECT lesson_id AS id FROM work WHERE course_id = $1 AND person = $2
     UNION SELECT lesson_id FROM kept_work WHERE course_id = $1 AND person = $2`,
    [who.courseId, who.person],
  );
  for (const { id } of rows) {
    await take(id);
    for (const table of ["work", "kept_work"]) {
      await db.query(`DELETE FROM ${table} WHERE ${OF_LESSON}`, [who.courseId, who.person, id]);
    }
  }
}
