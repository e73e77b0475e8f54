import type { LessonView } from "@coursewright/contracts";
import type { OpenCourse } from "../course/use-course.ts";
import { PARTS, type Part } from "../shell/route.ts";

export interface OpenLesson extends LessonView {
  course: OpenCourse;
  /** Under the gateway's `/v1`. */
  path: string;
  /** Loads the lesson and the course's progress again. */
  refresh(): Promise<void>;
}

export function isInSteps({ exercise }: LessonView): boolean {
  return exercise?.steps.some(({ title }) => title !== "") === true;
}

/** Of a drill, the lesson that it is a step of. */
export function wholeIdOf({ id }: Pick<LessonView, "id">): string {
  return id.replace(/-s\d-r\d+$/, "");
}

/** In the order that they are taken in. A lesson in steps is read as it is done, so its text comes last. */
export function partsOf(lesson: LessonView): Part[] {
  const has = {
    read: wholeIdOf(lesson) === lesson.id,
    exercise: lesson.exercise !== null,
    quiz: lesson.quiz.length > 0,
  };
  const order: readonly Part[] = isInSteps(lesson) ? ["exercise", "quiz", "read"] : PARTS;
  return order.filter((part) => has[part]);
}
