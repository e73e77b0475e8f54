import { z } from "zod";

export const Stage = z.enum(["research", "plan", "lesson"]);
export type Stage = z.infer<typeof Stage>;

export const Severity = z.enum(["blocking", "advice"]);

export const Finding = z.object({
  check: z.string(),
  severity: Severity,
  /** Where the fault began, which may be before the stage under review. */
  stage: Stage,
  /** What to repair: the id of a claim, objective, lesson, step or question, or `exercise`, `quiz` or `lesson`. */
  part: z.string(),
  /** The evidence. */
  detail: z.string(),
});
export type Finding = z.infer<typeof Finding>;

export function isBlocking(finding: Finding): boolean {
  return finding.severity === "blocking";
}

/** `revision` rises when work returns from another stage or from the learner; `attempt` counts tries within one. */
export const Round = z.object({ revision: z.int(), attempt: z.int() });
export type Round = z.infer<typeof Round>;

export const FIRST_ROUND: Round = { revision: 0, attempt: 1 };

/** The step key of a model call, such as `lesson/u1-l2/r0/a2/repair`. */
export function stepKey(item: string, round: Round, purpose: string): string {
  return `${item}/r${round.revision}/a${round.attempt}/${purpose}`;
}

export const Review = z.object({
  draft: z.uuid(),
  round: Round,
  findings: z.array(Finding),
  /** By each part of a lesson that a model has judged, a digest of what it was shown. */
  judged: z.record(z.string(), z.string()).optional(),
});
export type Review = z.infer<typeof Review>;
