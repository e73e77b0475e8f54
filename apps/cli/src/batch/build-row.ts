import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CourseSummary, type CourseView, UsageError } from "@coursewright/contracts";
import { unpackCourse, writeCourse } from "@coursewright/course";
import { isFreeFor } from "../build/course-folder.ts";
import { hasEnded, isWhole } from "../build/follow.ts";
import { type Gateway, Refused } from "../client/gateway.ts";
import type { Outcome, Work } from "./plan-rows.ts";
import { forgetRow, idempotencyKeyOf, rememberRow } from "./row-memory.ts";
import type { SharedDocs } from "./shared-docs.ts";

/**
 * A look at a course is a dozen queries, which a person's build must share the database with. So a batch makes at most
 * four a second, and fewer as a build goes on.
 */
const LOOK_MS = { leastEach: 250, least: 1000, most: 10_000, ofElapsed: 0.1 };

/** False for what every other row would meet too: no answer, a bad token, a full disk, a limit that lasts. */
export function isAboutTheRow(error: unknown): error is UsageError {
  return error instanceof Refused ? ![401, 429].includes(error.status) : error instanceof UsageError;
}

/** Waits for the row's course to end, and writes it into its folder. */
export async function finishRow(gateway: Gateway, work: Work, courseId: string, atOnce: number): Promise<Outcome> {
  const view = await untilEnded(gateway, courseId, atOnce);
  const hasLessons = view.lessons.some(({ state }) => state === "ready");
  const folder = hasLessons ? await writeFolder(gateway, courseId, work.folder) : null;
  const ended = { courseId, spentUsd: view.spentUsd, folder };
  if (isWhole(view)) {
    await rememberRow(work.order.key, { courseId, spentUsd: view.spentUsd });
    return { status: "ready", reason: null, ...ended };
  }
  const failed = view.lessons.findIndex(({ state }) => state === "failed");
  const reason = view.reason ?? `Lesson ${failed + 1}: ${view.lessons[failed]?.problems.join(" ")}`;
  return { status: view.status === "paused" ? "paused" : "failed", reason, ...ended };
}

/** Starts the row's course, or goes on with the one that it has. Returns its id. */
export async function beginRow(gateway: Gateway, { order, changes, memory }: Work, docs: SharedDocs): Promise<string> {
  if (memory && "courseId" in memory) return (await gateway.steer(memory.courseId, "resume", changes)).id;

  const sending = memory?.sending ?? { ...order.body, docs: await docs.upload(gateway, order.docs), lane: "batch" };
  await rememberRow(order.key, { sending });
  const { id, status } = await gateway
    .post("/courses", sending, CourseSummary, { "idempotency-key": idempotencyKeyOf(sending) })
    .catch(async (error: unknown) => {
      // No course was made, and the corrected row must not be answered by this request again.
      if (isAboutTheRow(error)) await forgetRow(order.key);
      throw error;
    });
  await rememberRow(order.key, { courseId: id });
  if (memory || status !== "building") await gateway.steer(id, "resume", changes);
  return id;
}

async function untilEnded(gateway: Gateway, courseId: string, atOnce: number): Promise<CourseView> {
  for (const start = performance.now(); ; ) {
    const view = await gateway.view(courseId);
    if (hasEnded(view)) return view;
    await sleep(
      Math.min(
        LOOK_MS.most,
        Math.max(LOOK_MS.least, atOnce * LOOK_MS.leastEach, (performance.now() - start) * LOOK_MS.ofElapsed),
      ),
    );
  }
}

async function writeFolder(gateway: Gateway, courseId: string, folder: string): Promise<string> {
  const isFree = await isFreeFor(folder, { id: courseId, courseId, out: folder });
  if (!isFree)
    throw new UsageError(`${folder} holds other files. Move it away; the course is kept, and is not paid for again.`);
  // This marks the folder as the row's own before anything else is in it.
  await mkdir(join(folder, ".learn"), { recursive: true });
  await writeCourse(folder, await unpackCourse(await gateway.archive(courseId)));
  return folder;
}
