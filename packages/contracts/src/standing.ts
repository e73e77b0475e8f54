import { type EventName, lessonIdOf, type NamedEvent } from "./events.ts";

export type CourseStatus = "building" | "waiting" | "paused" | "failed" | "ready";
export type CourseStage = "intake" | "questions" | "research" | "plan" | "outline" | "lessons" | "done";
export type LessonState =
  "queued" | "writing" | "researching" | "running" | "reviewing" | "repairing" | "ready" | "failed";

/** Where a course stands. It is worked out from the history, so no late or repeated event can make it wrong. */
export interface Standing {
  status: CourseStatus;
  stage: CourseStage;
  /** Why it is paused or failed. */
  reason: string | null;
  /** The assigned lessons, in the plan's order. */
  lessons: Map<string, { state: LessonState; reason: string | null }>;
}

const STAGE_AFTER: Partial<Record<EventName, CourseStage>> = {
  "questions.asked": "questions",
  "questions.answered": "intake",
  "brief.ready": "research",
  "research.revise": "research",
  "research.approved": "plan",
  "plan.proposed": "outline",
  "plan.changed": "plan",
  "plan.accepted": "lessons",
  "refresh.requested": "research",
  "course.ready": "done",
  "course.imported": "done",
};

const LESSON_AFTER: Partial<Record<EventName, LessonState>> = {
  "lesson.queued": "queued",
  "lesson.assigned": "writing",
  "lesson.reported": "reviewing",
  "lesson.drafted": "reviewing",
  "exercise.submitted": "running",
  "solution.submitted": "running",
  "exercise.ran": "reviewing",
  "research.revise": "researching",
  "lesson.revise": "repairing",
  "lesson.approved": "ready",
  "lesson.failed": "failed",
};

export function standingOf(history: NamedEvent[]): Standing {
  let stage: CourseStage = "intake";
  let halt: { status: "paused" | "failed"; reason: string } | undefined;
  const lessons: Standing["lessons"] = new Map();

  for (const event of history) {
    const lessonId = lessonIdOf(event.payload);
    const state = LESSON_AFTER[event.name];
    if (lessonId === null) stage = STAGE_AFTER[event.name] ?? stage;
    else if (state) {
      stage = "lessons";
      lessons.set(lessonId, { state, reason: event.name === "lesson.failed" ? event.payload.reason : null });
    }

    if (event.name === "course.imported") {
      for (const id of event.payload.lessons) lessons.set(id, { state: "ready", reason: null });
    }
    if (event.name === "course.stopped") halt ??= { status: "paused", reason: "You stopped this build." };
    if (event.name === "course.paused") halt ??= { status: "paused", reason: event.payload.reason };
    if (event.name === "course.failed") halt = { status: "failed", reason: event.payload.reason };
    if (event.name === "course.ready") halt = undefined;
    if (event.name === "course.resumed") {
      halt = undefined;
      for (const [id, lesson] of lessons) {
        if (lesson.state !== "failed") continue;
        lessons.set(id, { state: "writing", reason: null });
        stage = "lessons";
      }
    }
  }

  const unhalted = stage === "done" ? "ready" : stage === "questions" || stage === "outline" ? "waiting" : "building";
  return { status: halt?.status ?? unhalted, reason: halt?.reason ?? null, stage, lessons };
}
