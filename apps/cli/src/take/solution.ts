import { folderStore } from "@coursewright/course/store";
import { contentOf, hasTried, isDoneByHand, isSelfChecked, takeSolution } from "@coursewright/learning";
import { createTwoFilesPatch } from "diff";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { printJson, say, sayLines, styled } from "../terminal/print.ts";
import { markdownLines } from "../terminal/show-markdown.ts";
import { locateExercise } from "./locate.ts";

export async function solution(named: string | undefined, { json, yes }: JsonFlag & { yes?: boolean }): Promise<Exit> {
  const { course, lesson, number } = await locateExercise(named);
  const store = folderStore(course);
  const mayShow =
    yes ||
    (await hasTried(store, lesson.id)) ||
    (hasTerminal() && (await confirm("You have not tried it yet. Show the answer anyway?")));
  if (!mayShow) throw new Error(`Try it first, with learn check ${number}. Or add --yes to see the answer anyway.`);
  const files = await takeSolution(store, lesson.id, true);
  await syncBriefly(course);
  if (json) printJson({ lesson: lesson.id, files });
  else if (isSelfChecked(lesson)) for (const { content } of files) sayLines(markdownLines(content));
  else if (isDoneByHand(await store.lesson(lesson.id)))
    say(["One way to do it:", ...files.map(({ content }) => content.trim())].join("\n\n"));
  else {
    const own = await store.files(await store.lesson(lesson.id));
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
