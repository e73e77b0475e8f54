import { type Exercise, FIRST_ROUND } from "@coursewright/contracts";
import { ask, pickSkills } from "@coursewright/models";
import { loadAssignment, on, sideBySide } from "@coursewright/platform";
import { exercisePrompt } from "./prompts/exercise.ts";
import { lessonPrompt } from "./prompts/lesson.ts";
import { hasRunnableExercise } from "./prompts/rules.ts";

/** The text and the exercise are each half of what is written, so asking for both at once halves the wait. */
export const writeLesson = on("lesson.assigned", async ({ lessonId }, job) => {
  const assignment = await loadAssignment(job.artifacts, lessonId);
  const skilled = await pickSkills(job, { role: "teacher", item: `lesson/${lessonId}`, about: assignment.planned });
  const writeExercise = async (): Promise<Exercise | null> =>
    hasRunnableExercise(assignment) ? (await ask(job, skilled(exercisePrompt(assignment)))).exercise : null;
  const [text, exercise] = await sideBySide([ask(job, skilled(lessonPrompt(assignment))), writeExercise()]);
  const draft = job.save("lesson", lessonId, { round: FIRST_ROUND, lesson: { ...text, exercise } });
  job.publish("lesson.drafted", { lessonId, draft });
});
