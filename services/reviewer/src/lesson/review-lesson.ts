import { ASIDES, type Finding, isBlocking, type LessonRun, nextRevision } from "@coursewright/contracts";
import { GiveUp, historyOf, type Job, loadAssignment, on } from "@coursewright/platform";
import { needsResearch, nextTry, triesOf } from "../tries.ts";
import { chooseVersion } from "./choose-version.ts";
import { judgeLesson } from "./judge-lesson.ts";
import { otherAnswers } from "./other-answers.ts";
import { withholdFailures } from "./withhold-failures.ts";

export const submitLesson = on("lesson.drafted", async ({ lessonId, draft }, job) => {
  const { toolchain } = (await job.artifacts.need("approved-plan")).plan;
  if (toolchain && (await job.current("lesson", draft)).lesson) job.publish("exercise.submitted", { lessonId, draft });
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
  const history = (await historyOf(job.db, job.course.id, 0, ASIDES)).filter(
    ({ payload }) => "lessonId" in payload && payload.lessonId === lessonId,
  );
  const sendBack = (to: "lesson.revise" | "research.revise", findings: Finding[]): void =>
    job.publish(to, { lessonId, draft, findings, next: nextRevision(history, lessonId) });
  if (!lesson) return sendBack("lesson.revise", []);

  const assignment = await loadAssignment(job.artifacts, lessonId);
  const work = { assignment, lesson, run };
  const answers = await otherAnswers(job, work, round);
  if (answers) {
    job.save("answered", lessonId, answers);
    return job.publish("solution.submitted", { lessonId, draft });
  }

  const earlier = (await job.artifacts.versions("lesson-review", lessonId)).map(({ value }) => value);
  const review = { draft, round, ...(await judgeLesson(job, work, round, earlier)) };
  job.save("lesson-review", lessonId, review);

  // A draft may go back to research once each time that the lesson is written or sent back.
  const since = history.slice(history.findLastIndex(({ name }) => /^lesson\.(assigned|approved)$/.test(name)) + 1);
  if (needsResearch(review.findings) && !since.some(({ name }) => name === "research.revise"))
    return sendBack("research.revise", review.findings);
  // Advice that asks for a new fact would be taken from memory.
  const findings = review.findings.filter((finding) => isBlocking(finding) || finding.stage !== "research");
  const tries = triesOf(earlier, review);
  const next = nextTry(tries);
  if (next) return job.publish("lesson.revise", { lessonId, draft, findings, next });

  const runs = await job.artifacts.versions("run", lessonId);
  const versions = await Array.fromAsync(tries, async (each) => {
    const tried = (await job.artifacts.byId("lesson", each.draft)).lesson;
    const itsRun = runs.findLast(({ value }) => value.draft === each.draft)?.value ?? null;
    return tried && withholdFailures(each, { assignment, lesson: tried, run: itsRun });
  });
  const approved = chooseVersion(
    versions.filter((each) => each !== null),
    (await job.artifacts.latest("approved-lesson", lessonId))?.value,
  );
  if (!approved) {
    if (job.revivals > 0) return sendBack("lesson.revise", findings);
    const checks = [...new Set(findings.filter(isBlocking).map(({ check }) => check))].join(", ");
    throw new GiveUp(`Nothing in it that the learner does passed its checks (${checks}). learn resume tries again.`);
  }
  const id = job.save("approved-lesson", lessonId, approved);
  job.publish("lesson.approved", { lessonId, lesson: id, problems: approved.problems.length });
}
