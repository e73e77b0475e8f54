import { checkLesson, type LessonWork, runOf, stepsOf } from "@coursewright/checks";
import { type Finding, isBlocking, isStepId, questionId, type Review, type Round } from "@coursewright/contracts";
import { digestOf } from "@coursewright/learning/model";
import { ask, withSkills } from "@coursewright/models";
import type { Job } from "@coursewright/platform";
import { stepOfTest } from "@coursewright/runtimes";
import { lessonReviewPrompt } from "../prompts/lesson-review.ts";
import { findingsOf } from "../prompts/verdict.ts";
import { MAX_TRIES } from "../tries.ts";
import { shortcutFindings } from "./other-answers.ts";

/** Each part, with the evidence that a model is to weigh. `doubts` are findings that code alone cannot settle. */
function partsOf({ lesson, run, assignment }: LessonWork, doubts: Finding[]): Record<string, object> {
  const about = (part: string, check: string): string[] | undefined => {
    const found = doubts.filter((each) => each.part === part && each.check === check).map(({ detail }) => detail);
    return found.length > 0 ? found : undefined;
  };
  const second = run?.second?.result.outcome === "passed" ? undefined : run?.second;
  const failed = second?.result.tests.find(({ passed }) => !passed)?.name ?? "";
  const failedAt =
    stepOfTest(failed, assignment.soFar?.kept ?? []) ?? stepsOf(lesson).find(({ work }) => "stub" in work)?.id;
  return Object.fromEntries([
    ...stepsOf(lesson).map(({ id, ...step }) => [
      id,
      {
        ...step,
        realOutput: runOf(run, step.example)?.output,
        changesThatStillPass: about(id, "mutant-survives"),
        shortcutsThatStillPass: about(id, "shortcut-passes"),
        secondAnswer:
          id === failedAt && second
            ? { ...second, result: { ...second.result, tests: second.result.tests.filter(({ passed }) => !passed) } }
            : undefined,
      },
    ]),
    ...lesson.quiz.map((question, index) => [questionId(index), question]),
  ]);
}

/**
 * Code checks first. The model gives a full review to each part that passes them and that it has not seen as it now is.
 * A shortcut that passes goes to the teacher once. If it still passes after that, the model judges whether it is fair.
 */
export async function judgeLesson(
  job: Job,
  work: LessonWork,
  round: Round,
  earlier: Review[],
): Promise<Pick<Review, "findings" | "judged">> {
  const last = earlier.at(-1);
  const faults = checkLesson(work);
  const isNews = ({ detail }: Finding): boolean =>
    round.attempt < MAX_TRIES && !earlier.some(({ findings }) => findings.some((each) => each.detail === detail));
  const { news = [], doubts = [] } = Object.groupBy(shortcutFindings(work), (each) =>
    isNews(each) ? "news" : "doubts",
  );
  if (!job.course.options.review) return { findings: faults };

  const blocked = faults.filter(isBlocking).map(({ part }) => part);
  const isBroken = (part: string): boolean =>
    blocked.includes(part) || (blocked.includes("exercise") && part.startsWith("step-"));
  const sound = Object.entries(partsOf(work, [...faults, ...doubts])).filter(([part]) => !isBroken(part));
  const { files, tests, steps, docsBehind } = work.lesson;
  /** A step is judged with its tests, and a question that was blocked with the steps that may have come to teach it. */
  function digestsAfter(found: Finding[]): Record<string, string> {
    const beside = (part: string): unknown =>
      isStepId(part)
        ? [files, tests, docsBehind]
        : found.some((each) => each.part === part && isBlocking(each)) && steps;
    return Object.fromEntries(sound.map(([part, content]) => [part, digestOf([content, beside(part)])]));
  }
  const judged = digestsAfter(last?.findings ?? []);
  const fresh = sound.filter(([part]) => judged[part] !== last?.judged?.[part]);
  const standing = (last?.findings ?? []).filter(
    ({ check, part }) => check === "model-review" && part in judged && !fresh.some(([name]) => name === part),
  );
  // The model judges the mutants that survived.
  const findings = [...faults.filter(({ check }) => check !== "mutant-survives"), ...news, ...standing];
  if (fresh.length === 0) return { findings, judged };

  const { planned } = work.assignment;
  const toPutRight = (last?.findings ?? []).filter(
    (each) => isBlocking(each) && /^(model-review|learner-report)$/.test(each.check),
  );
  const prompt = lessonReviewPrompt(work, { round, parts: Object.fromEntries(fresh), earlier: toPutRight });
  const verdict = await ask(job, await withSkills(job, prompt, { item: `lesson/${planned.id}`, about: planned }));
  findings.push(...findingsOf(verdict, "lesson"));
  return { findings, judged: digestsAfter(findings) };
}
