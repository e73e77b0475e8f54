import type { QuestionView, QuizAnswers } from "@coursewright/contracts";
import {
  type ApprovedLesson,
  exerciseOf,
  FIRST_ROUND,
  type LessonInSteps,
  questionId,
  type Research,
  stepId,
} from "@coursewright/contracts";
import { type ShippedCourse, shipCourse } from "@coursewright/course";
import { TALLY } from "./tally-docs.ts";
import { tallyKey, tallyLesson } from "./tally-lesson.ts";

const claim = { id: "c1", objective: "o1", text: "The amber counter stops at 110.", passages: ["p000000001"] };

/** The first lesson of the scripted course, as review would approve it. */
export function approvedTally(): LessonInSteps {
  const lesson = tallyLesson({ objectives: [{ id: "o1" }], claims: [claim] });
  return {
    ...{ draft: "00000000-0000-4000-8000-000000000000", run: null, problems: [], docsBehind: [], milestone: null },
    steps: lesson.steps.map((step, index) => ({ ...step, id: stepId(index) })),
    exercise: exerciseOf(lesson),
    quiz: lesson.quiz.map(({ program, right, wrong, ...question }, index) => ({
      ...{ ...question, id: questionId(index), program: program?.code ?? null, spare: index > 2 },
      options: program ? [] : [...right, ...wrong],
      answer: program ? right.join() : [0],
    })),
  };
}

/** A course of one lesson, with no build. `versions` are what that lesson has been, oldest first. */
export function shippedTally(
  id: string,
  versions: { lesson: ApprovedLesson; at: Date }[] = [{ lesson: approvedTally(), at: new Date(0) }],
): ShippedCourse {
  const research: Research = {
    ...{ round: FIRST_ROUND, asked: [], version: null, tasks: [], dropped: [], claimsMade: 1, pagesRead: 1 },
    objectives: [{ id: "o1", statement: "Respect the amber limit", task: null }],
    claims: [claim],
    passages: [{ id: "p000000001", source: "amber.md", headings: [], link: "amber.md", text: "It ends at 110." }],
    pagesSkipped: [],
  };
  const lesson = {
    ...{ id: "u1-l1", title: "The amber counter", summary: "Count.", kind: "lesson" as const, runtime: null },
    ...{ objectives: [{ id: "o1" }], teaches: [], assumes: [], exercise: "A counter." },
  };
  const plan = {
    ...{ round: FIRST_ROUND, title: "Counting with Tally", summary: "Count things.", unknownPackages: [], changes: [] },
    project: null,
    toolchain: { runtime: "typescript" as const, packages: {} },
    units: [{ id: "u1", title: "Counters", lessons: [lesson] }],
  };
  const unsaid = { startingPoint: null, goal: null, team: null, version: null, certification: null };
  return shipCourse({
    id,
    brief: { ...unsaid, request: TALLY.request, subject: "Tally", lessons: 1, steps: 3 },
    approved: { plan, problems: [], advice: [] },
    research,
    extraResearch: new Map(),
    lessons: new Map([[lesson.id, versions]]),
    failed: new Set(),
  });
}

/** An answer to a question of a scripted lesson on this limit, as it is shown. */
export function tallyAnswer(
  { id, stem, options }: QuestionView,
  isRight = true,
  limit = 110,
): QuizAnswers["answers"][number] {
  const right = tallyKey(stem, limit) ?? "";
  if (options.length === 0) return { question: id, text: isRight ? right : "no" };
  return { question: id, choice: [options.findIndex((option) => (option === right) === isRight)] };
}
