import { folderStore } from "@coursewright/course/store";
import { contentOf, hasTried, isSelfChecked, takeReference, takeSolution, visitLesson } from "@coursewright/learning";
import { createTwoFilesPatch } from "diff";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { LEARN, printJson, say, sayLines, styled, typedPath } from "../terminal/print.ts";
import { markdownLines } from "../terminal/show-markdown.ts";
import { locateExercise } from "./locate.ts";
import { isOnPrediction } from "./predict.ts";
import { pageOf } from "./step-page.ts";

/** A script that names a lesson gets all of its answer. Anyone else gets that of the step which they are on. */
export async function solution(
  named: string | undefined,
  { json, yes, take }: JsonFlag & { yes?: boolean; take?: boolean },
): Promise<Exit> {
  const place = await locateExercise(named);
  const { course, lesson, number, arg } = place;
  const store = folderStore(course);
  if (take) {
    const copy = await takeReference(store, lesson.id);
    await syncBriefly(course, { withFiles: true });
    if (json) printJson({ lesson: lesson.id, copy });
    else
      say(
        `Your project is now the reference for lesson ${number}.${copy ? ` Your own is kept in ${typedPath(copy)}` : ""}`,
      );
    return EXIT.done;
  }
  const mayShow =
    yes ||
    (await hasTried(store, lesson.id)) ||
    (hasTerminal() && (await confirm("You have not tried it yet. Show the answer anyway?")));
  if (!mayShow) throw new Error(`Try it first, with ${LEARN} check${arg}. Or add --yes to see the answer anyway.`);
  const { files, gap } = await takeSolution(store, lesson.id, {
    anyway: true,
    whole: json === true && named !== undefined,
  });
  await syncBriefly(course);
  const { byHand } = await pageOf(place);
  if (json) printJson({ lesson: lesson.id, files });
  else if (isSelfChecked(lesson) || isOnPrediction(place))
    for (const { content } of files) sayLines(markdownLines(content));
  else if (gap || byHand) {
    say(byHand || lesson.project ? "One way to do it:" : `One way to do it, in ${gap?.path}:`);
    for (const { content } of gap ? [gap] : files) say(styled("cyan", content.trimEnd()));
  } else {
    const own = await store.files((await visitLesson(store, lesson.id)).lesson);
    for (const { path, content } of files) {
      const yours = contentOf(own, path)?.replaceAll("\r\n", "\n") ?? "";
      if (yours === content) say(`${path} is the same as the solution.`);
      else showPatch(createTwoFilesPatch(`yours/${path}`, `solution/${path}`, yours, content));
    }
  }
  return EXIT.done;
}

function showPatch(patch: string): void {
  for (const line of patch.slice(patch.indexOf("---")).trimEnd().split("\n")) {
    say(line.startsWith("+") ? styled("green", line) : line.startsWith("-") ? styled("red", line) : line);
  }
}
