import type { SourceFile } from "@coursewright/contracts";
import { learnHome } from "@coursewright/contracts/home";
import { stateFolder } from "@coursewright/isolation";
import { type Env, GiveUp, type Handler, on } from "@coursewright/platform";
import { InstallError, isByHand, toolchainOf } from "@coursewright/runtimes";
import type { SandboxOnDemand } from "./sandbox-on-demand.ts";

const LOOK_EVERY_MS = 500;

/** Runs a learner's files. The gateway has already put the pristine tests beside them, and deletes them to cancel. */
export function runAttempt(onDemand: SandboxOnDemand, env: Env): Handler {
  return on("attempt.submitted", async ({ lessonId, attempt, toolchain: own }, job) => {
    const select = <Row>(columns: string): Promise<Row[]> =>
      job.db.query<Row>(`SELECT ${columns} FROM submissions WHERE id = $1 AND course_id = $2`, [
        attempt,
        job.course.id,
      ]);
    const [submission] = await select<{ files: SourceFile[]; taken: string }>("files, lesson_id AS taken");
    if (!submission) return;
    const toolchain = own ?? toolchainOf((await job.artifacts.need("approved-plan")).plan, lessonId);
    if (!toolchain) throw new GiveUp("There is nothing to run.");
    const { files, taken } = submission;

    const cancelled = new AbortController();
    const looking = setInterval(async () => {
      if ((await select("1").catch(() => undefined))?.length === 0) cancelled.abort();
    }, LOOK_EVERY_MS);
    try {
      const signal = AbortSignal.any([job.stopping, cancelled.signal]);
      const run = await onDemand(job, async (sandbox) => {
        if (!sandbox)
          throw new GiveUp("This server has no sandbox, so it runs no code. Download the course to run it.");
        // The gateway sends one that is done by hand only for a laptop's own user, whose state is here.
        const state = stateFolder(learnHome(env), job.course.id, taken, files);
        if (isByHand(toolchain, files))
          return { ...(await sandbox.checkState(toolchain, files, state, signal)), printed: "" };
        return sandbox.session(
          toolchain,
          async (session) => ({ ...(await session.test(files)), printed: session.printed() }),
          signal,
        );
      });
      job.save("attempt-run", attempt, run);
      job.publish("attempt.ran", { lessonId, attempt });
    } catch (error) {
      if (!cancelled.signal.aborted) throw error instanceof InstallError ? new GiveUp(error.message) : error;
    } finally {
      clearInterval(looking);
    }
  });
}
