import { setTimeout as sleep } from "node:timers/promises";
import { type AdditionRequest, AdditionState, oneLine, UsageError } from "@coursewright/contracts";
import { unpackCourse, writeCourse } from "@coursewright/course";
import { folderStore } from "@coursewright/course/store";
import { failuresForPractice } from "@coursewright/learning";
import { z } from "zod";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { vetArchive } from "../team/vet-archive.ts";
import { LEARN, narrator, printJson, styled } from "../terminal/print.ts";
import { agreeToCost } from "./agree-to-cost.ts";
import { courseServer } from "./course-server.ts";
import { locateCourse, locateLesson, type Taking } from "./locate.ts";
import { readWords } from "./read-words.ts";

type Flags = JsonFlag & { yes?: boolean };

const LOOK_EVERY_MS = 400;
const DOING: Record<string, string | undefined> = {
  researching: "Reading the docs",
  writing: "Writing it",
  running: "Running its code",
  repairing: "Repairing it",
};

/** Stays until the lesson is in the folder. If this is left, it goes on, and the same command comes back to it. */
export async function haveWritten(course: Taking, request: AdditionRequest, flags: Flags): Promise<Exit> {
  const [{ gateway, view }, tell] = [await courseServer(course), narrator(flags)];
  await agreeToCost(gateway, view, "topic" in request ? "add" : "practice", flags);
  const route = `/courses/${view.id}/additions`;
  const { id } = await gateway.post(route, request, z.object({ id: z.uuid() }));
  const told = new Set<string | undefined>([undefined]);
  let state = await gateway.get(`${route}/${id}`, AdditionState);
  for (
    ;
    state.status === "pending";
    state = await sleep(LOOK_EVERY_MS).then(() => gateway.get(`${route}/${id}`, AdditionState))
  ) {
    if (!told.has(DOING[state.doing])) tell(styled("dim", `${DOING[state.doing]}…`));
    told.add(DOING[state.doing]);
  }
  if (state.status === "not-added") throw new Error(`No lesson was added. ${state.reason}`);

  const { lessonId, title } = state;
  await writeCourse(
    course.root,
    (await vetArchive(await unpackCourse(await gateway.archive(view.id)), view.id, course.root)).files,
  );
  const number = (await locateCourse(course.root)).lessons.findIndex((lesson) => lesson.id === lessonId) + 1;
  if (flags.json) printJson({ lesson: lessonId, number, title });
  tell(styled("green", `Lesson ${number} is added: ${oneLine(title)}.`), ` Next: ${LEARN} next ${number}`);
  return EXIT.done;
}

export async function add(words: string[], flags: Flags): Promise<Exit> {
  const topic = readWords(words, "topic", 'learn add "Joins"');
  return haveWritten(await locateCourse(), { topic }, flags);
}

/** With no lesson named, it is the last one in which something went wrong. */
export async function practice(
  named: string | undefined,
  flags: Flags & { easier?: boolean; harder?: boolean },
): Promise<Exit> {
  if (flags.easier && flags.harder) throw new UsageError("Give --easier or --harder, and not both.");
  const { course, lesson } = await locateLesson(named);
  const store = folderStore(course);
  const tried = course.log
    .map((line) => line.lesson)
    .filter((id) => course.lessons.some((each) => each.id === id && each.state === "ready"));
  const level = flags.easier ? "easier" : flags.harder ? "harder" : "same";
  for (const practise of named === undefined ? new Set(tried.reverse()) : [lesson.id]) {
    const failures = await failuresForPractice(store, practise);
    if (failures.length > 0) return haveWritten(course, { practise, level, failures }, flags);
  }
  if (named === undefined)
    throw new UsageError(
      "You have got nothing wrong so far. Name a lesson for more steps on it, as in learn practice 1 --harder.",
    );
  return haveWritten(course, { practise: lesson.id, level, failures: [] }, flags);
}
