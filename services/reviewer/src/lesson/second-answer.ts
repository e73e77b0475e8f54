import type { LessonWork } from "@coursewright/checks";
import { type Finding, isBlocking, type Round, type SourceFile } from "@coursewright/contracts";
import { starterFiles } from "@coursewright/exercises/gaps";
import { ask, NoUsableReply } from "@coursewright/models";
import type { Job } from "@coursewright/platform";
import { runtimeFor } from "@coursewright/runtimes";
import { solvePrompt } from "../prompts/solve.ts";

/** A second model's answer to an exercise that passed the code checks, unless one has been run already. */
export async function secondAnswer(
  job: Job,
  work: LessonWork,
  { round, faults }: { round: Round; faults: Finding[] },
): Promise<SourceFile[] | undefined> {
  const {
    lesson: { exercise },
    assignment: {
      plan: { toolchain },
    },
    run,
  } = work;
  const isSound = !faults.some((fault) => isBlocking(fault) && fault.part === "exercise");
  if (!job.course.options.review || !exercise || !toolchain || !run?.exercise || run.second || !isSound)
    return undefined;

  const { isTestFile } = runtimeFor(toolchain.runtime);
  const starter = starterFiles(exercise, toolchain).filter(({ path }) => !isTestFile(path));
  try {
    return (await ask(job, solvePrompt(work, round, starter))).files.filter(({ path }) => !isTestFile(path));
  } catch (error) {
    // A solver that cannot answer says nothing about the exercise.
    if (error instanceof NoUsableReply) return undefined;
    throw error;
  }
}
