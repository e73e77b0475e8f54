import { describeVersion, UsageError } from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { bringBack, earlierWork } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { columns, LEARN, printJson, say } from "../terminal/print.ts";
import { locateExercise } from "./locate.ts";

/** Lists the earlier versions of an exercise, or brings one back. */
export async function restore(named: string | undefined, { json, to }: JsonFlag & { to?: number }): Promise<Exit> {
  const { course, lesson, number } = await locateExercise(named);
  const store = folderStore(course);
  const versions = (await earlierWork(store, lesson.id)).map(({ id, at, why, passed }) => ({ id, at, why, passed }));
  if (to === undefined) {
    const rows = versions.map((each, index) => [
      `${index + 1}.`,
      new Date(each.at).toLocaleString(),
      describeVersion(each),
    ]);
    if (json) printJson({ lesson: lesson.id, versions });
    else if (rows.length === 0) say(`No earlier version of lesson ${number} is kept yet. Each check keeps one.`);
    else say([...columns(rows), `${LEARN} restore ${number} --to N brings one back.`].join("\n"));
    return EXIT.done;
  }
  const chosen = versions[to - 1];
  if (!chosen) throw new UsageError(`There is no version ${to}. learn restore ${number} lists them.`);
  await bringBack(store, lesson.id, chosen.id);
  await syncBriefly(course, { withFiles: true });
  if (json) printJson({ lesson: lesson.id, restored: chosen });
  else
    say(`Your files are as they were on ${new Date(chosen.at).toLocaleString()}. What they held just now is kept too.`);
  return EXIT.done;
}
