import { folderStore } from "@coursewright/course/store";
import { serveMcp } from "@coursewright/mcp";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import { RELEASE } from "../release.ts";
import { bestPassages } from "./best-passages.ts";
import { locateCourse, locateLesson, type Place } from "./locate.ts";
import { learnersSandbox, runTests } from "./run-tests.ts";
import { pageOf } from "./step-page.ts";

export async function mcp(folder: string | undefined): Promise<Exit> {
  if (folder !== undefined) process.chdir((await locateCourse(folder)).root);
  await serveMcp(RELEASE, async (named) => {
    const place: Place = await locateLesson(named);
    return {
      store: folderStore(place.course),
      lessonId: place.lesson.id,
      page: () => pageOf(place),
      check: () => runTests(place, () => learnersSandbox(() => {})),
      search: (query) => bestPassages(place.course, query),
      sync: () => syncBriefly(place.course),
    };
  });
  return EXIT.done;
}
