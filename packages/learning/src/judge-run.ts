import { type RunReport, type RunResult, type SourceFile, stepNumber } from "@coursewright/contracts";
import { failureSignature, stepOfTest, upToStep, withoutStep } from "@coursewright/runtimes";
import { groupFailures } from "./group-failures.ts";
import { isInSteps, type Lesson, type StepVersion } from "./lesson.ts";
import { needlessAny } from "./needless-any.ts";
import { shortReason } from "./short-reason.ts";
import type { Run } from "./store.ts";
import { testsOf } from "./work-files.ts";

type Judged = Omit<RunReport, "aboutTests">;

/** The part of a run that a step is judged by. */
export function resultFor(lesson: Lesson, step: string, result: RunResult, own: SourceFile[]): RunResult {
  return lesson.key && isInSteps(lesson) ? upToStep(lesson.key, step, result, own) : result;
}

export function testedSteps({ versions }: Lesson): StepVersion[] {
  return versions.steps.filter(({ kind }) => kind !== "predict");
}

function countOfTests({ tests, outcome }: RunResult): string {
  const passing = `${tests.filter(({ passed }) => passed).length} of ${tests.length} ${tests.length === 1 ? "test" : "tests"}`;
  if (outcome === "passed") return passing;
  return `${tests.length > 0 ? `${passing} pass` : "no test ran"}${outcome === "type-error" ? ", and the compiler objects" : ""}`;
}

function withReasons(failures: Omit<RunReport["failures"][number], "reason">[]): RunReport["failures"] {
  return failures.map((each) => ({ ...each, reason: shortReason(each.message) }));
}

function onWhole({ key, solution }: Lesson, step: string, own: SourceFile[], { result, printed }: Run): Judged {
  const passed = result.outcome === "passed";
  return {
    ...{ result, printed, step, passedSteps: passed ? [step] : [], mistake: null },
    verdict: `${passed ? "Passed" : "Not yet"}: ${countOfTests(result)}.`,
    failures: withReasons(groupFailures(result.tests, key?.gaps ?? [])),
    untyped: passed ? needlessAny(own, solution) : [],
  };
}

/**
 * What a run says of one step. A pass takes in the later steps that pass too. A failure is told of the earliest step that
 * has one, so that no gap that is right gets the blame.
 */
function onStep(lesson: Lesson, step: string, own: SourceFile[], run: Run): Judged {
  const { key } = lesson;
  if (!key || !isInSteps(lesson)) return onWhole(lesson, step, own, run);
  const passes = (id: string): boolean => resultFor(lesson, id, run.result, own).outcome === "passed";
  const result = resultFor(lesson, step, run.result, own);
  const { printed } = run;
  if (result.outcome === "passed") {
    const passedSteps = testedSteps(lesson).flatMap(({ id }) => (id >= step && passes(id) ? id : []));
    const numbers = new Intl.ListFormat("en-GB").format(passedSteps.map((id) => String(stepNumber(id))));
    return {
      ...{ result, printed, step, passedSteps, mistake: null, failures: [] },
      verdict: `Passed: ${passedSteps.length > 1 ? "steps" : "step"} ${numbers}.`,
      untyped: passedSteps.at(-1) === key.gaps.at(-1)?.name ? needlessAny(own, lesson.solution) : [],
    };
  }

  const ownerOf = ({ name }: { name: string }): string =>
    stepOfTest(name, key.kept) ?? (key.kept.includes(name) ? "" : step);
  const [blamed = step] = result.tests
    .filter(({ passed }) => !passed)
    .map(ownerOf)
    .sort();
  const tests = result.tests
    .filter((test) => ownerOf(test) === blamed)
    .map((test) => ({ ...test, name: withoutStep(test.name) }));
  const earlier =
    blamed === "" ? "an earlier milestone no longer passes" : `step ${stepNumber(blamed)} no longer passes`;
  const mistakes = key.gaps.find(({ name }) => name === step)?.wrong;
  return {
    ...{ result, printed, step, passedSteps: [], untyped: [] },
    verdict: `Not yet: ${blamed === step ? countOfTests({ ...result, tests }) : earlier}.`,
    failures: withReasons(groupFailures(tests, [])),
    mistake: mistakes?.find(({ signature }) => signature === failureSignature(result))?.mistake ?? null,
  };
}

export function reportOn(lesson: Lesson, step: string, own: SourceFile[], run: Run): RunReport {
  const judged = onStep(lesson, step, own, run);
  const isAboutTest = (text: string): boolean => testsOf(lesson).some(({ path }) => text.startsWith(path));
  return { ...judged, aboutTests: judged.result.diagnostics.filter(isAboutTest) };
}
