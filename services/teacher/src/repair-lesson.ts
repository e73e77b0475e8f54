import type { Assignment, Finding, Lesson, Round } from "@coursewright/contracts";
import { ask, NoUsableReply, withSkills } from "@coursewright/models";
import { type Job, loadAssignment, on } from "@coursewright/platform";
import { runtimeFor } from "@coursewright/runtimes";
import { applyRepair } from "./apply-repair.ts";
import { repairPrompt } from "./prompts/repair.ts";
import { draftLesson } from "./write-lesson.ts";

async function repaired(
  job: Job,
  assignment: Assignment,
  work: { lesson: Lesson; findings: Finding[]; round: Round },
): Promise<Lesson> {
  const { planned, plan } = assignment;
  const prompt = await withSkills(job, repairPrompt(assignment, work), {
    item: `lesson/${planned.id}`,
    about: planned,
  });
  const isTestFile = (path: string): boolean =>
    plan.toolchain !== null && runtimeFor(plan.toolchain.runtime).isTestFile(path);
  try {
    return applyRepair(work.lesson, await ask(job, prompt), isTestFile).lesson;
  } catch (error) {
    // With no usable repair the draft goes back as it is, and the reviewer keeps what is sound in it.
    if (error instanceof NoUsableReply && work.round.attempt > 1) return work.lesson;
    throw error;
  }
}

/** The teacher gets the draft with the findings, and changes only what needs it. */
export const repairLesson = on("lesson.revise", async ({ lessonId, draft, findings, next: round }, job) => {
  const assignment = await loadAssignment(job.artifacts, lessonId);
  const before = (await job.artifacts.byId("lesson", draft)).lesson;
  const lesson = before
    ? await repaired(job, assignment, { lesson: before, findings, round })
    : await draftLesson(job, assignment, round, findings);
  job.publish("lesson.drafted", { lessonId, draft: job.save("lesson", lessonId, { round, lesson }) });
});
