import { stepNumber, UsageError } from "@coursewright/contracts";
import { drillIn, isSelfChecked, isStuckAt } from "@coursewright/learning";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { hasTerminal } from "../terminal/ask-line.ts";
import { LEARN, narrator, printJson, say, styled, typedPath } from "../terminal/print.ts";
import { locateExercise, type Place, placeNow, SHELL_OF, showChanges } from "./locate.ts";
import { nextStep } from "./next-step.ts";
import { isOnPrediction, predict } from "./predict.ts";
import { learnersSandbox, runTests } from "./run-tests.ts";
import { showResult } from "./show-result.ts";
import { pageOf } from "./step-page.ts";

export interface CheckFlags extends JsonFlag {
  watch?: boolean;
  verbose?: boolean;
  yes?: boolean;
  answer?: string;
}

/** What to do next, and what a model could add if the learner wants it. */
async function showWayOn(place: Place, now: Place, passed: boolean): Promise<void> {
  const { lesson, number, arg } = place;
  const { byHand, folder } = await pageOf(place);
  const isLesson = !drillIn(lesson.id) && !SHELL_OF;
  if (passed) {
    if (isLesson && folder && now.progress.exercisePassed && !place.progress.exercisePassed) {
      say(styled("dim", `${LEARN} feedback ${number} has a model review your answer.`));
    }
    return say(nextStep(place, now.progress));
  }
  const where =
    isOnPrediction(place) || SHELL_OF
      ? ""
      : byHand
        ? `It is done by hand, in ${LEARN} shell${arg}. `
        : `Your files are in ${typedPath(folder ?? "")}. `;
  say(`${where}Stuck? ${LEARN} hint${arg}`);
  if (!isLesson || !isStuckAt(lesson, now.course.log)) return;
  say(`${LEARN} practice ${number} --easier has a model write new steps on this.`);
  if (lesson.project)
    say(`${LEARN} solution ${number} --take puts the reference in your project, and keeps a copy of yours.`);
}

/** One that the learner has only now reached is left for `next` to show. */
function showOpenPrediction(place: Place, now: Place, passedSteps: string[]): void {
  const step = now.progress.step ?? "";
  if (!isOnPrediction(now) || !(isOnPrediction(place) || passedSteps.some((passed) => passed > step))) return;
  say(`Step ${stepNumber(step)}'s prediction is still open: ${LEARN} check${place.arg} --answer YOUR-ANSWER`);
}

/** With a lesson named, the exit code is that of its whole exercise. Otherwise it is that of the step. */
export async function check(named: string | undefined, flags: CheckFlags): Promise<Exit> {
  if (flags.watch && flags.json)
    throw new UsageError("--watch has no one result to print, so it cannot go with --json.");
  const place = await locateExercise(named);
  const { lesson, number } = place;
  showChanges(place);
  if (isSelfChecked(lesson)) return (await import("./self-check.ts")).selfCheck(place, flags);
  if (flags.watch && (await pageOf(place)).byHand)
    throw new UsageError(
      `Lesson ${number} is done by hand, so it has no files to watch. learn shell ${number} opens it.`,
    );
  if (flags.watch) return (await import("./watch.ts")).watch(place, flags);

  const asks =
    flags.answer !== undefined || (isOnPrediction(place) && !SHELL_OF && (named === undefined || hasTerminal()));
  const predicted = asks ? await predict(place, flags.answer, narrator(flags)) : undefined;
  if (predicted) {
    const outcome = predicted.passed ? "passed" : "failed";
    if (flags.json) printJson({ lesson: lesson.id, ...predicted, outcome, tests: [], diagnostics: [] });
    else await showWayOn(place, await placeNow(place), predicted.passed);
    return predicted.passed ? EXIT.done : EXIT.failed;
  }

  const checked = await runTests(place, () => learnersSandbox());
  const { passedSteps, printed } = checked;
  const further = named === undefined ? null : checked.further;
  const { step, verdict, mistake, result } = further ?? checked;
  const passed = passedSteps.length > 0 && !further;
  if (flags.json) printJson({ lesson: lesson.id, passed, step, passedSteps, verdict, mistake, ...result, printed });
  else {
    showResult(place, checked, flags.verbose);
    if (further) showResult(place, { ...further, printed: "", notRun: [], further: null }, flags.verbose);
    const now = await placeNow(place);
    showOpenPrediction(place, now, passedSteps);
    await showWayOn(place, now, passedSteps.length > 0);
  }
  return passed ? EXIT.done : EXIT.failed;
}
