import { folderStore } from "@coursewright/course/store";
import { entryIn, markSkipped, testOutOf, visitLesson } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, narrator, printJson } from "../terminal/print.ts";
import { locateLesson, placeOf } from "./locate.ts";
import { showStep } from "./next.ts";
import { takeQuiz } from "./quiz.ts";

/** Testing out is the hardest step in a scratch copy, and then the quiz. Each call goes on from where the learner is. */
export async function skip(
  named: string | undefined,
  flags: JsonFlag & { yes?: boolean; answers?: string },
): Promise<Exit> {
  const place = await locateLesson(named);
  const { course, lesson, number } = place;
  const [store, tell] = [folderStore(course), narrator(flags)];
  if (flags.yes) {
    await markSkipped(store, lesson.id);
    await syncBriefly(course);
    if (flags.json) printJson({ lesson: lesson.id, skipped: true });
    tell(`Lesson ${number} is marked as skipped. Next: ${LEARN} next`);
    if (lesson.project)
      tell(
        `Later milestones build on it. ${LEARN} solution ${number} --take puts its reference in your project, and keeps a copy of yours.`,
      );
    return EXIT.done;
  }
  const { next, drill } = testOutOf(await visitLesson(store, lesson.id));
  const scratch = entryIn(course.lessons, drill ?? "");
  if (next === "quiz") return takeQuiz(place, flags);
  if (next === "step" && scratch) {
    tell(
      `To test out of lesson ${number}, pass its hardest step with no hint, and then its quiz. ${LEARN} skip ${number} --yes skips it untested.\n`,
    );
    return showStep(placeOf(course, scratch), flags);
  }
  if (next === "done") {
    if (flags.json) printJson({ lesson: lesson.id, done: true });
    tell(`Lesson ${number} is done already.`);
    return EXIT.done;
  }
  const why = next === "helped" ? "Its hardest step took help" : "No tool checks its steps";
  throw new Error(
    `${why}, so lesson ${number} cannot be tested out of. Take it with ${LEARN} next ${number}, or skip it with --yes.`,
  );
}
