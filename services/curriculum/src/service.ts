import { PlanRepair, PlanReply } from "@coursewright/contracts";
import { probeSchemas } from "@coursewright/models";
import type { Service } from "@coursewright/platform";
import { acceptPlan, offerPlan } from "./hand-out-lessons.ts";
import { countApproved, countFailed } from "./tally-lessons.ts";
import { changePlan, repairPlan, writePlan } from "./write-plan.ts";

const probe = probeSchemas({ curriculum: { plan: PlanReply, "plan-repair": PlanRepair } });

export function curriculumService(): Service {
  return {
    name: "curriculum",
    slots: 8,
    handlers: [writePlan, repairPlan, changePlan, offerPlan, acceptPlan, countApproved, countFailed, probe],
  };
}
