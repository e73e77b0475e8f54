import type { PlanWork } from "@coursewright/checks";
import { learnerOf, lessonsOf, objectivesWithClaims, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { RUNTIMES } from "@coursewright/runtimes";
import { z } from "zod";
import { SEVERITY_RULE, type Verdict, verdictSchema } from "./verdict.ts";

export const PlanVerdict = verdictSchema(z.string().max(20).describe('The id of a lesson, or "plan".'));

const INSTRUCTION = `You review the plan of a learn-by-doing course before its lessons are paid for. A program has checked the number of lessons and that every objective is taught. You judge the rest:

- Is the project the learner's own goal, and does each milestone add to it with what its unit teaches? Are the learner's changes made?
- Is each task taught whole, as it is done at work?
- Does any lesson need something that comes later, or hold more than its steps have room for, at one idea and five minutes each?
- If the plan has a runtime, can its tests check each exercise with no account and no outside service? They can use loopback.
- Do the claims give each lesson the facts that it needs? Its teacher also sees the passages of docs behind them, and may use no other fact. If a lesson lacks one, say which, as advice that "needsResearch": it is then looked up before that lesson is written.

The number of lessons is fixed. Advice about a lesson goes to that lesson's teacher, so block only for what no teacher could put right within their own lesson. Give at most four findings. ${SEVERITY_RULE}`;

export function planReviewPrompt({ plan, brief, research }: PlanWork): Prompt<Verdict> {
  const { title, summary, project, toolchain, units, changes } = plan;
  const used = [toolchain?.runtime, ...lessonsOf(plan).map(({ runtime }) => runtime)];
  return {
    step: stepKey("plan", plan.round, "review"),
    role: "reviewer",
    instruction: INSTRUCTION,
    context: {
      learner: { ...learnerOf(brief), changesToThePlan: changes },
      tasks: research.tasks,
      "objectives, with their claims": objectivesWithClaims(research),
      "what the runtimes can check": RUNTIMES.filter(({ name }) => used.includes(name)).map(({ name, purpose }) => ({
        name,
        purpose,
      })),
      plan: { title, summary, project, toolchain, stepsInALesson: brief.steps, units },
    },
    schema: PlanVerdict,
    maxOutputTokens: 5000,
  };
}
