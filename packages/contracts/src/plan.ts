import { z } from "zod";
import { Finding, Round } from "./finding.ts";
import { LIMITS } from "./limits.ts";
import { ECOSYSTEMS, PackageName, RuntimeName, Toolchain } from "./toolchain.ts";

export const LessonId = z.string().regex(/^u\d{1,2}-l\d{1,2}$/);

const title = z.string().min(1).max(100);
const concepts = z.array(z.string().min(1).max(80)).max(12);

const LessonReply = z.object({
  title,
  kind: z.enum(["lesson", "project", "capstone", "exam"]),
  summary: z.string().min(1).max(400).describe("What the learner can do after it, in a sentence."),
  objectives: z
    .array(z.object({ id: z.string().max(20), provedBy: z.enum(["exercise", "quiz"]) }))
    .min(1)
    .max(70),
  teaches: concepts.describe("Short names of the concepts that it introduces."),
  assumes: concepts.describe("Concepts that it needs from earlier lessons, named exactly as they teach them."),
  exercise: z.string().max(800).nullable().describe("What the learner builds. Null only for an exam."),
  runtime: RuntimeName.nullable().default(null).describe("Null, unless this lesson needs another than the course's."),
});

export const PlanReply = z.object({
  title,
  summary: z.string().min(1).max(600).describe("For the learner: what the course covers and what they end up with."),
  runtime: RuntimeName.nullable().describe("Null when the subject cannot be practised in any of these."),
  packages: z.array(PackageName).max(LIMITS.packages).describe("The packages that the exercises need, by name alone."),
  units: z
    .array(z.object({ title, lessons: z.array(LessonReply).min(1).max(LIMITS.lessons) }))
    .min(1)
    .max(12),
});
export type PlanReply = z.infer<typeof PlanReply>;

/** As `PlanReply`, but a lesson that stays need not be written again. */
export const PlanRepair = PlanReply.extend({
  units: z
    .array(
      z.object({
        title,
        lessons: z
          .array(LessonReply.nullable())
          .min(1)
          .max(LIMITS.lessons)
          .describe("Null keeps the lesson that has this place in this unit of the plan so far."),
      }),
    )
    .min(1)
    .max(12),
});
export type PlanRepair = z.infer<typeof PlanRepair>;

export const PlannedLesson = LessonReply.extend({ id: LessonId });
export type PlannedLesson = z.infer<typeof PlannedLesson>;

export const Plan = z.object({
  round: Round,
  title: z.string(),
  summary: z.string(),
  toolchain: Toolchain.nullable(),
  /** Packages that the plan named and the registry does not have. */
  unknownPackages: z.array(z.string()),
  units: z.array(z.object({ id: z.string(), title: z.string(), lessons: z.array(PlannedLesson) })),
  /** The changes that the learner asked for, oldest first. They outrank the brief. */
  changes: z.array(z.string()),
});
export type Plan = z.infer<typeof Plan>;

export const ApprovedPlan = z.object({
  plan: Plan,
  problems: z.array(Finding),
  /** What the reviewer advised. It goes to the teacher of the lesson that it names. */
  advice: z.array(Finding).default([]),
});
export type ApprovedPlan = z.infer<typeof ApprovedPlan>;

export function lessonsOf(plan: Plan): PlannedLesson[] {
  return plan.units.flatMap((unit) => unit.lessons);
}

/** A lesson may run in another runtime than the course's, if that one takes the same packages. */
export function toolchainOf(plan: Plan, lessonId: string): Toolchain | null {
  const runtime = lessonsOf(plan).find(({ id }) => id === lessonId)?.runtime;
  const { toolchain } = plan;
  return toolchain && runtime && ECOSYSTEMS[runtime] === ECOSYSTEMS[toolchain.runtime]
    ? { ...toolchain, runtime }
    : toolchain;
}
