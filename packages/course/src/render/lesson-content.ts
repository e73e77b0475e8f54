import type { ApprovedLesson, Assignment, Claim, Exercise, ExerciseRun, Toolchain } from "@coursewright/contracts";
import { gapFile, gapSolutions, solutionFiles, starterFiles } from "@coursewright/exercises/gaps";
import { ANSWER_FILE, contentOf, type LessonContent, withFile, withOrderDrawn } from "@coursewright/learning";
import { forOwnTools, runtimeFor } from "@coursewright/runtimes";
import { asPrinted } from "../markdown/as-printed.ts";
import { codeBlock, codeSpan } from "../markdown/inert.ts";
import { lessonText, uncited } from "./lesson-text.ts";

type ExercisePart = Pick<LessonContent, "key" | "starter" | "solution" | "hints">;

/** An approved lesson as a learner gets it, and the claims that it cites in the order of their numbers. */
export function lessonContent(
  assignment: Assignment,
  lesson: ApprovedLesson,
): { content: LessonContent; cited: Claim[] } {
  const { text, cited } = lessonText(assignment, lesson);
  const { toolchain } = assignment.plan;
  const { exercise, selfCheck, run } = lesson;
  const fence = toolchain ? runtimeFor(toolchain.runtime).fence : "";
  // Models put the right option first.
  const quiz = lesson.quiz.map(({ id, objective, stem, program, options, answer, explanation }) =>
    withOrderDrawn(
      {
        id,
        objective,
        stem: program === null ? uncited(stem) : `${uncited(stem)}\n\n${codeBlock(program, fence)}`,
        options: options.map(program === null ? uncited : (option) => codeSpan(asPrinted(option))),
        right: [answer],
        explanation: uncited(explanation),
      },
      text.id,
    ),
  );
  const untested: ExercisePart = {
    key: null,
    starter: selfCheck ? [{ path: ANSWER_FILE, content: "" }] : [],
    solution: selfCheck ? [{ path: ANSWER_FILE, content: `${uncited(selfCheck.answer)}\n` }] : [],
    hints: [],
  };
  const part = exercise && toolchain ? tested(exercise, toolchain, run?.exercise ?? null) : untested;
  return { content: { ...text, ...part, quiz }, cited };
}

function tested(exercise: Exercise, toolchain: Toolchain, run: ExerciseRun | null): ExercisePart {
  const [starter, solved] = [starterFiles(exercise, toolchain), solutionFiles(exercise, toolchain)];
  const gaps = exercise.gaps.map(({ name, instruction, stub, wrong }) => ({
    name,
    stub,
    solution: gapSolutions(exercise).find((gap) => gap.name === name)?.code,
    wrong,
    file: gapFile(exercise, name),
    instruction: uncited(instruction),
    tests: (run?.gaps.find(({ gap }) => gap === name)?.result.tests ?? [])
      .filter(({ passed }) => !passed)
      .map((test) => test.name),
  }));
  return {
    key: { ...toolchain, gaps },
    starter: forOwnTools(starter).reduce((files, { path, content }) => withFile(files, path, content), starter),
    solution: solved.filter(({ path, content }) => contentOf(starter, path) !== content),
    hints: exercise.hints.map(uncited),
  };
}
