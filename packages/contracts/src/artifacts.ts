import { z } from "zod";
import { Brief, InterviewReply } from "./brief.ts";
import { RunResult } from "./exercise.ts";
import { Review } from "./finding.ts";
import { Answered, ApprovedLesson, LessonDraft, LessonRun } from "./lesson.ts";
import { ApprovedPlan, Plan } from "./plan.ts";
import { RefreshReport } from "./refresh.ts";
import { Research, ResearchOutline } from "./research.ts";
import { TutorAnswer } from "./tutor.ts";

/** Every kind of stored work. Stored rows are parsed with these, so a new field needs a default. */
export const ARTIFACTS = {
  interview: InterviewReply,
  brief: Brief,
  outline: ResearchOutline,
  research: Research,
  /** A draft without the claims that failed. The next draft builds on it. */
  "vetted-research": Research,
  plan: Plan,
  "approved-plan": ApprovedPlan,
  lesson: LessonDraft,
  run: LessonRun,
  answered: Answered,
  "approved-lesson": ApprovedLesson,
  "research-review": Review,
  "plan-review": Review,
  "lesson-review": Review,
  refresh: RefreshReport,
  /** Under the id of its question. */
  "tutor-answer": TutorAnswer,
  /** What a learner's files did, under the id of their attempt. */
  "attempt-run": RunResult.extend({ printed: z.string().default("") }),
} as const;

export type ArtifactKind = keyof typeof ARTIFACTS;
export type Artifact<Kind extends ArtifactKind> = z.infer<(typeof ARTIFACTS)[Kind]>;
