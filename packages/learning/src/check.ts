import { randomUUID } from "node:crypto";
import { type RunReport, type SourceFile, Toolchain, type TutorQuestion } from "@coursewright/contracts";
import { languageOf } from "@coursewright/runtimes";
import { groupFailures } from "./group-failures.ts";
import { isDoneByHand, type Lesson, type StepVersion } from "./lesson.ts";
import { isAbout } from "./log.ts";
import { contentOf, withFile } from "./merge-files.ts";
import { needlessAny } from "./needless-any.ts";
import { Refusal } from "./refusal.ts";
import { shortReason } from "./short-reason.ts";
import { type KeptWork, type Run, record, type Store, visitExercise, visitLesson } from "./store.ts";
import { isSameWork, keep, keptWork } from "./work.ts";
import { isTest, ownOf, requireEditable, testsOf } from "./work-files.ts";

/** What the tutor can be sent. */
const MOST = { files: 8, fileChars: 40_000, pathChars: 200, failures: 20, failureChars: 1000 };

/** A file of data that the learner added, such as `terraform.tfvars`, may hold a secret. */
function isSource(path: string): boolean {
  return languageOf(path) !== undefined && !languageOf(path)?.isData;
}

export const NO_SHELL_HERE =
  "A team's server opens no shells. On your own computer, learn pull gets the course, and learn shell opens one.";

export interface Check {
  lesson: Lesson;
  work: KeptWork;
  /** The learner's files and the pristine tests. */
  toRun: SourceFile[];
  /** Test files of the learner's own. */
  notRun: string[];
}

/** Of the learner's files as they stand, or of the starter with `given` in it. */
export async function prepareCheck(store: Store, lessonId: string, given?: SourceFile[]): Promise<Check> {
  const { lesson, step } = await visitExercise(store, lessonId);
  if (isDoneByHand(lesson) && store.place === null) throw new Refusal("not-now", NO_SHELL_HERE);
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
    work: { id: randomUUID(), at: new Date().toISOString(), why: "check", digest: step.digest, files: own },
    toRun: [...own, ...testsOf(lesson)],
    notRun: files
      .map(({ path }) => path)
      .filter((path) => isTest(lesson, path) && contentOf(lesson.starter, path) === undefined),
  };
}

/** It may be repeated for the same work. */
export async function recordCheck(
  store: Store,
  lesson: Lesson,
  work: KeptWork & { run: Run },
  automatic = false,
): Promise<void> {
  const { id, at: time, digest, run } = work;
  await keep(store, lesson, work);
  const passed = run.result.outcome === "passed";
  await record(store, { id, time, lesson: lesson.id, kind: "check", digest, passed, ...(automatic && { automatic }) });
}

/** An `automatic` check is one that the learner did not ask for. Of an untouched starter, it is no attempt. */
export async function checkWork(
  store: Store,
  lessonId: string,
  test: (toolchain: Toolchain, files: SourceFile[], digest: string) => Promise<Run>,
  automatic = false,
): Promise<RunReport & { notRun: string[] }> {
  const { lesson, work, toRun, notRun } = await prepareCheck(store, lessonId);
  if (!lesson.key) throw new Refusal("not-now", "No tool can test this exercise.");
  const run = await test(Toolchain.parse(lesson.key), toRun, work.digest ?? "");
  const isAttempt = !automatic || !isSameWork(work.files, ownOf(lesson, lesson.starter));
  if (isAttempt) await recordCheck(store, lesson, { ...work, run }, automatic);
  return { ...reportOn(lesson, work.files, run), notRun };
}

export async function recordSelfCheck(store: Store, lessonId: string, passed: boolean): Promise<void> {
  const { lesson, step } = await visitExercise(store, lessonId);
  if (lesson.key) throw new Refusal("not-now", "Tests check this exercise.");
  await record(store, { lesson: lessonId, kind: "check", digest: step.digest, passed });
}

export function reportOn({ key, solution }: Lesson, own: SourceFile[], { result, printed }: Run): RunReport {
  const passing = `${result.tests.filter(({ passed }) => passed).length} of ${result.tests.length}`;
  const tests = result.tests.length === 1 ? "test" : "tests";
  const count = result.tests.length > 0 ? `${passing} ${tests} pass` : "no test ran";
  const passed = result.outcome === "passed";
  return {
    result,
    printed,
    verdict: passed
      ? `Passed: ${passing} ${tests}.`
      : `Not yet: ${count}${result.outcome === "type-error" ? ", and the compiler objects" : ""}.`,
    failures: groupFailures(result.tests, key?.gaps ?? []).map((each) => ({
      ...each,
      reason: shortReason(each.message),
    })),
    untyped: passed ? needlessAny(own, solution) : [],
  };
}

/** The checks of a step as it now is, newest first. One that could not be run is among them. */
export async function keptChecks(store: Store, lesson: Lesson, step: StepVersion): Promise<KeptWork[]> {
  return (await keptWork(store, lesson)).filter(
    ({ why, digest, at }) => why === "check" && isAbout(step, digest, Date.parse(at)),
  );
}

/** The learner's files, and what their last check said. */
export async function attemptForTutor(store: Store, lessonId: string): Promise<TutorQuestion["attempt"]> {
  if ((await visitLesson(store, lessonId)).progress.exercisePassed === null) return undefined;
  const { lesson, step } = await visitExercise(store, lessonId);
  const { diagnostics = [], tests = [] } = (await keptChecks(store, lesson, step))[0]?.run?.result ?? {};
  const failed = tests.filter(({ passed }) => !passed).map(({ name, message }) => `${name}: ${message}`);
  return {
    files: ownOf(lesson, await store.files(lesson))
      .filter(() => !isDoneByHand(lesson))
      .filter(({ path }) => isSource(path) || contentOf(lesson.starter, path) !== undefined)
      .filter(({ path }) => path.length <= MOST.pathChars)
      .slice(0, MOST.files)
      .map(({ path, content }) => ({ path, content: content.slice(0, MOST.fileChars) })),
    failures: [...diagnostics, ...failed].slice(0, MOST.failures).map((text) => text.slice(0, MOST.failureChars)),
  };
}
