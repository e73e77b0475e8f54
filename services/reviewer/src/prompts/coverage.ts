import { type Brief, learnerOf, objectivesWithClaims, type Research, Severity, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const CoverageReply = z.object({
  gaps: z.array(z.object({ severity: Severity, detail: z.string().min(1).max(600) })).max(4),
});
export type CoverageReply = z.infer<typeof CoverageReply>;

const INSTRUCTION = `You review the research for a learn-by-doing course before it is planned. Others check that the claims are true. You check that they are enough: could a teacher who has only these claims, and the passages of docs behind them, take this learner to their goal, and teach each task whole?

Name only a gap that is blocking: one that leaves an objective or a task impossible to teach. The course has only the given number of lessons, so do not ask for more than they can hold. A teacher can supply what lies outside the subject, such as the plumbing of a server around it, so that is no gap. Give no advice, since nobody would act on it: an empty list is a good answer. For each gap, say which facts to look for.`;

export function coveragePrompt(brief: Brief, research: Research): Prompt<CoverageReply> {
  return {
    step: stepKey("research", research.round, "coverage"),
    role: "reviewer",
    optional: true,
    instruction: INSTRUCTION,
    context: {
      learner: learnerOf(brief),
      "number of lessons": brief.lessons,
      tasks: research.tasks,
      "objectives, with their claims": objectivesWithClaims(research),
    },
    schema: CoverageReply,
    maxOutputTokens: 4000,
  };
}
