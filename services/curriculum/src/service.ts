import { probeSchemas } from "@coursewright/models";
import type { Service } from "@coursewright/platform";
import { acceptPlan, offerPlan } from "./hand-out-lessons.ts";
import { PLAN_REPLIES } from "./prompts/plan.ts";
import { countApproved, countFailed } from "./tally-lessons.ts";
import { changePlan, repairPlan, takeTriedPlan, writeFirstPlan, writePlan } from "./write-plan.ts";

const probe = probeSchemas({ curriculum: { plan: PLAN_REPLIES.first, "plan-repair": PLAN_REPLIES.repair } });

export function curriculumService(): Service {
  return {
    name: "curriculum",
    slots: 8,
    handlers: [
      writeFirstPlan,
      takeTriedPlan,
      writePlan,
      repairPlan,
      changePlan,
      offerPlan,
      acceptPlan,
      countApproved,
      countFailed,
      probe,
    ],
  };
}
