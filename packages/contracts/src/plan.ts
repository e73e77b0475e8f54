import { z } from "zod";
import { Finding, Round } from "./finding.ts";
import { LIMITS } from "./limits.ts";
import { PackageName, RuntimeName, Toolchain, ToolName } from "./toolchain.ts";

export const LessonId = z.string().regex(/^u\d{1,2}-l\d{1,4}$/);
/** A lesson's id, or that of one of its steps done again in a scratch copy. */
export const TakenId = z.string().regex(/^u\d{1,2}-l\d{1,4}(-s\d-r\d{1,4})?$/);

export const PRACTICE_LIMITS = { failures: 8, chars: 4000 } as const;
const told = z.string().max(PRACTICE_LIMITS.chars);
export const Level = z.enum(["easier", "same", "harder"]);

/** One thing that a learner got wrong. */
export const Failure = z.strictObject({
  objectives: z.array(z.string().max(20)).max(12),
  asked: told,
  answered: told,
  outcome: told,
});
export type Failure = z.infer<typeof Failure>;

const title = z.string().min(1).max(100);
const concepts = z.array(z.string().min(1).max(80)).max(12);

const LessonReply = z.object({
  title,
  kind: z.enum(["lesson", "project", "capstone", "exam"]),
  summary: z.string().min(1).max(400).describe("What the learner can do after it, in a dozen words."),
  objectives: z.array(z.string().max(20)).min(1).max(70).describe("Their ids."),
  teaches: concepts.describe("Short names of the concepts that it introduces."),
  assumes: concepts.describe("Concepts that it needs from earlier lessons, named exactly as they teach them."),
  exercise: z
    .string()
    .max(800)
    .nullable()
    .describe("What the learner works on, in a few words. Null only for an exam."),
  runtime: RuntimeName.nullable().default(null),
});

/** The planner's two replies, given the schema of the runtimes' names. */
export function planReplies(runtime: z.ZodType<string>) {
  const lesson = LessonReply.extend({
    runtime: runtime.nullable().default(null).describe("Null, unless this lesson needs another than the course's."),
  });
  const unitsOf = <Lessons extends z.ZodType>(lessons: Lessons) => z.array(z.object({ title, lessons })).min(1).max(12);
  const first = z.object({
    title,
    summary: z.string().min(1).max(600).describe("For the learner: what the course covers and what they end up with."),
    project: z.string().min(1).max(600).nullable().describe("The one thing that the learner builds, in two sentences."),
    runtime: runtime.nullable().describe("Null when the subject cannot be practised in any of these."),
    packages: z
      .array(PackageName)
      .max(LIMITS.packages)
      .describe("The packages that the exercises need, by name alone."),
    tools: z
      .array(ToolName)
      .max(LIMITS.packages)
      .default([])
      .describe("Programs that the runtime lacks, as conda-forge names them."),
    units: unitsOf(z.array(lesson).min(1).max(LIMITS.lessons)),
  });
  const kept = "Null keeps the lesson that has this place in this unit of the plan so far.";
  return {
    first,
    repair: first.extend({ units: unitsOf(z.array(lesson.nullable()).min(1).max(LIMITS.lessons).describe(kept)) }),
  };
}
export type PlanReply = z.infer<ReturnType<typeof planReplies>["first"]>;
/** As `PlanReply`, but a lesson that stays need not be written again. */
export type PlanRepair = z.infer<ReturnType<typeof planReplies>["repair"]>;

export const PlannedLesson = LessonReply.extend({
  id: LessonId,
  objectives: z.array(z.object({ id: z.string() })),
  /** Of a lesson that is written for one learner, on what they got wrong. It has no quiz. */
  practice: z.object({ level: Level, failures: z.array(Failure) }).optional(),
});
export type PlannedLesson = z.infer<typeof PlannedLesson>;

export const Plan = z.object({
  round: Round,
  title: z.string(),
  summary: z.string(),
  /** What the learner builds in `project/`. Null if every lesson stands alone. */
  project: z.string().nullable().default(null),
  toolchain: Toolchain.nullable(),
  /** What the planner asked for, by name. The sandbox makes the toolchain of it. */
  named: z.object({ packages: z.array(z.string()), tools: z.array(z.string()) }).optional(),
  /** Why the tools cannot check an exercise, by the sandbox's trial of them. */
  toolFault: z.string().optional(),
  /** What will check the exercises, with versions, as that trial found. */
  checkedBy: z.string().optional(),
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

/** The lessons that are done on the learner's own project, in order. */
export function milestonesOf(plan: Plan): PlannedLesson[] {
  if (!plan.project || !plan.toolchain) return [];
  return lessonsOf(plan).filter(({ kind }) => kind === "project" || kind === "capstone");
}
