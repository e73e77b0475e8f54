import type { Prediction } from "@coursewright/contracts";
import { stepNumber } from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { checkPrediction } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { askLine } from "../terminal/ask-line.ts";
import { type Say, styled } from "../terminal/print.ts";
import { labelled } from "../terminal/show-markdown.ts";
import type { Place } from "./locate.ts";

export function isOnPrediction({ lesson, progress }: Place): boolean {
  return lesson.versions.steps.some(({ id, kind }) => id === progress.step && kind === "predict");
}

/** Undefined if the learner gives no answer. */
export async function predict(
  { course, lesson, progress }: Place,
  given: string | undefined,
  tell: Say,
): Promise<Prediction | undefined> {
  const typed = given ?? (await askLine(`Step ${stepNumber(progress.step ?? "")}. Your answer: `));
  if (!typed) return undefined;
  const judged = await checkPrediction(folderStore(course), lesson.id, typed);
  await syncBriefly(course);
  for (const line of judged.mistake ? labelled("", judged.mistake) : []) tell(...line);
  tell(
    judged.passed
      ? styled("green", `Passed: step ${stepNumber(judged.step)}.`)
      : "Not yet: that is not what it prints.",
  );
  return judged;
}
