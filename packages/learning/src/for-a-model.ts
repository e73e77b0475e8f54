// What a model is shown of a learner's own work.
import { type Failure, PRACTICE_LIMITS, type SourceFile, type TutorQuestion } from "@coursewright/contracts";
import { languageOf } from "@coursewright/runtimes";
import { keptChecks, stepAnswered } from "./check.ts";
import { resultFor } from "./judge-run.ts";
import { isDoneByHand, isInSteps, type Lesson } from "./lesson.ts";
import { answerTo } from "./log.ts";
import { contentOf } from "./merge-files.ts";
import { linesOf, wasHelped } from "./progress.ts";
import { Refusal } from "./refusal.ts";
import { type KeptWork, type Store, visitLesson } from "./store.ts";
import { ownOf } from "./work-files.ts";

const MOST = { files: 8, fileChars: 40_000, pathChars: 200, failures: 20, failureChars: 1000 };

/** A file of data that the learner added, such as `terraform.tfvars`, may hold a secret. */
function sendable(lesson: Lesson, files: SourceFile[]): SourceFile[] {
  const isSource = (path: string): boolean => languageOf(path) !== undefined && !languageOf(path)?.isData;
  return ownOf(lesson, files)
    .filter(() => !isDoneByHand(lesson))
    .filter(
      ({ path }) => (isSource(path) || contentOf(lesson.starter, path) !== undefined) && path.length <= MOST.pathChars,
    )
    .slice(0, MOST.files)
    .map(({ path, content }) => ({ path, content: content.slice(0, MOST.fileChars) }));
}

function failuresOf(lesson: Lesson, work: KeptWork | undefined): string[] {
  const step = work && stepAnswered(lesson, work);
  if (!step || !work?.run) return [];
  const { diagnostics, tests } = resultFor(lesson, step.id, work.run.result, work.files);
  const failed = tests.filter(({ passed }) => !passed).map(({ name, message }) => `${name}: ${message}`);
  return [...diagnostics, ...failed].slice(0, MOST.failures).map((text) => text.slice(0, MOST.failureChars));
}

/** The learner's files, and what their last check said. */
export async function attemptForTutor(store: Store, lessonId: string): Promise<TutorQuestion["attempt"]> {
  const { lesson, progress } = await visitLesson(store, lessonId);
  if (progress.exercisePassed === null) return undefined;
  const whole = progress.exercisePassed ? (lesson.key?.gaps.map(({ name }) => name) ?? []) : [];
  return {
    files: sendable(lesson, await store.files(lesson)),
    failures: failuresOf(lesson, (await keptChecks(store, lesson))[0]),
    passed: isInSteps(lesson) ? progress.stepsPassed : whole,
  };
}

/** The files that last passed. */
export async function attemptForFeedback(
  store: Store,
  lessonId: string,
): Promise<NonNullable<TutorQuestion["attempt"]>> {
  const { lesson, progress } = await visitLesson(store, lessonId);
  const attempt = await attemptForTutor(store, lessonId);
  if (isDoneByHand(lesson))
    throw new Refusal("not-now", "This lesson is done by hand, so it leaves no code to review.");
  if (!attempt || !progress.exercisePassed)
    throw new Refusal("not-now", "Feedback is on an answer that passes. Finish the lesson's steps first.");
  const pass = (await keptChecks(store, lesson)).find((work) => work.run && failuresOf(lesson, work).length === 0);
  return { ...attempt, failures: [], files: pass ? sendable(lesson, pass.files) : attempt.files };
}

/** What the learner got wrong in a lesson: each step's last failed try, the steps that took help, and missed questions. */
export async function failuresForPractice(store: Store, lessonId: string): Promise<Failure[]> {
  const { lesson, log } = await visitLesson(store, lessonId);
  const [checks, lines] = [await keptChecks(store, lesson), linesOf(lesson, log)];
  const untouched = JSON.stringify(ownOf(lesson, lesson.starter));
  const steps = lesson.versions.steps.flatMap((step): Failure[] => {
    const isTry = (work: KeptWork): boolean => isDoneByHand(lesson) || JSON.stringify(work.files) !== untouched;
    const work = checks.find(
      (each) => stepAnswered(lesson, each) === step && isTry(each) && failuresOf(lesson, each).length > 0,
    );
    const typed = lines.findLast((line) => line.digest === step.digest && !line.passed && line.typed)?.typed;
    if (!work && !typed && !wasHelped(lesson, step, log)) return [];
    const changed = sendable(lesson, work?.files ?? []).filter(
      ({ path, content }) => contentOf(lesson.starter, path) !== content,
    );
    return [
      {
        objectives: step.objectives,
        asked: lesson.steps.find(({ id }) => id === step.id)?.text ?? "",
        answered: typed ? String(typed) : changed.map(({ content }) => content).join("\n\n"),
        outcome:
          failuresOf(lesson, work).join("\n") || (typed ? "That was wrong." : "They needed hints or the solution."),
      },
    ];
  });
  const questions = lesson.versions.questions.flatMap((version): Failure[] => {
    const isMissed = lines.some((line) => answerTo(version, line)?.correct === false);
    const { stem = "", objective = "" } = lesson.quiz.find(({ id }) => id === version.id) ?? {};
    return isMissed
      ? [{ objectives: [objective], asked: stem, answered: "", outcome: "They missed this question." }]
      : [];
  });
  const cut = (text: string): string => text.slice(0, PRACTICE_LIMITS.chars);
  return [...steps, ...questions]
    .slice(0, PRACTICE_LIMITS.failures)
    .map(({ objectives, asked, answered, outcome }) => ({
      objectives,
      asked: cut(asked),
      answered: cut(answered),
      outcome: cut(outcome),
    }));
}
