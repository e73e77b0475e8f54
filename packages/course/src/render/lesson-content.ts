import type {
  ApprovedLesson,
  Assignment,
  Claim,
  Exercise,
  ShippedQuestion,
  SourceFile,
  Toolchain,
} from "@coursewright/contracts";
import { gapFile, gapSolutions, placeGaps, solutionFiles, starterFiles } from "@coursewright/exercises/gaps";
import {
  ANSWER_FILE,
  contentOf,
  type KeyedQuestion,
  type LessonContent,
  type StepKey,
  withFile,
  withOrderDrawn,
} from "@coursewright/learning";
import { failureSignature, forOwnTools, runtimeFor } from "@coursewright/runtimes";
import { asPrinted } from "../markdown/as-printed.ts";
import { codeBlock, codeSpan, inertLine } from "../markdown/inert.ts";
import { citerFor, uncited } from "./citer.ts";
import { textInOnePiece } from "./text-in-one-piece.ts";
import { textInSteps } from "./text-in-steps.ts";

type ExercisePart = Pick<LessonContent, "key" | "starter" | "solution">;

/** An approved lesson as a learner gets it, and the claims that it cites in the order of their numbers. */
export function lessonContent(
  assignment: Assignment,
  lesson: ApprovedLesson,
): { content: LessonContent; cited: Claim[] } {
  const { plan, planned } = assignment;
  const citer = citerFor(assignment);
  const text = "steps" in lesson ? textInSteps(assignment, lesson, citer) : textInOnePiece(assignment, lesson, citer);
  const fence = plan.toolchain ? runtimeFor(plan.toolchain.runtime).fence : "";
  const questions = lesson.quiz.map((question) => withOrderDrawn(keyed(question, fence), planned.id));
  const stepKeys = stepKeysOf(lesson);
  const answers =
    "steps" in lesson
      ? stepKeys.flatMap(({ answer }) => answer ?? [])
      : lesson.selfCheck
        ? [uncited(lesson.selfCheck.answer)]
        : [];
  const untested: ExercisePart = {
    key: null,
    starter: answers.length > 0 ? [{ path: ANSWER_FILE, content: "" }] : [],
    solution: answers.length > 0 ? [{ path: ANSWER_FILE, content: `${answers.join("\n\n")}\n` }] : [],
  };
  const part =
    lesson.exercise && plan.toolchain
      ? tested(lesson, lesson.exercise, plan.toolchain, projectPage(assignment, lesson))
      : untested;
  return {
    content: {
      ...{ id: planned.id, runtime: part.key?.runtime ?? null, sources: citer.sources(), ...text, ...part, stepKeys },
      quiz: questions.toSorted((a, b) => Number(a.spare ?? false) - Number(b.spare ?? false)),
    },
    cited: citer.cited,
  };
}

function keyed(
  { id, objective, stem, program, options, answer, explanation, spare }: ShippedQuestion,
  fence: string,
): KeyedQuestion {
  return {
    ...{ id, objective, explanation: uncited(explanation), ...(spare && { spare }) },
    stem: program === null ? uncited(stem) : `${uncited(stem)}\n\n${codeBlock(program, fence)}`,
    options: options.map(program === null ? uncited : (option) => codeSpan(asPrinted(option))),
    ...(typeof answer === "string" ? { right: [], typed: asPrinted(answer) } : { right: [answer].flat() }),
  };
}

function stepKeysOf(lesson: ApprovedLesson): StepKey[] {
  if (!("steps" in lesson)) {
    return lesson.exercise || lesson.selfCheck
      ? [{ id: "s1", hints: lesson.exercise?.hints.map(uncited) ?? [], answer: null, wrong: [] }]
      : [];
  }
  return lesson.steps.map(({ id, hints, work }) => ({
    id,
    hints: hints.map(uncited),
    answer: work.kind === "predict" ? asPrinted(work.answer) : work.kind === "self-check" ? uncited(work.answer) : null,
    wrong: work.kind === "predict" ? work.wrong.map(({ code, mistake }) => ({ code, mistake: uncited(mistake) })) : [],
  }));
}

function projectPage({ plan }: Assignment, lesson: ApprovedLesson): SourceFile[] {
  if (!("steps" in lesson) || !lesson.milestone || !plan.toolchain) return [];
  const { start } = lesson.milestone;
  const blocks = [
    "# Your project",
    inertLine(plan.project ?? ""),
    runtimeFor(plan.toolchain.runtime).onYourOwn,
    start && `To run it: ${codeSpan(start)}`,
  ];
  return [{ path: "README.md", content: `${blocks.filter(Boolean).join("\n\n")}\n` }];
}

function tested(lesson: ApprovedLesson, exercise: Exercise, toolchain: Toolchain, more: SourceFile[]): ExercisePart {
  const run = lesson.run?.exercise;
  const [starter, solved, placed] = [
    starterFiles(exercise, toolchain),
    solutionFiles(exercise, toolchain),
    placeGaps(exercise, toolchain),
  ];
  const gaps = exercise.gaps.map(({ name, instruction, stub, wrong, rule }) => {
    const open = run?.gaps.find(({ gap }) => gap === name)?.result;
    const key = {
      ...{ name, stub, wrong, file: gapFile(exercise, name), instruction: uncited(instruction) },
      solution: gapSolutions(exercise).find((gap) => gap.name === name)?.code,
      tests: (open?.tests ?? []).filter(({ passed }) => !passed).map((test) => test.name),
    };
    if (!("steps" in lesson)) return key;
    // A mistake is named only from a failure that tells it from the stub, and from each other wrong answer that was tried.
    const tried = (run?.wrong ?? [])
      .filter(({ gap, kind }) => gap === name && kind === "teacher")
      .map(({ result }) => failureSignature(result));
    const isTelling = (signature: string | undefined): boolean =>
      [...tried, open && failureSignature(open)].filter((each) => each === signature).length === 1;
    return {
      ...{ ...key, rule, open: placed.gaps.find((gap) => gap.name === name)?.text },
      tolerated: run?.steps.find(({ gap }) => gap === name)?.tolerated,
      wrong: wrong.map(({ code, mistake }, index) => ({
        code,
        mistake: uncited(mistake),
        ...(isTelling(tried[index]) && { signature: tried[index] }),
      })),
    };
  });
  const given = [...forOwnTools(starter), ...more.filter(({ path }) => contentOf(starter, path) === undefined)];
  return {
    key: { ...toolchain, kept: ("steps" in lesson && lesson.milestone?.kept) || [], gaps },
    starter: given.reduce((files, { path, content }) => withFile(files, path, content), starter),
    solution: solved.filter(({ path, content }) => contentOf(starter, path) !== content),
  };
}
