import { drawQuiz } from "@coursewright/checks";
import {
  type Assignment,
  FIRST_ROUND,
  type Finding,
  type Lesson,
  type Round,
  type SourceFile,
  type Teaching,
} from "@coursewright/contracts";
import { ask, pickSkills } from "@coursewright/models";
import { type Job, loadAssignment, on, sideBySide } from "@coursewright/platform";
import { lessonPrompt } from "./prompts/lesson.ts";
import { quizPrompts } from "./prompts/quiz.ts";

const NO_STEPS: Teaching = { files: [], tests: [], steps: [], start: null, uses: [] };

function laidOver(earlier: SourceFile[] = [], own: SourceFile[]): SourceFile[] {
  return [...earlier.filter(({ path }) => !own.some((file) => file.path === path)), ...own];
}

/** The questions come after the steps, so that they ask only what those taught. */
export async function draftLesson(
  job: Job,
  assignment: Assignment,
  round: Round,
  findings: Finding[],
): Promise<Lesson> {
  const { planned, soFar } = assignment;
  const skilled = await pickSkills(job, { role: "teacher", item: `lesson/${planned.id}`, about: planned });
  const teaching =
    planned.kind === "exam" ? NO_STEPS : await ask(job, skilled(lessonPrompt(assignment, round, findings)));
  const quizzes = await sideBySide(
    quizPrompts(assignment, round, teaching.steps).map((prompt) => ask(job, skilled(prompt))),
  );
  return {
    ...teaching,
    files: laidOver(soFar?.files, teaching.files),
    tests: laidOver(soFar?.tests, teaching.tests),
    quiz: drawQuiz(quizzes),
    docsBehind: [],
  };
}

export const writeLesson = on("lesson.assigned", async ({ lessonId }, job) => {
  const lesson = await draftLesson(job, await loadAssignment(job.artifacts, lessonId), FIRST_ROUND, []);
  job.publish("lesson.drafted", { lessonId, draft: job.save("lesson", lessonId, { round: FIRST_ROUND, lesson }) });
});
