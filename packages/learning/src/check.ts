import { randomUUID } from "node:crypto";
import {
  asTyped,
  isStepId,
  type Prediction,
  type RunReport,
  type SourceFile,
  stepNumber,
  Toolchain,
} from "@coursewright/contracts";
import { reportOn, testedSteps } from "./judge-run.ts";
import { isDoneByHand, isInSteps, type Lesson, type StepVersion } from "./lesson.ts";
import { type Entry, isAbout } from "./log.ts";
import { contentOf, withFile } from "./merge-files.ts";
import { isPassed } from "./progress.ts";
import { Refusal } from "./refusal.ts";
import { type KeptWork, type Run, record, type Store, visitExercise } from "./store.ts";
import { isSameWork, keep, keptWork } from "./work.ts";
import { isTest, ownOf, requireEditable, testsOf } from "./work-files.ts";

export const NO_SHELL_HERE =
  "A team's server opens no shells. On your own computer, learn pull gets the course, and learn shell opens one.";

export interface Check {
  lesson: Lesson;
  step: StepVersion;
  work: KeptWork;
  /** The learner's files and the pristine tests. */
  toRun: SourceFile[];
  /** Test files of the learner's own. */
  notRun: string[];
}

/** What a run of the tests is an attempt at: the first step with tests that is not passed, or else the last. */
export function stepToTest(lesson: Lesson, log: Entry[]): StepVersion | undefined {
  const steps = testedSteps(lesson);
  return steps.find((step) => !isPassed(lesson, step, log)) ?? steps.at(-1);
}

/** Of the learner's files as they stand, or of the starter with `given` in it. */
export async function prepareCheck(store: Store, lessonId: string, given?: SourceFile[]): Promise<Check> {
  const { lesson, log, step: current } = await visitExercise(store, lessonId);
  const step = stepToTest(lesson, log) ?? current;
  if (isDoneByHand(lesson) && store.place === null) throw new Refusal("not-now", NO_SHELL_HERE);
  // A milestone's tests join the project when it is first checked, so that the usual commands run them too.
  if (lesson.project && !given) {
    await store.changeFiles(lesson, (files) =>
      testsOf(lesson).reduce((all, { path, content }) => withFile(all, path, contentOf(all, path) ?? content), files),
    );
  }
  let files = given ? lesson.starter : await store.files(lesson);
  for (const { path, content } of given ?? []) {
    requireEditable(lesson, path, files);
    files = withFile(files, path, content);
  }
  const own = ownOf(lesson, files);
  if (!lesson.key && own.every(({ content }) => content.trim() === "")) {
    throw new Refusal("invalid", "Write your own answer first.");
  }
  return {
    lesson,
    step,
    work: { id: randomUUID(), at: new Date().toISOString(), why: "check", digest: step.digest, files: own },
    toRun: [...own, ...testsOf(lesson)],
    notRun: files
      .map(({ path }) => path)
      .filter((path) => !lesson.project && isTest(lesson, path) && contentOf(lesson.starter, path) === undefined),
  };
}

/** What a check of an untouched exercise runs. A state that is done by hand is prepared from these. */
export function untouched(lesson: Lesson): SourceFile[] {
  return [...ownOf(lesson, lesson.starter), ...testsOf(lesson)];
}

/** The step that a kept check answered. Undefined if the lesson has changed since. */
export function stepAnswered({ versions }: Lesson, { digest, at }: KeptWork): StepVersion | undefined {
  return versions.steps.find((step) => isAbout(step, digest, Date.parse(at)));
}

/** It may be repeated for the same work. Each later step that the run shows to be solved is passed with it. */
export async function recordCheck(
  store: Store,
  lesson: Lesson,
  work: KeptWork & { run: Run },
  automatic = false,
): Promise<void> {
  const { id, at: time, digest, run } = work;
  await keep(store, lesson, work);
  const step = stepAnswered(lesson, work)?.id;
  const passedSteps = step ? reportOn(lesson, step, work.files, run).passedSteps : [];
  const line = { time, lesson: lesson.id, kind: "check", ...(automatic && { automatic }) } as const;
  for (const later of lesson.versions.steps.filter((each) => each.id !== step && passedSteps.includes(each.id))) {
    await record(store, { ...line, id: `${id}-${later.id}`, digest: later.digest, step: later.id, passed: true });
  }
  const passed = step ? passedSteps.length > 0 : run.result.outcome === "passed";
  await record(store, { ...line, id, digest, passed, ...(step && isInSteps(lesson) && { step }) });
}

export interface Checked extends RunReport {
  /** Test files of the learner's own, which a check does not run. */
  notRun: string[];
  /** After a pass, what the same run says of the first step that it did not pass. */
  further: RunReport | null;
}

/** An `automatic` check is one that the learner did not ask for. Of an untouched starter, it is no attempt. */
export async function checkWork(
  store: Store,
  lessonId: string,
  test: (toolchain: Toolchain, files: SourceFile[]) => Promise<Run>,
  automatic = false,
): Promise<Checked> {
  const { lesson, step, work, toRun, notRun } = await prepareCheck(store, lessonId);
  if (!lesson.key) throw new Refusal("not-now", "No tool can test this exercise.");
  const run = await test(Toolchain.parse(lesson.key), toRun);
  const isAttempt = !automatic || !isSameWork(work.files, ownOf(lesson, lesson.starter));
  if (isAttempt) await recordCheck(store, lesson, { ...work, run }, automatic);
  const report = reportOn(lesson, step.id, work.files, run);
  const last = report.passedSteps.at(-1);
  const next = last && testedSteps(lesson).find(({ id }) => id > last);
  return { ...report, notRun, further: next ? reportOn(lesson, next.id, work.files, run) : null };
}

export async function recordSelfCheck(store: Store, lessonId: string, passed: boolean): Promise<void> {
  const { lesson, step } = await visitExercise(store, lessonId);
  if (lesson.key) throw new Refusal("not-now", "Tests check this exercise.");
  await record(store, { lesson: lessonId, kind: "check", digest: step.digest, step: step.id, passed });
}

/** Judges what the learner typed for the step that they are on. The answer itself is not given. */
export async function checkPrediction(store: Store, lessonId: string, typed: string): Promise<Prediction> {
  const { lesson, step } = await visitExercise(store, lessonId);
  const key = lesson.stepKeys.find(({ id }) => id === step.id);
  if (step.kind !== "predict" || !key) {
    const where = isStepId(step.id) ? `step ${stepNumber(step.id)}` : "an exercise";
    throw new Refusal("not-now", `You are on ${where}, which asks for no prediction.`);
  }
  if (typed.trim() === "") throw new Refusal("invalid", "Type what you think it prints.");
  const passed = asTyped(typed) === asTyped(key.answer ?? "");
  await record(store, {
    lesson: lessonId,
    kind: "check",
    digest: step.digest,
    step: step.id,
    passed,
    typed: typed.slice(0, 200),
  });
  const mistake = passed ? undefined : key.wrong.find(({ code }) => asTyped(code) === asTyped(typed))?.mistake;
  return { step: step.id, passed, mistake: mistake ?? null };
}

/** The checks of the lesson as it now is, newest first. One that could not be run is among them. */
export async function keptChecks(store: Store, lesson: Lesson): Promise<KeptWork[]> {
  return (await keptWork(store, lesson)).filter((work) => work.why === "check" && stepAnswered(lesson, work));
}
