import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { messageOf, UsageError } from "@coursewright/contracts";
import {
  courseIdIn,
  findCourseRoot,
  openCourse,
  readJson,
  refuseNewerCourse,
  replaceFile,
} from "@coursewright/course/folder";
import { z } from "zod";
import { warn } from "../terminal/print.ts";
import { inHome, makeHome, refuseNewerHome } from "./home.ts";
import { currentEnv } from "./settings.ts";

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

export async function forgetCourse(id: string): Promise<void> {
  for (const build of await loadBuilds())
    if (build.courseId === id) await rm(inHome("builds", `${build.id}.json`), { force: true });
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
    await refuseNewerCourse(root);
    // A damaged manifest is written again from the build, so that is found without it.
    const id = await courseIdIn(root);
    const known = builds.find(({ courseId, out }) => (id === undefined ? out === root : courseId === id));
    if (known) return { ...known, out: root };
    const manifest = await openCourse(root).then(
      (course) => course.manifest,
      (error: unknown) => (id === undefined ? Promise.reject(error) : { id, request: "" }),
    );
    return { ...unremembered(manifest.id, manifest.request), out: root };
  }
  const build = builds.find(({ courseId }) => named === undefined || (named.length >= 4 && courseId.startsWith(named)));
  if (build) return build;
  if (named !== undefined && z.uuid().safeParse(named).success) return unremembered(named, "");
  const onServer = (await (await import("../team/server-courses.ts")).serverCourses(await currentEnv())).find(
    ({ id, sharedBy }) => (named === undefined ? sharedBy === null : named.length >= 4 && id.startsWith(named)),
  );
  if (onServer) return unremembered(onServer.id, onServer.request);
  throw new UsageError(
    named === undefined
      ? 'There is no course yet. Build one with: learn "I want to learn …"'
      : `There is no course ${named}. Run learn to list yours.`,
  );
}

/** A course that was started on another machine, or over HTTP. */
export function unremembered(courseId: string, request: string): StartedBuild {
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
