import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@coursewright/contracts";
import { openCourse, PATHS, readProgress } from "@coursewright/course/folder";
import { progressIn, timelineOf } from "@coursewright/learning/model";
import { EXIT, type Exit } from "../exit.ts";
import { type Build, loadBuilds } from "../local/builds.ts";
import { currentEnv } from "../local/settings.ts";
import type { JsonFlag } from "../program/flags.ts";
import { serverCourses } from "../team/server-courses.ts";
import { columns, LEARN, printJson, say, typedPath, warn } from "../terminal/print.ts";

interface Listed {
  id: string;
  request: string;
  out: string | null;
  lessons: number;
  written: number;
  done: number;
}

function warnOf(error: unknown): undefined {
  warn(messageOf(error));
}

async function listed({ courseId, request, out }: Build): Promise<Listed> {
  const course = out && existsSync(join(out, PATHS.manifest)) ? await openCourse(out).catch(warnOf) : undefined;
  const lessons = course?.manifest.id === courseId ? course.lessons : [];
  const log = timelineOf(course ? (await readProgress(course.root)).attempts : []);
  return {
    id: courseId ?? "",
    request,
    out: lessons.length > 0 ? out : null,
    lessons: lessons.length,
    written: lessons.filter(({ state }) => state === "ready").length,
    done: lessons.filter((lesson) => progressIn(lesson, log).done).length,
  };
}

function shortened(request: string): string {
  return request.length > 48 ? `${request.slice(0, 47)}…` : request;
}

/** Reads this machine's files, and asks the server at `LEARN_URL`. It starts no service. */
export async function list({ json }: JsonFlag): Promise<Exit> {
  const courses = await Promise.all((await loadBuilds()).filter(({ courseId }) => courseId).map(listed));
  const onServer = (await serverCourses(await currentEnv())).filter(
    ({ id }) => !courses.some((each) => each.id === id),
  );
  if (json) printJson({ courses, ...(onServer.length > 0 ? { onServer } : {}) });
  else if (courses.length + onServer.length === 0) {
    say("You have no course yet. Try one of these:");
    say(`  ${LEARN} demo\n  ${LEARN} "I want to learn Fastify so I can build a JSON API"\n  ${LEARN} --help`);
  } else {
    const rows = courses.map(({ id, request, out, lessons, written, done }) => [
      id.slice(0, 8),
      shortened(request),
      out === null
        ? "no folder"
        : written < lessons
          ? `${written} of ${lessons} written`
          : `${done} of ${lessons} done`,
      out === null ? "" : typedPath(out),
    ]);
    const others = onServer.map(({ id, request, status, sharedBy }) => [
      id.slice(0, 8),
      shortened(request),
      status,
      sharedBy === null ? "on the server" : `shared by ${sharedBy}`,
    ]);
    for (const line of columns([...rows, ...others])) say(line);
    if (others.length > 0) say(`${LEARN} pull ID fetches one from the server.`);
  }
  return EXIT.done;
}
