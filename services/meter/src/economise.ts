import { type Cast, type Course, formatUsd, type Reserve, toMicros, toUsd } from "@coursewright/contracts";
import type { Publish, Transaction } from "@coursewright/platform";
import { capForCourse } from "./expected-cost.ts";
import { openLessons } from "./lesson-outlook.ts";
import type { CourseSpending } from "./spending.ts";

/** What the switch means for a course, in a sentence. */
export function cheaperWriter({ teacher, reviewer }: Cast, review: boolean): string {
  const reviewsItself = review && reviewer.engine === teacher.engine && reviewer.model === teacher.cheaper;
  return `The cheaper ${teacher.cheaper} takes over the writing${reviewsItself ? ", and reviews its own work, so more mistakes may get through" : ""}.`;
}

/** Whether lessons are to use their cheaper models. The switch is announced once, and lasts until the cap changes. */
export async function economise(
  tx: Transaction,
  publish: Publish,
  course: Course,
  { cast }: Reserve,
  spending: CourseSpending,
): Promise<boolean> {
  if (cast.teacher.cheaper === null) return false;
  const { capUsd, review } = course.options;
  const cap = toMicros(capUsd);
  const switched = await tx.query("SELECT 1 FROM economies WHERE course_id = $1 AND cap_micros = $2", [course.id, cap]);
  if (switched.length > 0) return true;

  const pricing = { cast, review, cheaper: false, at: new Date() };
  const open = await openLessons(tx, course.id, spending, pricing);
  const forecast = open.reduce((sum, { needs }) => sum + needs, spending.spent);
  const needed = capForCourse(forecast, pricing);
  if (open.length === 0 || needed <= cap) return false;

  await tx.query(
    "INSERT INTO economies (course_id, cap_micros) VALUES ($1, $2) ON CONFLICT (course_id) DO UPDATE SET cap_micros = $2",
    [course.id, cap],
  );
  publish("course.economised", {
    reason: `The cap of ${formatUsd(capUsd)} is too little for ${cast.teacher.model}, which needs about ${formatUsd(toUsd(needed))}. ${cheaperWriter(cast, review)}`,
  });
  return true;
}
