import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { CoursePage, countOf, messageOf, oneLine, UsageError, whatOwnerSees } from "@coursewright/contracts";
import { openCourse, unpackCourse, writeCourse } from "@coursewright/course";
import { z } from "zod";
import { freeFolder, isFreeFor, requireWritable, usualFolder } from "../build/course-folder.ts";
import { allPages } from "../client/all-pages.ts";
import { connect } from "../client/connect.ts";
import { type Gateway, Refused } from "../client/gateway.ts";
import { syncProgress } from "../client/sync-progress.ts";
import { syncFiles } from "../client/sync-work.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild, loadBuilds, type StartedBuild, saveBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, narrator, printJson, styled, typedPath, warn } from "../terminal/print.ts";
import { vetArchive } from "./vet-archive.ts";

function unknown(id: string, { address }: Gateway): UsageError {
  return new UsageError(`${address.url} has no course ${id} for you. Check LEARN_URL, or ask its owner to share it.`);
}

async function wholeId(gateway: Gateway, start: string): Promise<string> {
  if (z.uuid().safeParse(start).success) return start;
  const courses = (await allPages(gateway, "/courses", CoursePage)).flatMap((page) => page.courses);
  const [match, another] = courses.filter(({ id }) => id.startsWith(start));
  if (another) throw new UsageError(`More than one course begins with ${start}. Give more of its id.`);
  if (!match) throw unknown(start, gateway);
  return match.id;
}

/** What this machine knows of the course. If we are in a folder of it, that is the one to update. */
async function buildOf(courseId: string, request: string): Promise<StartedBuild> {
  const here = await findBuild(undefined).catch(() => undefined);
  const known = here?.courseId === courseId ? here : (await loadBuilds()).find((each) => each.courseId === courseId);
  const fresh = { id: randomUUID(), key: "", docs: [], out: null, record: null };
  return { ...(known ?? fresh), courseId, request, usedAt: new Date().toISOString() };
}

async function folderFor(build: StartedBuild, wanted: string | undefined, subject: string): Promise<string> {
  if (wanted === undefined) {
    return build.out && (await isFreeFor(build.out, build)) ? build.out : freeFolder(usualFolder(subject), build);
  }
  if (await isFreeFor(resolve(wanted), build)) return resolve(wanted);
  throw new UsageError(`${wanted} already holds other files. Name an empty folder with --out.`);
}

export async function pull(named: string | undefined, flags: JsonFlag & { out?: string }): Promise<Exit> {
  const wanted = named?.trim().toLowerCase() ?? (await findBuild(undefined)).courseId;
  if (!/^[0-9a-f][0-9a-f-]{3,35}$/.test(wanted)) {
    throw new UsageError("Give a course's id, or its first four characters or more. learn lists the server's courses.");
  }
  const gateway = await connect();
  const id = await wholeId(gateway, wanted);
  const view = await gateway.view(id).catch((error: unknown) => {
    throw error instanceof Refused && error.status === 404 ? unknown(id, gateway) : error;
  });
  const archive = await unpackCourse(await gateway.archive(id)).catch(() => {
    throw new Error("The server's archive is damaged, or over 200 MB. Nothing was written.");
  });

  const build = await buildOf(id, view.request);
  const out = await folderFor(build, flags.out, view.subject ?? "");
  await requireWritable(out);
  const { files, leftOut } = await vetArchive(archive, id, out);
  // Remembered and marked first, so that a pull that is cut short can be repeated into the same folder.
  await saveBuild({ ...build, out });
  await mkdir(join(out, ".learn"), { recursive: true });
  await writeCourse(out, files);
  await syncProgress(gateway.address, out);

  const course = await openCourse(out);
  const { manifest, lessons } = course;
  const clashes = await syncFiles(gateway, course, true).catch((error: unknown) => {
    warn(oneLine(`Your files on the server and in the folder could not all be merged: ${messageOf(error)}`));
    return [];
  });
  for (const path of clashes) {
    warn(
      oneLine(`${path} was edited both here and on the server. Yours here stays; ${LEARN} restore has the server's.`),
    );
  }
  const written = lessons.filter(({ state }) => state === "ready").length;
  const tell = narrator(flags);
  if (leftOut.length > 0) {
    warn(
      oneLine(
        `Left out ${countOf(leftOut.length, "file")} that a course does not hold or a link is in the way of, such as ${leftOut[0]}.`,
      ),
    );
  }
  tell(
    `"${oneLine(manifest.title)}" is in ${typedPath(out)}, with ${written} of ${countOf(lessons.length, "lesson")}.`,
  );
  if (written < lessons.length) tell(`${LEARN} pull fetches the rest once it is written. Your work stays as it is.`);
  if (view.sharedBy !== null) tell(styled("yellow", oneLine(whatOwnerSees(view.sharedBy))));
  if (written > 0) tell(`Next: cd ${typedPath(out)} && ${LEARN} next`);
  if (flags.json)
    printJson({ id, title: manifest.title, out, lessons: lessons.length, written, sharedBy: view.sharedBy });
  return EXIT.done;
}
