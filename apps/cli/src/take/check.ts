import { join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { PATHS, readLessonText } from "@coursewright/course/folder";
import { isDoneByHand, isSelfChecked } from "@coursewright/learning";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say, typedPath } from "../terminal/print.ts";
import { locateExercise, showChanges } from "./locate.ts";
import { nextStep } from "./next-step.ts";
import { learnersSandbox, runTests } from "./run-tests.ts";
import { showResult } from "./show-result.ts";

export interface CheckFlags extends JsonFlag {
  watch?: boolean;
  verbose?: boolean;
  yes?: boolean;
}

export async function check(named: string | undefined, flags: CheckFlags): Promise<Exit> {
  if (flags.watch && flags.json)
    throw new UsageError("--watch has no one result to print, so it cannot go with --json.");
  const place = await locateExercise(named);
  const { lesson, number, progress } = place;
  showChanges(place);
  if (isSelfChecked(lesson)) return (await import("./self-check.ts")).selfCheck(place, flags);
  const byHand = isDoneByHand(await readLessonText(lesson));
  if (flags.watch && byHand)
    throw new UsageError(
      `Lesson ${number} is done by hand, so it has no files to watch. learn shell ${number} opens it.`,
    );
  if (flags.watch) return (await import("./watch.ts")).watch(place, flags);

  const checked = await runTests(place, () => learnersSandbox());
  const passed = checked.result.outcome === "passed";
  if (flags.json) printJson({ lesson: lesson.id, passed, ...checked.result, printed: checked.printed });
  else {
    showResult(place, checked, flags.verbose);
    if (passed) say(nextStep(number, { ...progress, exercisePassed: true }));
    else if (byHand) say(`It is done by hand, in ${LEARN} shell ${number}. Stuck? ${LEARN} hint ${number}`);
    else say(`Your files are in ${typedPath(join(lesson.folder, PATHS.exercise))}. Stuck? ${LEARN} hint ${number}`);
  }
  return passed ? EXIT.done : EXIT.failed;
}
