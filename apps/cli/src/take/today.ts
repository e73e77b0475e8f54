import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  countOf,
  messageOf,
  oneLine,
  TODAY_MINUTES,
  type Today,
  type TodayItem,
  UsageError,
} from "@coursewright/contracts";
import { findCourseRoot, PATHS } from "@coursewright/course/folder";
import { planToday } from "@coursewright/learning";
import { EXIT, type Exit } from "../exit.ts";
import { loadBuilds } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { columns, LEARN, printJson, say, styled, typedPath, warn } from "../terminal/print.ts";
import { locateCourse, type Taking } from "./locate.ts";

const MARKS = { solid: styled("green", "●"), shaky: styled("yellow", "◐"), new: styled("dim", "○") };

/** The one that we are in, and every other that this machine knows. One that is damaged holds up no other. */
async function ownCourses(here: string | undefined): Promise<Taking[]> {
  const known = (await loadBuilds()).flatMap(({ out }) => (out && existsSync(join(out, PATHS.manifest)) ? out : []));
  const courses: Taking[] = [];
  for (const root of new Set([...(here ? [here] : []), ...known])) {
    const course = await locateCourse(root).catch((error: unknown) => warn(`Left out: ${oneLine(messageOf(error))}`));
    if (course && !courses.some(({ manifest }) => manifest.id === course.manifest.id)) courses.push(course);
  }
  return courses;
}

function rowsOf(items: TodayItem[]): string[][] {
  const questions = items.filter(({ kind }) => kind === "review");
  const others = items
    .filter(({ kind }) => kind !== "review")
    .map(({ kind, minutes, number, title, step, drill }) => {
      const lesson = `Lesson ${number}${step ? `, step ${step}` : ", quiz"}${kind === "redo" ? " again" : ""}: ${title}`;
      return [`${minutes} min`, lesson, `${LEARN} ${kind === "quiz" ? "quiz" : "next"} ${drill ?? number}`];
    });
  return questions.length > 0
    ? [[`${questions.length} min`, `Review ${countOf(questions.length, "question")}`, `${LEARN} review`], ...others]
    : others;
}

function showPlan(
  { minutes, items, next, courses: pictures }: Today,
  courses: Taking[],
  here: string | undefined,
): void {
  const planned = items.reduce((sum, item) => sum + item.minutes, 0);
  if (items.length > 0) say(styled("bold", `Today: ${planned} of your ${minutes} minutes`));
  else
    say(
      next
        ? `Nothing fits in ${countOf(minutes, "minute")}: the next thing takes ${next.minutes}.`
        : "Nothing is due, and no step is left.",
    );
  for (const { id, title, objectives } of pictures) {
    const [own, root] = [
      items.filter(({ course }) => course === id),
      courses.find(({ manifest }) => manifest.id === id)?.root,
    ];
    if (own.length === 0 && root !== here) continue;
    say();
    say(styled("bold", oneLine(title)), root === here ? "" : styled("dim", `  cd ${typedPath(root ?? "")}`));
    for (const line of columns(rowsOf(own))) say(`  ${line}`);
    if (objectives.length === 0) continue;
    const counts = Object.keys(MARKS).map(
      (strength) => `${objectives.filter((each) => each.strength === strength).length} ${strength}`,
    );
    say("  ", ...objectives.map(({ strength }) => MARKS[strength]), styled("dim", `  ${counts.join(", ")}`));
    for (const { statement } of objectives.filter(({ strength }) => strength === "shaky"))
      say("  ", MARKS.shaky, ` ${oneLine(statement)}`);
  }
}

export async function today({ json, minutes = TODAY_MINUTES.usual }: JsonFlag & { minutes?: number }): Promise<Exit> {
  const here = findCourseRoot(".");
  const courses = await ownCourses(here);
  if (courses.length === 0 && !json) throw new UsageError("You have no course yet. Build one with learn demo.");
  const plan = planToday(
    courses.map(({ manifest: { id, title }, lessons, log }) => ({ id, title, lessons, log })),
    minutes,
  );
  if (json) printJson(plan);
  else showPlan(plan, courses, here);
  return EXIT.done;
}
