import type { LessonWork } from "@coursewright/checks";
import { type Answered, exerciseOf, type Finding, type Round, stepId } from "@coursewright/contracts";
import { solversStart } from "@coursewright/exercises/gaps";
import { digestOf } from "@coursewright/learning/model";
import { ask, NoUsableReply } from "@coursewright/models";
import { type Job, sideBySide } from "@coursewright/platform";
import { runtimeFor } from "@coursewright/runtimes";
import { shortcutPrompt } from "../prompts/shortcut.ts";
import { solvePrompt } from "../prompts/solve.ts";
import { MAX_TRIES } from "../tries.ts";

/** A model that cannot answer says nothing about the exercise. */
function orNothing(error: unknown): undefined {
  if (error instanceof NoUsableReply) return undefined;
  throw error;
}

/**
 * The solver's answer and the shortcutter's, if they are still to be run on this draft. Neither is asked again while what
 * it was shown stays as it was: its earlier answers are run again.
 */
export async function otherAnswers(job: Job, work: LessonWork, round: Round): Promise<Answered | undefined> {
  const { lesson, assignment, run } = work;
  const [exercise, { toolchain }] = [exerciseOf(lesson), assignment.plan];
  const isSolvable = run?.exercise?.solution.outcome === "passed" && run.shortcuts === null;
  if (!job.course.options.review || !exercise || !toolchain || !isSolvable) return undefined;

  const starter = solversStart({ exercise, toolchain, soFar: assignment.soFar });
  const asked = digestOf([lesson.steps.map((step) => "stub" in step.work && step.task), starter]);
  const before = (await job.artifacts.latest("answered", assignment.planned.id))?.value;
  const attacked = digestOf([asked, lesson.tests]);
  const [solved, attack] = await sideBySide([
    before?.asked === asked
      ? Promise.resolve({ files: before.second })
      : ask(job, solvePrompt(work, round, starter)).catch(orNothing),
    // There is always one more shortcut, so the try that can have no repair only runs those that are known.
    before?.attacked === attacked || round.attempt > MAX_TRIES
      ? Promise.resolve(undefined)
      : ask(job, shortcutPrompt(work, round)).catch(orNothing),
  ]);
  const shortcuts = [...(before?.shortcuts ?? []), ...(attack?.shortcuts ?? [])];
  return {
    ...{ asked, attacked },
    second: solved?.files.filter(({ path }) => !runtimeFor(toolchain.runtime).isTestFile(path)) ?? [],
    shortcuts: [...new Map(shortcuts.map((each) => [`${each.step} ${each.code}`, each])).values()],
  };
}

/** One for each shortcut that passed. */
export function shortcutFindings({ run }: LessonWork): Finding[] {
  return (run?.shortcuts ?? [])
    .filter(({ passes }) => passes)
    .map(({ step, cheat, code }) => ({
      ...{ check: "shortcut-passes", severity: "blocking", stage: "lesson", part: stepId(step - 1) },
      detail: `This passes the step without its skill (${cheat.replace(/\.$/, "")}). Add a test that it and others of its kind fail, and say in the task whatever that newly asks for. If it is in fact fair, change nothing.\n${code}`,
    }));
}
