import { type SourceFile, toolchainOf } from "@coursewright/contracts";
import { InstallError } from "@coursewright/exercises";
import { GiveUp, type Handler, on } from "@coursewright/platform";
import type { SandboxOnDemand } from "./sandbox-on-demand.ts";

/** Runs a learner's files. The gateway has already put the pristine tests beside them. */
export function runAttempt(onDemand: SandboxOnDemand): Handler {
  return on("attempt.submitted", async ({ lessonId, attempt }, job) => {
    const [submission] = await job.db.query<{ files: SourceFile[] }>(
      "SELECT files FROM submissions WHERE id = $1 AND course_id = $2",
      [attempt, job.course.id],
    );
    const toolchain = toolchainOf((await job.artifacts.need("approved-plan")).plan, lessonId);
    if (!submission || !toolchain) throw new GiveUp("There is nothing to run.");
    const sandbox = await onDemand();
    if (!sandbox) throw new GiveUp("This server has no sandbox, so it runs no code. Download the course to run it.");
    const result = await sandbox
      .session(toolchain, (session) => session.test(submission.files), job.stopping)
      .catch((error: unknown) => {
        throw error instanceof InstallError ? new GiveUp(error.message) : error;
      });
    job.save("attempt-run", attempt, result);
    job.publish("attempt.ran", { lessonId, attempt });
  });
}
