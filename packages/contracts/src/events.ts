import { z } from "zod";
import { Answers } from "./brief.ts";
import { Lane } from "./course.ts";
import { Finding, Round } from "./finding.ts";
import { LessonId } from "./plan.ts";
import { ProbeResult } from "./probe.ts";
import { DocsChoice, RefreshOrder } from "./refresh.ts";
import { Toolchain } from "./toolchain.ts";
import { TutorQuestion } from "./tutor.ts";

export const SERVICES = ["intake", "researcher", "curriculum", "teacher", "reviewer", "sandbox", "meter"] as const;
export type ServiceName = (typeof SERVICES)[number];

const id = z.uuid();
const lessonId = LessonId;
const reason = z.string();
const revise = { draft: id, findings: z.array(Finding), next: Round };

function event<Shape extends z.ZodRawShape>(
  to: ServiceName[],
  shape: Shape,
): { to: ServiceName[]; payload: z.ZodObject<Shape> } {
  return { to, payload: z.object(shape) };
}

/** Every event, the services that take it, and its payload. */
export const EVENTS = {
  "course.requested": event(["intake"], {}),
  // Docs that were named are looked at before the first model call, in case there is too little in them.
  "docs.named": event(["researcher"], {}),
  "docs.sufficient": event(["intake"], {}),
  "questions.asked": event([], { interview: id }),
  "questions.answered": event(["intake"], { answers: Answers }),
  "brief.ready": event(["researcher"], { brief: id }),
  "research.outlined": event(["researcher", "curriculum"], { outline: id }),
  "research.drafted": event(["reviewer"], { draft: id, lessonId: lessonId.nullable() }),
  "research.revise": event(["researcher"], { ...revise, lessonId: lessonId.nullable() }),
  "research.approved": event(["curriculum"], { research: id }),
  // A plan with a runtime has its tools pinned, installed and tried before it is reviewed.
  "plan.written": event(["sandbox"], { draft: id }),
  "plan.tried": event(["curriculum"], { draft: id }),
  "curriculum.drafted": event(["reviewer"], { draft: id }),
  "curriculum.revise": event(["curriculum"], revise),
  "curriculum.approved": event(["curriculum"], { plan: id }),
  "plan.proposed": event([], { plan: id }),
  "plan.changed": event(["curriculum"], { plan: id, change: z.string() }),
  "plan.accepted": event(["curriculum"], { plan: id }),
  // It waits for the milestone before it, or for more research.
  "lesson.queued": event([], { lessonId }),
  "lesson.assigned": event(["teacher"], { lessonId }),
  "lesson.drafted": event(["reviewer"], { lessonId, draft: id }),
  "exercise.submitted": event(["sandbox"], { lessonId, draft: id }),
  // Apart from the event above, so that this one short run does not wait behind other lessons' gates.
  "solution.submitted": event(["sandbox"], { lessonId, draft: id }),
  "exercise.ran": event(["reviewer"], { lessonId, draft: id, run: id }),
  "lesson.revise": event(["teacher"], { ...revise, lessonId }),
  "lesson.approved": event(["curriculum"], { lessonId, lesson: id, problems: z.int() }),
  "lesson.failed": event(["curriculum"], { lessonId, reason }),
  "addition.requested": event(["researcher"], { topic: z.string(), serial: z.int() }),
  "refresh.requested": event(["researcher"], RefreshOrder.shape),
  // With `docs`, the refresh was applied, and these are the course's docs from now on.
  "refresh.compared": event(["intake"], { report: id, docs: DocsChoice.optional() }),
  "lesson.reported": event(["reviewer"], { lessonId, text: z.string() }),
  "attempt.submitted": event(["sandbox"], { lessonId, attempt: id, toolchain: Toolchain.optional() }),
  "attempt.ran": event([], { lessonId, attempt: id }),
  // `from` is the addition that holds the lesson, if one does. A `review` is of an answer that passes.
  "tutor.asked": event(["teacher"], {
    lessonId,
    id,
    asked: TutorQuestion,
    from: id.optional(),
    review: z.boolean().optional(),
  }),
  "tutor.answered": event([], { id }),
  "probe.requested": event(["intake", "researcher", "curriculum", "teacher", "reviewer"], {}),
  "probe.answered": event([], { results: z.array(ProbeResult) }),
  "course.imported": event([], { lessons: z.array(lessonId) }),
  "course.economised": event([], { reason }),
  "course.stopped": event([], {}),
  "course.resumed": event(["meter"], {}),
  "course.paused": event([], { reason }),
  "course.failed": event([], { reason }),
  "course.ready": event([], {}),
} as const;

export type EventName = keyof typeof EVENTS;
export type Payload<Name extends EventName> = z.infer<(typeof EVENTS)[Name]["payload"]>;
export const EVENT_NAMES = Object.keys(EVENTS) as EventName[];

/** These serve a learner and build nothing, so a job that cannot handle one neither pauses nor fails the course. */
export const ASIDES: EventName[] = ["attempt.submitted", "tutor.asked"];

/** A person waits for these, so they take the interactive lane, also in a course that a batch built. */
export const WAITED_FOR: EventName[] = [...ASIDES, "lesson.reported", "refresh.requested"];

/** An event's name with its own payload, so that narrowing by name types the payload. */
export type NamedEvent = { [Name in EventName]: { name: Name; payload: Payload<Name> } }[EventName];

export const EVENT_VERSION = 1;

/** An event as it travels on the bus. */
export const Envelope = z.object({
  id,
  version: z.literal(EVENT_VERSION),
  name: z.enum(EVENT_NAMES),
  courseId: id,
  owner: z.string(),
  lane: Lane,
  traceparent: z.string(),
  payload: z.unknown(),
});
export type Envelope = z.infer<typeof Envelope>;

const AboutLesson = z.object({ lessonId });

export function lessonIdOf(payload: unknown): string | null {
  return AboutLesson.safeParse(payload).data?.lessonId ?? null;
}
