import { existsSync } from "node:fs";
import { cp, mkdir, readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { isSelfChecked, PATHS } from "@coursewright/course/folder";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, typedPath } from "../terminal/print.ts";
import { locateExercise } from "./locate.ts";
import { record } from "./record.ts";

/** The folder itself stays where it is, since a shell or an editor may be in it. */
export async function reset(named: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const { course, lesson, number, progress } = await locateExercise(named);
  const [exercise, starter] = [join(lesson.folder, PATHS.exercise), join(lesson.folder, PATHS.starter)];
  if (isSelfChecked(lesson) && !existsSync(starter)) {
    throw new UsageError(`The exercise of lesson ${number} has no files, so there is nothing to start over.`);
  }
  if (!existsSync(starter)) throw new UsageError(`${starter} is missing, so there is nothing to start over from.`);
  const stamp = new Date().toISOString().replace(/[:.]/g, "-");
  const names = existsSync(exercise) ? (await readdir(exercise)).filter((name) => name !== "node_modules") : [];
  const copy = names.length > 0 ? join(course.root, ".learn", "kept", `${lesson.id}-${stamp}`) : null;
  if (copy) {
    await mkdir(copy, { recursive: true });
    for (const name of names) await rename(join(exercise, name), join(copy, name));
  }
  await cp(starter, exercise, { recursive: true });
  await record(course, { lesson: lesson.id, kind: "reset" });

  if (json) printJson({ lesson: lesson.id, copy });
  else {
    say(`The exercise of lesson ${number} is as it started.${copy ? ` Your work is kept in ${typedPath(copy)}` : ""}`);
    if (progress.exercisePassed) say("It counts as to do until you pass it again.");
  }
  return EXIT.done;
}
