import { existsSync } from "node:fs";
import { CourseSummary, type CourseView, UsageError } from "@coursewright/contracts";
import type { CourseFolder } from "@coursewright/course/folder";
import { connect, remoteAddress } from "../client/connect.ts";
import { type Gateway, Refused } from "../client/gateway.ts";
import { syncProgress } from "../client/sync-progress.ts";
import { findBuild, type StartedBuild, saveBuild } from "../local/builds.ts";
import { inHome } from "../local/home.ts";
import { currentEnv } from "../local/settings.ts";

const UNKNOWN_COURSE = "No server here knows this course. Set LEARN_HOME or LEARN_URL to where it was built.";

function isUnknown(error: unknown): boolean {
  return error instanceof Refused && [400, 404].includes(error.status);
}

export function viewOrExplain(gateway: Gateway, courseId: string): Promise<CourseView> {
  return gateway.view(courseId).catch((error: unknown) => {
    throw isUnknown(error) ? new UsageError(UNKNOWN_COURSE) : error;
  });
}

/** This machine's server takes in a folder that was built elsewhere. */
export async function viewOrImport(gateway: Gateway, build: StartedBuild): Promise<CourseView> {
  if (remoteAddress(await currentEnv()) || build.out === null) return viewOrExplain(gateway, build.courseId);
  return gateway.view(build.courseId).catch(async (error: unknown) => {
    if (!isUnknown(error)) throw error;
    await saveBuild(build);
    await gateway.post("/imports", { id: build.courseId }, CourseSummary);
    return gateway.view(build.courseId);
  });
}

/** Reaches the server for a course, and syncs progress with it. A machine with no course and no model starts none. */
export async function courseServer({ root }: CourseFolder): Promise<{ gateway: Gateway; view: CourseView }> {
  const env = await currentEnv();
  const hasServer = env.LEARN_URL?.trim() || env.DATABASE_URL?.trim() || existsSync(inHome("database"));
  if (!hasServer && !(await import("@coursewright/models")).defaultEngine(env)) {
    throw new UsageError("No model is set up here: learn open leads to that. Or set LEARN_URL to the course's server.");
  }
  const gateway = await connect({ currentSettings: true });
  const view = await viewOrImport(gateway, await findBuild(root));
  await syncProgress(gateway.address, root);
  return { gateway, view };
}
