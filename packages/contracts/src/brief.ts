import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { STEPS } from "./step.ts";

export const QUESTION_IDS = ["startingPoint", "goal", "time", "team"] as const;
export const QuestionId = z.enum(QUESTION_IDS);
export type QuestionId = z.infer<typeof QuestionId>;

export const IntakeQuestion = z.object({ id: QuestionId, text: z.string().min(1).max(300) });
export type IntakeQuestion = z.infer<typeof IntakeQuestion>;

export const Answers = z.partialRecord(QuestionId, z.string().trim().max(LIMITS.answerChars));
export type Answers = z.infer<typeof Answers>;

const known = (what: string) => z.string().max(1000).nullable().describe(`${what} Null unless the learner said so.`);

export const InterviewReply = z.object({
  subject: z.string().min(1).max(60).describe("The subject's usual name, such as Terraform."),
  startingPoint: known("What the learner already knows."),
  goal: known("What the learner wants to be able to build or do."),
  minutes: z.int().min(1).nullable().describe("All the time they will spend, in minutes. Null unless they said so."),
  sitting: z
    .int()
    .min(1)
    .nullable()
    .default(null)
    .describe("How long one lesson or sitting should be, in minutes. Null unless they said so."),
  team: known("How the learner's team uses the subject."),
  version: z.string().max(20).nullable().describe("The release that they asked for, such as 4 or 3.9. Usually null."),
  certification: z.string().max(200).nullable().describe("The exam that they prepare for. Usually null."),
  questions: z.array(IntakeQuestion).max(4),
});
export type InterviewReply = z.infer<typeof InterviewReply>;

/** Who the course is for. Every later stage reads it. */
export const Brief = z.object({
  request: z.string(),
  subject: z.string(),
  startingPoint: z.string().nullable(),
  goal: z.string().nullable(),
  team: z.string().nullable(),
  /** The release that the learner asked for. Null means the current one. */
  version: z.string().nullable(),
  certification: z.string().nullable(),
  lessons: z.int(),
  /** How many steps a lesson has. */
  steps: z.int().default(STEPS.usual),
});
export type Brief = z.infer<typeof Brief>;

/** The learner, as a model sees them. */
export function learnerOf(brief: Brief): Record<string, string | null> {
  const { request, subject, startingPoint, goal, team, version, certification } = brief;
  const seldom = { ...(version && { version }), ...(certification && { certification }) };
  return { request, subject, startingPoint, goal, howTheirTeamUsesIt: team, ...seldom };
}

const MINUTES_A_LESSON = 40;
export const USUAL_LESSONS = 6;

/** As many lessons as the learner's time allows. */
export function lessonsFor(minutes: number | null): number {
  if (minutes === null) return USUAL_LESSONS;
  return Math.min(LIMITS.lessons, Math.max(1, Math.floor(minutes / MINUTES_A_LESSON)));
}

/** As many steps as fit one sitting, or else one lesson's share of their time, with room left for the quiz. */
export function stepsFor({ sitting, minutes }: Pick<InterviewReply, "sitting" | "minutes">, lessons: number): number {
  const time = sitting ?? (minutes && minutes / lessons);
  if (time === null) return STEPS.usual;
  return Math.min(STEPS.most, Math.max(STEPS.least, Math.floor(time / STEPS.minutes) - 1));
}
