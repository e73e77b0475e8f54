import { type ApprovedPlan, FIRST_ROUND, lessonsOf, milestonesOf } from "@coursewright/contracts";
import { type Job, on, type Publish, type Stored } from "@coursewright/platform";

export const offerPlan = on("curriculum.approved", async ({ plan }, job) => {
  if (job.course.options.confirmPlan) job.publish("plan.proposed", { plan });
  else await handOut(job, plan);
});

export const acceptPlan = on("plan.accepted", ({ plan }, job) => handOut(job, plan));

/** A fact that the plan's reviewer missed is researched first, since a teacher would write it from memory. */
export function startLesson(
  publish: Publish,
  { id, value }: Omit<Stored<"approved-plan">, "key">,
  lessonId: string,
): void {
  const findings = [...value.problems, ...value.advice].filter(
    ({ part, stage }) => part === lessonId && stage === "research",
  );
  publish(findings.length > 0 ? "lesson.queued" : "lesson.assigned", { lessonId });
  if (findings.length > 0) publish("research.revise", { lessonId, draft: id, findings, next: FIRST_ROUND });
}

/** Lessons are written side by side, but a milestone builds on the one before it. */
async function handOut(job: Job, id: string): Promise<void> {
  const value: ApprovedPlan = await job.current("approved-plan", id);
  const waiting = milestonesOf(value.plan).slice(1);
  for (const lesson of lessonsOf(value.plan)) {
    if (waiting.includes(lesson)) job.publish("lesson.queued", { lessonId: lesson.id });
    else startLesson(job.publish, { id, value }, lesson.id);
  }
}
