import { probeSchemas } from "@coursewright/models";
import type { Service } from "@coursewright/platform";
import { z } from "zod";
import { reviewRun, submitLesson } from "./lesson/review-lesson.ts";
import { reviewReport } from "./lesson/review-report.ts";
import { reviewPlan } from "./plan/review-plan.ts";
import { CoverageReply } from "./prompts/coverage.ts";
import { PlanVerdict } from "./prompts/plan-review.ts";
import { ShortcutReply } from "./prompts/shortcut.ts";
import { SolverReply } from "./prompts/solve.ts";
import { SupportReply } from "./prompts/support.ts";
import { TriageReply } from "./prompts/triage.ts";
import { verdictSchema } from "./prompts/verdict.ts";
import { reviewResearch } from "./research/review-research.ts";

const probe = probeSchemas({
  reviewer: {
    support: SupportReply,
    coverage: CoverageReply,
    "plan-review": PlanVerdict,
    "lesson-review": verdictSchema(z.enum(["step-1", "q1"])),
  },
  intake: { triage: TriageReply },
  solver: { solve: SolverReply },
  shortcutter: { shortcut: ShortcutReply },
});

export function reviewerService(): Service {
  return {
    name: "reviewer",
    slots: 12,
    handlers: [reviewResearch, reviewPlan, submitLesson, reviewRun, reviewReport, probe],
  };
}
