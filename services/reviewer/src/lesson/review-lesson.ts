import { isDeepStrictEqual } from "node:util";
import { checkLesson, type LessonWork } from "@coursewright/checks";
import type { Finding, LessonRun, Review, Round } from "@coursewright/contracts";
import { ask, withSkills } from "@coursewright/models";
import { type Job, loadAssignment, on } from "@coursewright/platform";
import { lessonReviewPrompt, survivingParts } from "../prompts/lesson-review.ts";
import { findingsOf } from "../prompts/verdict.ts";
import { needsResearch, nextTry, triesOf } from "../tries.ts";
import { chooseVersion } from "./choose-version.ts";
import { secondAnswer } from "./second-answer.ts";
import { withholdFailures } from "./withhold-failures.ts";

export const submitLesson = on("lesson.drafted", async ({ lessonId, draft }, job) => {
  const { toolchain } = (await job.artifacts.need("approved-plan")).plan;
  if (toolchain) job.publish("exercise.submitted", { lessonId, draft, second: null });
  else await reviewLesson(job, { lessonId, draft, run: null });
});

export const reviewRun = on("exercise.ran", async ({ lessonId, draft, run }, job) => {
  await reviewLesson(job, { lessonId, draft, run: await job.artifacts.byId("run", run) });
});

async function reviewLesson(
  job: Job,
  { lessonId, draft, run }: { lessonId: string; draft: string; run: LessonRun | null },
): Promise<void> {
  const { round, lesson } = await job.current("lesson", draft);
  const assignment = await loadAssignment(job.artifacts, lessonId);
  const earlier = (await job.artifacts.versions("lesson-review", lessonId)).map(({ value }) => value);
  const work = { assignment, lesson, run };
  const faults = checkLesson(work);
  const second = await secondAnswer(job, work, { round, faults });
  if (second) return job.publish("solution.submitted", { lessonId, draft, second });

  const findings = await judge(job, work, { round, faults, last: earlier.at(-1) });
  const review = { draft, round, findings };
  job.save("lesson-review", lessonId, review);

  // A lesson may go back to research once.
  if (needsResearch(findings) && round.revision === 0) {
    return job.publish("research.revise", { lessonId, draft, findings, next: { revision: 1, attempt: 1 } });
  }
  const tries = triesOf(earlier, review);
  const next = nextTry(tries);
  if (next) return job.publish("lesson.revise", { lessonId, draft, findings, next });

  const runs = await job.artifacts.versions("run", lessonId);
  const versions = await Array.fromAsync(tries, async (each) =>
    withholdFailures(each, {
      assignment,
      lesson: (await job.artifacts.byId("lesson", each.draft)).lesson,
      run: runs.findLast(({ value }) => value.draft === each.draft)?.value ?? null,
    }),
  );
  const approved = chooseVersion(versions, (await job.artifacts.latest("approved-lesson", lessonId))?.value);
  const id = job.save("approved-lesson", lessonId, approved);
  job.publish("lesson.approved", { lessonId, lesson: id, problems: approved.problems.length });
}

/** Code checks first. The model sees only the parts that survive them. */
async function judge(
  job: Job,
  work: LessonWork,
  { round, faults, last }: { round: Round; faults: Finding[]; last: Review | undefined },
): Promise<Finding[]> {
  const isRetry = last !== undefined && round.attempt > 1;
  if (isRetry && isDeepStrictEqual((await job.artifacts.byId("lesson", last.draft)).lesson, work.lesson)) {
    return last.findings;
  }
  const parts = survivingParts(work, faults);
  if (!job.course.options.review || Object.keys(parts).length === 0) return faults;

  const earlier = last?.findings.filter(({ check }) => check === "model-review" || check === "learner-report");
  const { planned } = work.assignment;
  const prompt = lessonReviewPrompt(work, { round, parts, earlier });
  const verdict = await ask(job, await withSkills(job, prompt, { item: `lesson/${planned.id}`, about: planned }));
  // The model has judged the mutants that survived.
  return [...faults.filter(({ check }) => check !== "mutant-survives"), ...findingsOf(verdict, "lesson")];
}
