import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { countOf, UsageError } from "@coursewright/contracts";
import { ankiCards } from "@coursewright/course/anki";
import { readText, replaceFile } from "@coursewright/course/folder";
import { folderStore } from "@coursewright/course/store";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, typedPath } from "../terminal/print.ts";
import { locateCourse } from "./locate.ts";

export async function exportAnki({ json, out }: JsonFlag & { out?: string }): Promise<Exit> {
  const course = await locateCourse();
  const file = out === undefined ? join(course.root, "anki.txt") : resolve(out);
  const before = existsSync(file) ? await readText(file).catch(() => "?") : "";
  if (before !== "" && !before.startsWith("#separator:Tab"))
    throw new UsageError(`${file} is there already, and is no export. Name another file with --out.`);
  const { text, cards } = await ankiCards(folderStore(course), course.manifest);
  await replaceFile(file, text);
  if (json) printJson({ file, cards });
  else say(`Wrote ${countOf(cards, "card")} to ${typedPath(file)}. In Anki, choose File, then Import.`);
  return EXIT.done;
}
