import { ask, NoUsableReply, withSkills } from "@coursewright/models";
import { loadAssignment, on } from "@coursewright/platform";
import { applyRepair } from "./apply-repair.ts";
import { repairPrompt } from "./prompts/repair.ts";

/** The teacher gets the draft with the findings, and replaces only the parts that need it. */
export const repairLesson = on("lesson.revise", async ({ lessonId, draft, findings, next }, job) => {
  const assignment = await loadAssignment(job.artifacts, lessonId);
  const { lesson } = await job.artifacts.byId("lesson", draft);
  const prompt = await withSkills(job, repairPrompt(assignment, { lesson, findings, round: next }), {
    item: `lesson/${lessonId}`,
    about: assignment.planned,
  });
  // With no usable repair the draft goes back as it is, and the reviewer keeps what is sound in it.
  const repair = await ask(job, prompt).catch((error: unknown) => {
    if (error instanceof NoUsableReply && next.attempt > 1) return undefined;
    throw error;
  });
  const repaired = job.save("lesson", lessonId, {
    round: next,
    lesson: repair ? applyRepair(lesson, repair) : lesson,
  });
  job.publish("lesson.drafted", { lessonId, draft: repaired });
});
