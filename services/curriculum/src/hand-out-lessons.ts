import { lessonsOf } from "@coursewright/contracts";
import { type Job, on } from "@coursewright/platform";

export const offerPlan = on("curriculum.approved", async ({ plan }, job) => {
  if (job.course.options.confirmPlan) job.publish("plan.proposed", { plan });
  else await handOut(job, plan);
});

export const acceptPlan = on("plan.accepted", ({ plan }, job) => handOut(job, plan));

async function handOut(job: Job, planId: string): Promise<void> {
  const { plan } = await job.current("approved-plan", planId);
  for (const { id } of lessonsOf(plan)) job.publish("lesson.assigned", { lessonId: id });
}
