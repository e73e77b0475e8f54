import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CourseView } from "@coursewright/contracts";
import type { Gateway } from "../client/gateway.ts";
import { syncProgress } from "../client/sync-progress.ts";
import { type StartedBuild, saveBuild } from "../local/builds.ts";
import { freeFolder, isFreeFor, usualFolder } from "./course-folder.ts";
import { writeRecording } from "./recording.ts";

const LOOK_EVERY_MS = 400;

/** A paused or failed course first finishes the work that is under way. */
export function hasEnded({ status, working }: CourseView): boolean {
  return status === "ready" || (!working && (status === "paused" || status === "failed"));
}

export function isWhole({ status, lessons }: CourseView): boolean {
  return status === "ready" && lessons.every(({ state }) => state === "ready");
}

/** Yields the course as it changes, with its folder and its recording brought up to date first. It sets `build.out`. */
export async function* follow(gateway: Gateway, build: StartedBuild): AsyncGenerator<CourseView> {
  let written: string | undefined;
  let recorded: string | undefined;
  for (; ; await sleep(LOOK_EVERY_MS)) {
    const view = await gateway.view(build.courseId);
    const done = view.lessons.filter(({ state }) => state === "ready" || state === "failed");
    const contents = JSON.stringify([done, view.status === "ready"]);
    if (view.lessons.some(({ state }) => state !== "planned") && contents !== written) {
      await writeFolder(gateway, build, view);
      if (build.out) await syncProgress(gateway.address, build.out);
      written = contents;
    }
    const replies = `${view.calls} ${hasEnded(view)}`;
    if (build.record !== null && replies !== recorded) {
      await writeRecording(gateway, build.courseId, build.record, view.status === "ready");
      recorded = replies;
    }
    yield view;
    if (hasEnded(view)) return;
  }
}

async function writeFolder(gateway: Gateway, build: StartedBuild, { subject }: CourseView): Promise<void> {
  const { unpackCourse, writeCourse } = await import("@coursewright/course");
  if (build.out === null || !(await isFreeFor(build.out, build))) {
    build.out = await freeFolder(build.out ?? usualFolder(subject ?? ""), build);
    await saveBuild(build);
  }
  // This marks the folder as the build's own before anything else is in it.
  await mkdir(join(build.out, ".learn"), { recursive: true });
  await writeCourse(build.out, await unpackCourse(await gateway.archive(build.courseId)));
}
