import {
  type Assignment,
  type ExampleRun,
  type Lesson,
  type LessonRun,
  type Program,
  type Step,
  stepId,
  wholeProgram,
} from "@coursewright/contracts";

export interface LessonWork {
  assignment: Assignment;
  lesson: Lesson;
  /** Null when the course has no runtime. */
  run: LessonRun | null;
}

export function stepsOf({ steps }: Lesson): (Step & { id: string })[] {
  return steps.map((step, index) => ({ ...step, id: stepId(index) }));
}

export function runOf(run: LessonRun | null, program: Program | null): ExampleRun | undefined {
  return run?.programs.find(({ code }) => program && code === wholeProgram(program));
}

/** What a step shows only after a try, or when it is asked for. */
export function helpOf({ hints, work }: Step): string[] {
  return [...hints, ...("wrong" in work ? work.wrong.map(({ mistake }) => mistake) : [work.answer])];
}
