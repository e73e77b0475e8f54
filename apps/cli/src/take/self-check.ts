import { oneLine } from "@coursewright/contracts";
import { readLessonText } from "@coursewright/course/folder";
import { folderStore } from "@coursewright/course/store";
import { currentStep, recordSelfCheck } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { askLine } from "../terminal/ask-line.ts";
import { LEARN, narrator, printJson, styled } from "../terminal/print.ts";
import { labelled } from "../terminal/show-markdown.ts";
import { type Place, placeNow } from "./locate.ts";
import { nextStep } from "./next-step.ts";

async function askYesOrNo(): Promise<boolean> {
  for (;;) {
    const line = await askLine("True of your answer? [y/n] ");
    if (line === undefined)
      throw new Error("The checklist was left unfinished, so it does not count. --yes confirms all of it.");
    if (/^(y|yes|n|no)$/i.test(line)) return /^y/i.test(line);
  }
}

/** For an exercise that no tool can test: the learner confirms each point of its checklist. */
export async function selfCheck(place: Place, flags: JsonFlag & { yes?: boolean }): Promise<Exit> {
  const { course, lesson, number } = place;
  const tell = narrator(flags);
  const points =
    (await readLessonText(lesson)).steps.find(({ id }) => id === currentStep(lesson, course.log)?.id)?.checklist ?? [];
  tell(styled("bold", `Lesson ${number}: ${oneLine(lesson.title)}`));
  tell("No tool can test this exercise, so check your answer against each point.");
  const tests: { name: string; passed: boolean; message: string }[] = [];
  for (const [index, name] of points.entries()) {
    for (const line of labelled(`${index + 1}. `, name)) tell(...line);
    tests.push({ name, passed: flags.yes || (await askYesOrNo()), message: "" });
  }
  const met = tests.filter((point) => point.passed).length;
  const passed = met === tests.length;
  const { stepKeys } = await folderStore(course).lesson(lesson.id);
  const modelAnswer = stepKeys.find(({ id }) => id === currentStep(lesson, course.log)?.id)?.answer;
  await recordSelfCheck(folderStore(course), lesson.id, passed);
  await syncBriefly(course, { withFiles: true });

  const compare = `${LEARN} solution ${number} shows a model answer.`;
  if (flags.json)
    printJson({ lesson: lesson.id, passed, outcome: passed ? "passed" : "failed", tests, diagnostics: [] });
  else if (passed) {
    tell(styled("green", "Passed, by your own check. "), lesson.versions.steps.length === 1 ? compare : "");
    if (lesson.versions.steps.length > 1)
      for (const line of labelled("A model answer: ", modelAnswer ?? "")) tell(...line);
    tell(nextStep(place, (await placeNow(place)).progress));
  } else tell(`Not yet: ${met} of ${tests.length}. Work on the rest, or ${compare}`);
  return passed ? EXIT.done : EXIT.failed;
}
