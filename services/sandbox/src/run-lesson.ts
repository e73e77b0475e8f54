import { isDeepStrictEqual } from "node:util";
import type { Lesson, SourceFile, Toolchain } from "@coursewright/contracts";
import { exerciseProblems, starterFiles, verifyExercise } from "@coursewright/exercises";
import type { Sandbox, Session } from "@coursewright/isolation";
import { GiveUp, type Handler, type Job, on, Park } from "@coursewright/platform";
import { InstallError, toolchainOf } from "@coursewright/runtimes";
import { isPackageOf } from "@coursewright/sources";
import { doubtTimeOuts, type Results } from "./doubt-time-outs.ts";
import type { SandboxOnDemand } from "./sandbox-on-demand.ts";

const NOT_RUN: Results = { example: null, exercise: null, predictions: [], second: null, tool: null };

export function runLesson(onDemand: SandboxOnDemand, event: "exercise.submitted" | "solution.submitted"): Handler {
  const checkTimeOuts = doubtTimeOuts();
  return on(event, async ({ lessonId, draft, second }, job) => {
    const { lesson } = await job.current("lesson", draft);
    const toolchain = toolchainOf((await job.artifacts.need("approved-plan")).plan, lessonId);
    const known = await unchangedResults(job, lessonId, lesson);
    const { isolation, results } = await onDemand(job, async (sandbox) => ({
      isolation: sandbox?.isolation ?? null,
      results: sandbox && toolchain ? await runParts(job, sandbox, { lesson, toolchain, second, known }) : NOT_RUN,
    }));
    checkTimeOuts(draft, results);
    const run = job.save("run", lessonId, { draft, isolation, ...results });
    job.publish("exercise.ran", { lessonId, draft, run });
  });
}

/** The last run's results, for the code that has not changed since. */
async function unchangedResults(job: Job, lessonId: string, lesson: Lesson): Promise<Results> {
  const run = (await job.artifacts.latest("run", lessonId))?.value;
  if (!run) return NOT_RUN;
  const before = (await job.artifacts.byId("lesson", run.draft)).lesson;
  const isSame = (partOf: (each: Lesson) => unknown): boolean => isDeepStrictEqual(partOf(before), partOf(lesson));
  const isSameCode = isSame(({ exercise }) => exercise && [exercise.files, exercise.tests, exercise.gaps]);
  return {
    example: isSame(({ example }) => example.code) ? run.example : null,
    exercise: isSameCode ? run.exercise : null,
    predictions: lesson.quiz.map(
      ({ program }) => run.predictions[before.quiz.findIndex((each) => each.program === program)] ?? null,
    ),
    second: isSameCode && isSame(({ exercise }) => exercise?.task) ? run.second : null,
    tool: run.tool,
  };
}

interface Work {
  lesson: Lesson;
  toolchain: Toolchain;
  second: SourceFile[] | null;
  known: Results;
}

async function runParts(job: Job, sandbox: Sandbox, work: Work): Promise<Results> {
  const { subject } = await job.artifacts.need("brief");
  try {
    const results = await sandbox.session(work.toolchain, (session) => runInSession(session, work), job.stopping);
    const tools = work.known.tool ? [work.known.tool] : await sandbox.toolVersions(work.toolchain);
    return { ...results, tool: tools.find(({ tool }) => isPackageOf(subject, tool)) ?? tools[0] ?? null };
  } catch (error) {
    if (!(error instanceof InstallError)) throw error;
    throw error.permanent ? new GiveUp(error.message) : new Park(error.message);
  }
}

async function runInSession(session: Session, { lesson, toolchain, second, known }: Work): Promise<Results> {
  const results = { ...known, example: known.example ?? (await session.example(lesson.example.code)) };
  results.predictions = await Promise.all(
    lesson.quiz.map(
      ({ program }, index) => known.predictions[index] ?? (program === null ? null : session.example(program)),
    ),
  );
  const { exercise } = lesson;
  if (!exercise || exerciseProblems(exercise, toolchain).length > 0) return results;
  results.exercise ??= await verifyExercise(session, exercise, toolchain);
  if (second) {
    const kept = starterFiles(exercise, toolchain).filter(({ path }) => !second.some((file) => file.path === path));
    results.second = { files: second, result: await session.test([...kept, ...second]) };
  }
  return results;
}
