import { isDeepStrictEqual } from "node:util";
import {
  type Answered,
  type Assignment,
  exerciseOf,
  type Lesson,
  type Toolchain,
  wholeProgram,
} from "@coursewright/contracts";
import { exerciseProblems, tryAnswers, verifyExercise } from "@coursewright/exercises";
import type { Sandbox, Session } from "@coursewright/isolation";
import { GiveUp, type Handler, type Job, loadAssignment, on, Park } from "@coursewright/platform";
import { InstallError } from "@coursewright/runtimes";
import { isPackageOf } from "@coursewright/sources";
import { doubtTimeOuts, type Results } from "./doubt-time-outs.ts";
import type { SandboxOnDemand } from "./sandbox-on-demand.ts";

const NOT_RUN: Results = { programs: [], exercise: null, shortcuts: null, second: null, tool: null };

interface Work {
  assignment: Assignment;
  lesson: Lesson;
  toolchain: Toolchain;
  answered: Answered | undefined;
  known: Results;
}

export function runLesson(onDemand: SandboxOnDemand, event: "exercise.submitted" | "solution.submitted"): Handler {
  const checkTimeOuts = doubtTimeOuts();
  return on(event, async ({ lessonId, draft }, job) => {
    const { lesson } = await job.current("lesson", draft);
    if (!lesson) return job.publish("lesson.drafted", { lessonId, draft });
    const assignment = await loadAssignment(job.artifacts, lessonId);
    const { toolchain } = assignment.plan;
    const answered = event === "solution.submitted" ? await job.artifacts.need("answered", lessonId) : undefined;
    const work = { assignment, lesson, answered, known: await unchangedResults(job, lessonId, lesson) };
    const { isolation, results } = await onDemand(job, async (sandbox) => ({
      isolation: sandbox?.isolation ?? null,
      results: sandbox && toolchain ? await runParts(job, sandbox, { ...work, toolchain }) : NOT_RUN,
    }));
    checkTimeOuts(draft, results);
    const run = job.save("run", lessonId, { draft, isolation, ...results });
    job.publish("exercise.ran", { lessonId, draft, run });
  });
}

/** The last run's results, for the code that has not changed since. */
async function unchangedResults(job: Job, lessonId: string, lesson: Lesson): Promise<Results> {
  const run = (await job.artifacts.latest("run", lessonId))?.value;
  const before = run && (await job.artifacts.byId("lesson", run.draft)).lesson;
  if (!before) return NOT_RUN;
  const exercise = isDeepStrictEqual(exerciseOf(before), exerciseOf(lesson)) ? run.exercise : null;
  return { ...NOT_RUN, programs: run.programs, exercise, tool: run.tool };
}

async function runParts(job: Job, sandbox: Sandbox, work: Work): Promise<Results> {
  const { subject } = work.assignment.brief;
  try {
    const results = await sandbox.session(work.toolchain, (session) => runInSession(session, work), job.stopping);
    const tools = work.known.tool ? [work.known.tool] : await sandbox.toolVersions(work.toolchain);
    return { ...results, tool: tools.find(({ tool }) => isPackageOf(subject, tool)) ?? tools[0] ?? null };
  } catch (error) {
    if (!(error instanceof InstallError)) throw error;
    throw error.permanent ? new GiveUp(error.message) : new Park(error.message);
  }
}

function programsOf({ steps, quiz }: Lesson): string[] {
  const all = [
    ...steps.flatMap(({ example, work }) => [example, work.kind === "predict" ? work.program : null]),
    ...quiz.map(({ program }) => program),
  ];
  return [...new Set(all.flatMap((program) => (program ? wholeProgram(program) : [])))];
}

async function runInSession(
  session: Session,
  { assignment, lesson, toolchain, answered, known }: Work,
): Promise<Results> {
  const programs = await Array.fromAsync(
    programsOf(lesson),
    async (code) => known.programs.find((each) => each.code === code) ?? { code, ...(await session.example(code)) },
  );
  const [exercise, { soFar }] = [exerciseOf(lesson), assignment];
  if (!exercise || exerciseProblems(exercise, toolchain).length > 0) return { ...known, programs };
  const run = known.exercise ?? (await verifyExercise(session, exercise, toolchain, soFar));
  const answers = answered && (await tryAnswers(session, { exercise, toolchain, soFar }, run, answered));
  return { ...known, programs, exercise: run, ...answers };
}
