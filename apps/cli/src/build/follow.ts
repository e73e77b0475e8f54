import { setTimeout as sleep } from "node:timers/promises";
import type { CourseView } from "@coursewright/contracts";
import { type Gateway, Refused } from "../client/gateway.ts";
import { syncProgress } from "../client/sync-progress.ts";
import type { StartedBuild } from "../local/builds.ts";
import { writeRecording } from "./recording.ts";

/** A look at a long course is real work for the server, so the pause after one is many times as long as it took. */
const PAUSE = { leastMs: 400, mostMs: 3000, times: 20 };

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
  for (;;) {
    const asked = performance.now();
    const view = await gateway.view(build.courseId);
    const pauseMs = Math.min(PAUSE.mostMs, Math.max(PAUSE.leastMs, (performance.now() - asked) * PAUSE.times));
    const done = view.lessons.filter(({ state }) => state === "ready" || state === "failed");
    const contents = JSON.stringify([done, view.status === "ready"]);
    if (view.lessons.some(({ state }) => state !== "planned") && contents !== written) {
      await updateFolder(gateway, build, view);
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
    await sleep(pauseMs);
  }
}

async function updateFolder(gateway: Gateway, build: StartedBuild, { subject }: CourseView): Promise<void> {
  const [{ unpackCourse }, { writeFolder }] = await Promise.all([
    import("@coursewright/course"),
    import("./write-folder.ts"),
  ]);
  await writeFolder(build, subject, async () => unpackCourse(await gateway.archive(build.courseId))).catch(
    (error: unknown) => {
      // A course that came from a folder has no archive.
      if (!(error instanceof Refused && error.status === 409)) throw error;
    },
  );
}
