import { lessonsOf } from "@coursewright/contracts";
import { type Job, on } from "@coursewright/platform";

export const offerPlan = on("curriculum.approved", async ({ plan }, job) => {
  if (job.course.options.confirmPlan) job.publish("plan.proposed", { plan });
  else await handOut(job, plan);
});

export const acceptPlan = on("plan.accepted", ({ plan }, job) => handOut(job, plan));

async function handOut(job: Job, planId: string): Promise<void> {
  const { plan } = await job.current("approved-plan", planId);
  const lessons = lessonsOf(plan);
  // The capstone takes twice as long as a lesson. At the back of the queue, it would keep the whole build waiting.
  if (lessons.at(-1)?.kind === "capstone") lessons.splice(1, 0, ...lessons.splice(-1));
  for (const { id } of lessons) job.publish("lesson.assigned", { lessonId: id });
}
