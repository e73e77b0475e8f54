import { folderStore } from "@coursewright/course/store";
import { takeHint } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say, sayLines, styled } from "../terminal/print.ts";
import { labelled } from "../terminal/show-markdown.ts";
import { locateExercise, type Place } from "./locate.ts";

export async function giveHint({ course, lesson, arg }: Place, { json }: JsonFlag = {}): Promise<void> {
  const { hints, left } = await takeHint(folderStore(course), lesson.id);
  await syncBriefly(course);
  if (json) return printJson({ lesson: lesson.id, hints, left });
  for (const [index, text] of hints.entries()) {
    sayLines(labelled(styled("bold", `Hint ${index + 1} of ${hints.length + left}: `), text));
  }
  if (left === 0) say(`There are no ${hints.length > 0 ? "more" : "hints"}. ${LEARN} solution${arg} shows the answer.`);
}

export async function hint(named: string | undefined, flags: JsonFlag): Promise<Exit> {
  await giveHint(await locateExercise(named), flags);
  return EXIT.done;
}
