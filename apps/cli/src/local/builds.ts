import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { messageOf, UsageError } from "@coursewright/contracts";
import { findCourseRoot, openCourse, readJson, replaceFile } from "@coursewright/course/folder";
import { z } from "zod";
import { warn } from "../terminal/print.ts";
import { inHome, makeHome, refuseNewerHome } from "./home.ts";

/** What this machine remembers of a build, so that the same request attaches to it and never pays twice. */
export const Build = z.object({
  /** Also the request's Idempotency-Key. */
  id: z.uuid(),
  /** A digest of what makes two requests the same. */
  key: z.string(),
  request: z.string(),
  /** URLs and absolute paths. */
  docs: z.array(z.string()),
  courseId: z.string().nullable(),
  out: z.string().nullable(),
  /** Where the replies are kept. */
  record: z.string().nullable(),
  usedAt: z.string(),
});
export type Build = z.infer<typeof Build>;
export type StartedBuild = Build & { courseId: string };

export async function saveBuild(build: Build): Promise<void> {
  await makeHome();
  await replaceFile(inHome("builds", `${build.id}.json`), `${JSON.stringify(build, null, 2)}\n`);
}

/** The one used last comes first. */
export async function loadBuilds(): Promise<Build[]> {
  await refuseNewerHome();
  const folder = inHome("builds");
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => /^[^.].*\.json$/.test(name)) : [];
  const builds: Build[] = [];
  for (const name of names) {
    try {
      builds.push(await readJson(join(folder, name), Build));
    } catch (error) {
      warn(messageOf(error));
    }
  }
  return builds.sort((a, b) => b.usedAt.localeCompare(a.usedAt));
}

function isStarted(build: Build): build is StartedBuild {
  return build.courseId !== null;
}

/** The course that is named by its folder or the start of its id, else the one that we are in, else the latest. */
export async function findBuild(named: string | undefined): Promise<StartedBuild> {
  const builds = (await loadBuilds()).filter(isStarted);
  const root = named === undefined || existsSync(named) ? findCourseRoot(resolve(named ?? ".")) : undefined;
  if (root) {
    const { id, request } = (await openCourse(root)).manifest;
    const known = builds.find(({ courseId }) => courseId === id);
    return { ...(known ?? unremembered(id, request)), out: root };
  }
  const build = builds.find(({ courseId }) => named === undefined || (named.length >= 4 && courseId.startsWith(named)));
  if (build) return build;
  if (named !== undefined && z.uuid().safeParse(named).success) return unremembered(named, "");
  throw new UsageError(
    named === undefined
      ? 'There is no course yet. Build one with: learn "I want to learn …"'
      : `There is no course ${named}. Run learn to list yours.`,
  );
}

/** A course that was started on another machine, or over HTTP. */
function unremembered(courseId: string, request: string): StartedBuild {
  return {
    id: courseId,
    key: "",
    request,
    docs: [],
    courseId,
    out: null,
    record: null,
    usedAt: new Date().toISOString(),
  };
}
